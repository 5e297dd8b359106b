import { constant, idsOf, monomialOf, type Polynomial, plus, product } from '../common/polynomial.ts';
import { constantValue } from './evaluate.ts';
import type { Term } from './term.ts';

const MAX_MONOMIALS = 64;
const MAX_EXPONENT = 6;
const ARITHMETIC = new Set(['Add', 'Sub', 'Neg', 'HalfOf', 'Mul', 'SqrtOf', 'Pow', 'Div', 'RatioOf']);

export function asConstant(polynomial: Polynomial): number | undefined {
  return polynomial.size === (polynomial.has('') ? 1 : 0) ? (polynomial.get('') ?? 0) : undefined;
}

/** Multiplies arithmetic out. Whatever is not arithmetic becomes an unknown, which `nameOf` names. */
export class Expansion {
  readonly #nameOf: (term: Term) => string;
  readonly #names: string[] = [];

  constructor(nameOf: (term: Term) => string) {
    this.#nameOf = nameOf;
  }

  of(term: Term): Polynomial {
    const value = constantValue(term);
    if (value !== null) return constant(value);
    if (term.kind !== 'call' || !ARITHMETIC.has(term.name)) return this.#unknown(this.#nameOf(term));
    const args = term.args.map((arg) => this.of(arg));
    const [first, second] = args as [Polynomial, Polynomial];
    switch (term.name) {
      case 'Add':
        return args.reduce((total, next) => plus(total, next));
      case 'Sub':
        return plus(first, second, -1);
      case 'Neg':
        return product(first, constant(-1));
      case 'HalfOf':
        return product(first, constant(0.5));
      case 'Mul':
        return this.#product(args);
      case 'SqrtOf':
        return this.#power(first, constant(0.5));
      case 'Pow':
        return this.#power(first, second);
      default:
        return this.#product([first, this.#power(second, constant(-1))]);
    }
  }

  /** With `monic`, multiples of one polynomial read the same. */
  print(polynomial: Polynomial, monic = false): string {
    const nameOf = (monomial: string): string =>
      idsOf(monomial)
        .map((id) => this.#names[id])
        .sort()
        .join('×');
    const monomials = [...polynomial]
      .map(([each, value]) => [nameOf(each), value] as const)
      .sort(([a], [b]) => (a < b ? 1 : -1));
    const lead = monic ? (monomials[0]?.[1] ?? 1) : 1;
    return monomials.map(([name, value]) => `${Number((value / lead).toPrecision(10))}·${name}`).join(' + ');
  }

  #unknown(name: string): Polynomial {
    if (!this.#names.includes(name)) this.#names.push(name);
    return new Map([[monomialOf(this.#names.indexOf(name)), 1]]);
  }

  #product(factors: Polynomial[]): Polynomial {
    return factors.reduce((a, b) => {
      if (a.size * b.size <= MAX_MONOMIALS) return product(a, b);
      const names = [a, b].map((each) => `(${this.print(each)})`);
      return this.#unknown(names.sort().join(''));
    });
  }

  #power(base: Polynomial, exponent: Polynomial): Polynomial {
    const [value, count] = [asConstant(base), asConstant(exponent)];
    if (count !== undefined && value !== undefined && Number.isFinite(value ** count)) return constant(value ** count);
    const isSmall = count !== undefined && Number.isInteger(count) && count > 0 && count <= MAX_EXPONENT;
    if (isSmall && this.print(base).length < 500) return this.#product(Array.from({ length: count }, () => base));
    return this.#unknown(`(${this.print(base)})^(${this.print(exponent)})`);
  }
}
