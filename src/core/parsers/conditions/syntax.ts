import { InputError } from '../../common/errors.ts';
import { MAX_LITERAL_LENGTH } from '../../language/parse.ts';

/** A call of FormalGeo's condition language. An argument is a call, or else points or an expression as written. */
export interface Condition {
  name: string;
  args: (Condition | string)[];
}

export function parseCondition(written: string): Condition {
  const text = written.replaceAll('，', ',').replace(/\s/g, '');
  const condition = text.length <= MAX_LITERAL_LENGTH && callIn(text);
  if (typeof condition !== 'object') throw new InputError('It is not a predicate with its arguments in brackets');
  return condition;
}

function callIn(text: string): Condition | string {
  const [, name, inside] = /^([A-Z][A-Za-z]+)\((.*)\)$/.exec(text) ?? [];
  if (!name || inside === undefined) return text;
  const args = [''];
  let depth = 0;
  for (const sign of inside) {
    depth += Number(sign === '(') - Number(sign === ')');
    if (depth < 0) return text;
    if (sign === ',' && depth === 0) args.push('');
    else args[args.length - 1] += sign;
  }
  return depth === 0 ? { name, args: args.filter(Boolean).map(callIn) } : text;
}

/** A point's name is one letter. */
export function lettersOf(arg: Condition | string | undefined, ...counts: number[]): string[] {
  const fits = typeof arg === 'string' && /^[A-Z]+$/.test(arg) && (counts.length === 0 || counts.includes(arg.length));
  if (!fits)
    throw new InputError(
      `It needs ${counts.join(' or ') || 'some'} capital letters where it has ${JSON.stringify(arg ?? '')}`,
    );
  return [...arg];
}
