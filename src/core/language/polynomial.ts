import { constantValue } from './evaluate.ts';
import type { Term } from './term.ts';

/** Coefficients by monomial: its factors' names, sorted and joined by `×`. The constant's monomial is empty. */
export type NamedPolynomial = Map<string, number>;

const MAX_MONOMIALS = 64;
const MAX_EXPONENT = 6;

/** Multiplies arithmetic out. `nameOf` names whatever is not arithmetic. */
export function expand(term: Term, nameOf: (term: Term) => string): NamedPolynomial {
  const value = constantValue(term);
  if (value !== null) return constant(value);
  if (term.kind !== 'call' || !ARITHMETIC.has(term.name)) return factor(nameOf(term));
  const args = term.args.map((arg) => expand(arg, nameOf));
  const [first, second] = args as [NamedPolynomial, NamedPolynomial];
  switch (term.name) {
    case 'Add':
      return args.reduce((total, next) => sum(total, next));
    case 'Sub':
      return sum(first, second, -1);
    case 'Neg':
      return product(first, constant(-1));
    case 'HalfOf':
      return product(first, constant(0.5));
    case 'Mul':
      return args.reduce(product);
    case 'SqrtOf':
      return power(first, constant(0.5));
    case 'Pow':
      return power(first, second);
    default:
      return product(first, power(second, constant(-1)));
  }
}

const ARITHMETIC = new Set(['Add', 'Sub', 'Neg', 'HalfOf', 'Mul', 'SqrtOf', 'Pow', 'Div', 'RatioOf']);

export function sum(a: NamedPolynomial, b: NamedPolynomial, scale = 1): NamedPolynomial {
  const total = new Map(a);
  for (const [monomial, coefficient] of b) {
    const before = total.get(monomial) ?? 0;
    const after = before + scale * coefficient;
    if (Math.abs(after) <= 1e-12 * Math.abs(before)) total.delete(monomial);
    else total.set(monomial, after);
  }
  return total;
}

export function asConstant(polynomial: NamedPolynomial): number | undefined {
  return polynomial.size === (polynomial.has('') ? 1 : 0) ? (polynomial.get('') ?? 0) : undefined;
}

/** With `monic`, multiples of one polynomial read the same. */
export function printPolynomial(polynomial: NamedPolynomial, monic = false): string {
  const monomials = [...polynomial].sort(([a], [b]) => (a < b ? 1 : -1));
  const lead = monic ? (monomials[0]?.[1] ?? 1) : 1;
  return monomials.map(([name, value]) => `${Number((value / lead).toPrecision(10))}·${name}`).join(' + ');
}

function constant(value: number): NamedPolynomial {
  return new Map(value === 0 ? [] : [['', value]]);
}

function factor(name: string): NamedPolynomial {
  return new Map([[name.replaceAll('×', '*'), 1]]);
}

function product(a: NamedPolynomial, b: NamedPolynomial): NamedPolynomial {
  if (a.size * b.size > MAX_MONOMIALS)
    return factor(
      [a, b]
        .map((each) => `(${printPolynomial(each)})`)
        .sort()
        .join(''),
    );
  let total: NamedPolynomial = new Map();
  for (const [left, x] of a) {
    for (const [right, y] of b) {
      const monomial = [...left.split('×'), ...right.split('×')].filter(Boolean).sort().join('×');
      total = sum(total, new Map([[monomial, x * y]]));
    }
  }
  return total;
}

function power(base: NamedPolynomial, exponent: NamedPolynomial): NamedPolynomial {
  const count = asConstant(exponent);
  const value = asConstant(base);
  if (count !== undefined && value !== undefined && Number.isFinite(value ** count)) return constant(value ** count);
  const isSmall = count !== undefined && Number.isInteger(count) && count > 0 && count <= MAX_EXPONENT;
  if (isSmall && printPolynomial(base).length < 500) return Array.from({ length: count }, () => base).reduce(product);
  return factor(`(${printPolynomial(base)})^(${printPolynomial(exponent)})`);
}
