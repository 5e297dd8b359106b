import type { PredicateName } from './predicates.ts';
import type { Call, Term } from './term.ts';

const SUM = 1;
const PRODUCT = 2;
const POWER = 3;
const ATOM = 4;

/** What the literals write with operators. */
export const INFIX: readonly PredicateName[] = ['Add', 'Sub', 'Mul', 'Div', 'Pow', 'Neg', 'SqrtOf'];

/** How tightly a term holds together when written with operators. */
export function precedenceOf(term: Term): number {
  if (term.kind !== 'call') return ATOM;
  if (term.name === 'Add' || term.name === 'Sub' || term.name === 'Neg') return SUM;
  if (['Mul', 'Div', 'RatioOf', 'HalfOf'].includes(term.name)) return PRODUCT;
  return term.name === 'Pow' ? POWER : ATOM;
}

/** The term in Geometry3K's dialect. Arithmetic on numbers and variables alone is written with operators. */
export function printLiteral(term: Term): string {
  if (term.kind !== 'call') return term.kind === 'pi' ? '\\pi' : term.name;
  const infix = isPlainArithmetic(term) ? printInfix(term) : undefined;
  if (infix !== undefined) return infix;
  const needsPoint = term.name.startsWith('Is') || term.name === 'IntersectAt';
  const args = term.args.map((arg) => (needsPoint && arg.kind === 'point' ? `Point(${arg.name})` : printLiteral(arg)));
  return `${term.name}(${args.join(', ')})`;
}

function isPlainArithmetic(term: Term): boolean {
  if (term.kind !== 'call') return true;
  return INFIX.includes(term.name) && term.args.every(isPlainArithmetic);
}

function printInfix({ name, args }: Call): string | undefined {
  const [first, second] = args as [Term, Term];
  const within = (term: Term, least: number): string =>
    precedenceOf(term) < least ? `(${printLiteral(term)})` : printLiteral(term);
  if (args.length > 2) return undefined;
  switch (name) {
    case 'Add':
    case 'Sub':
      return `${printLiteral(first)}${name === 'Add' ? '+' : '-'}${within(second, PRODUCT)}`;
    case 'Mul': {
      const right = within(second, POWER);
      const canTouch = first.kind === 'number' && /^(?:\\(?:pi|sqrt)|\(|[a-z](?![\w']))/.test(right);
      return `${within(first, PRODUCT)}${canTouch ? '' : '*'}${right}`;
    }
    case 'Div':
      return `${within(first, PRODUCT)}/${within(second, POWER)}`;
    case 'Pow':
      return `${within(first, ATOM)}^{${printLiteral(second)}}`;
    case 'Neg':
      return `-${within(first, POWER)}`;
    default:
      return `\\sqrt{${printLiteral(first)}}`;
  }
}
