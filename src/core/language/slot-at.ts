import { PREDICATES, type PredicateName, predicateNamed, type Slot } from './predicates.ts';
import { tokenize } from './tokens.ts';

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
  return forms.find((form) => form.length > innermost.place)?.[innermost.place] ?? forms[0]?.at(-1);
}
