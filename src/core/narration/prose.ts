import { escapeLatex, escapeMarkdown } from '../common/table.ts';
import { capitalized } from '../common/wording.ts';
import type { Statement } from '../solver/verdict.ts';

/** Words, with formulas between them. */
export type Prose = (string | Statement)[];

type Piece = string | Statement | Prose;

/** A tag for templates whose places hold words, formulas or other prose. */
export function say(words: TemplateStringsArray, ...pieces: Piece[]): Prose {
  return words.flatMap((each, index) => [each, pieces[index] ?? []].flat()).filter((part) => part !== '');
}

/** "a, b and c". */
export function listed(items: readonly Piece[], last = ' and '): Prose {
  return items.flatMap((item, index) => [index === 0 ? [] : index < items.length - 1 ? ', ' : last, item].flat());
}

/** As `listed`, with a comma before the last "and" if a clause has an "and" of its own. */
export function allOf(clauses: readonly Prose[]): Prose {
  const hasList = clauses.some((clause) => clause.includes(' and '));
  return listed(clauses, hasList ? ', and ' : ' and ');
}

/** A formula at the start stays as it is. */
export function capitalizedProse([first = '', ...rest]: Prose): Prose {
  return [typeof first === 'string' ? capitalized(first) : first, ...rest];
}

export function inTurn(sentences: readonly Prose[]): Prose {
  return sentences.filter(({ length }) => length > 0).flatMap((each, index) => (index === 0 ? each : [' ', ...each]));
}

/** A statement such as "D lies on BC", with its words taken out of the formula. */
export function asWords({ text, latex, points }: Statement): Prose {
  let rest = text;
  const parts = latex.split(/\\text\{([^{}]*)\}/);
  return parts.flatMap((part, index): Prose => {
    if (index % 2 === 1) return [part];
    const words = parts[index + 1];
    const end = words === undefined ? rest.length : Math.max(0, rest.indexOf(words));
    const own = rest.slice(0, end);
    rest = rest.slice(end + (words?.length ?? 0));
    return part.trim() ? [{ text: own, latex: part, points }] : [];
  });
}

export const pointsNamedIn = (prose: Prose): string[] =>
  prose.flatMap((part) => (typeof part === 'string' ? [] : (part.points ?? [])));

const writer =
  (words: (text: string) => string, formula: (statement: Statement) => string) =>
  (prose: Prose): string =>
    prose.map((part) => (typeof part === 'string' ? words(part) : formula(part))).join('');

const inDollars = ({ latex }: Statement): string => `$${latex.trim().replace(/ +/g, ' ')}$`;

export const asPlainText = writer(String, ({ text }) => text);
export const asChatText = writer(String, inDollars);
export const asMarkdownText = writer(escapeMarkdown, inDollars);
export const asLatexText = writer(escapeLatex, inDollars);
