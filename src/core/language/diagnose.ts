import { pointNamedTwice } from './collapse.ts';
import { parseLiteral } from './parse.ts';
import { PREDICATES, type PredicateName, predicateNamed, type Slot } from './predicates.ts';
import { renameInLiteral } from './rename.ts';
import { type Diagnostic, isCall, walk } from './term.ts';
import { tokenize } from './tokens.ts';

/** The parser's messages, and warnings such as of unknown points. A figure without keypoints allows any name. */
export function diagnose(text: string, keypoints: ReadonlySet<string>): Diagnostic[] {
  const { term, diagnostics } = parseLiteral(text);
  const found = [...diagnostics];
  const twice = term && pointNamedTwice(term);
  if (twice)
    found.push({
      severity: 'warning',
      message: `It has ${twice} where another point must stand, so it proves nothing.`,
      span: term.span,
    });
  for (const part of term ? walk(term) : []) {
    if (isCall(part, 'MaxOf', 'MinOf') && !(term?.name === 'Find' && term.args[0] === part))
      found.push({ severity: 'warning', message: `${part.name} can only stand directly in Find.`, span: part.span });
  }
  for (const { kind, name, span } of term ? walk(term) : []) {
    if (kind === 'unresolved') {
      found.push({ severity: 'warning', message: `${name} stands for something that is not named yet.`, span });
    } else if (kind === 'point' && keypoints.size > 0 && !keypoints.has(name)) {
      const capital = name.toUpperCase();
      const fix = keypoints.has(capital) ? { fix: renameInLiteral(text, new Map([[name, capital]])) } : {};
      found.push({ severity: 'warning', message: `No keypoint is named ${name}.`, span, ...fix });
    }
  }
  return found;
}

/** What may follow the beginning of a literal. Undefined outside any predicate. */
export function slotAt(beginning: string): Slot | undefined {
  const open: { name: PredicateName | undefined; place: number }[] = [];
  let previous = '';
  for (const { text } of tokenize(beginning)) {
    const innermost = open.at(-1);
    if (text === '(') open.push({ name: predicateNamed(previous), place: 0 });
    else if (text === ')') open.pop();
    else if (text === ',' && innermost) innermost.place++;
    previous = text;
  }
  const innermost = open.at(-1);
  if (!innermost?.name) return innermost && ['number'];
  const { forms } = PREDICATES[innermost.name];
  const sorts = forms.flatMap((form) => form[innermost.place] ?? []);
  return sorts.length > 0 ? [...new Set(sorts)] : forms[0]?.at(-1);
}
