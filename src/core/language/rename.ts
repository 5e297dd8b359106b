import { applyPatches, replacing } from './fault.ts';
import { parseLiteral } from './parse.ts';
import { printLiteral } from './print.ts';
import { pointNamesIn, type Term, walk } from './term.ts';
import { tokenize } from './tokens.ts';

export type Renaming = ReadonlyMap<string, string>;

export function renameInTerm<Kind extends Term>(term: Kind, renaming: Renaming): Kind {
  if (term.kind === 'call') return { ...term, args: term.args.map((arg) => renameInTerm(arg, renaming)) };
  return term.kind === 'point' && renaming.has(term.name) ? { ...term, name: renaming.get(term.name) } : term;
}

/** Changes only the names, leaving the rest as typed. A variable or label that is spelled alike is left alone. */
export function renameInLiteral(text: string, renaming: Renaming): string {
  const { term } = parseLiteral(text);
  const mentions = term
    ? [...walk(term)].filter((each) => each.kind === 'point').map(({ name, span }) => ({ text: name, ...span }))
    : tokenize(text).filter((token) => token.kind === 'word' && text[token.to] !== '(');
  const patches = mentions.flatMap((mention) => {
    const name = renaming.get(mention.text);
    return name === undefined ? [] : [replacing(mention, name)];
  });
  const patched = applyPatches(text, patches);
  if (!term || patches.length === 0) return patched;
  // In a short form such as Line(AB), the new name may not be told from its neighbour.
  const meant = printLiteral(renameInTerm(term, renaming));
  const read = parseLiteral(patched).term;
  return read && printLiteral(read) === meant ? patched : meant;
}

export function pointsIn(text: string): string[] {
  const { term } = parseLiteral(text);
  return term ? pointNamesIn(term) : [];
}
