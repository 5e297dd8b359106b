import { cleanSum, constant, idsOf, monomialOf, type Polynomial } from '../../common/polynomial.ts';
import { type Expression, power, signedSum, times } from './expression.ts';
import type { Form } from './form.ts';

export function fromForm(form: Form): Polynomial {
  const polynomial = constant(form.constant);
  for (const [id, coefficient] of form.terms) polynomial.set(monomialOf(id), coefficient);
  return polynomial;
}

export function degree(polynomial: Polynomial): number {
  let highest = 0;
  for (const monomial of polynomial.keys()) highest = Math.max(highest, monomial.length);
  return highest;
}

export function unknownsOf(polynomial: Polynomial): number[] {
  const ids: number[] = [];
  for (const monomial of polynomial.keys()) {
    for (let i = 0; i < monomial.length; i++)
      if (!ids.includes(monomial.charCodeAt(i))) ids.push(monomial.charCodeAt(i));
  }
  return ids.sort((a, b) => a - b);
}

export function isHomogeneous(polynomial: Polynomial): boolean {
  return new Set([...polynomial.keys()].map((monomial) => monomial.length)).size === 1;
}

/** Divides by every unknown that is a factor of all terms and cannot be zero. */
export function withoutCommonFactors(polynomial: Polynomial, isNonzero: (id: number) => boolean): Polynomial {
  const monomials = [...polynomial.keys()];
  const common = idsOf(monomials[0] ?? '').find(
    (id) => isNonzero(id) && monomials.every((monomial) => monomial.includes(monomialOf(id))),
  );
  if (common === undefined) return polynomial;
  const divided = [...polynomial].map(([monomial, c]) => [monomial.replace(monomialOf(common), ''), c] as const);
  return withoutCommonFactors(new Map(divided), isNonzero);
}

/** The coefficients of the powers of one unknown, from the constant up. */
export function inPowersOf(polynomial: Polynomial, id: number): Polynomial[] {
  const powers: Polynomial[] = [];
  for (const [monomial, coefficient] of polynomial) {
    const rest = monomial.replaceAll(monomialOf(id), '');
    const exponent = monomial.length - rest.length;
    while (powers.length <= exponent) powers.push(new Map());
    powers[exponent]?.set(rest, coefficient);
  }
  return powers;
}

/** The same as numbers, with every other unknown set to 1. */
export function coefficientsIn(polynomial: Polynomial, id: number): number[] {
  return inPowersOf(polynomial, id).map((each) => [...each.values()].reduce(cleanSum, 0));
}

/** Two sides with positive coefficients whose difference is the polynomial, or a lone unknown and the rest. */
export function asSides(polynomial: Polynomial, unknown: (id: number) => Expression): [Expression, Expression] {
  const terms = [...polynomial].sort(([a], [b]) => b.length - a.length || (a < b ? 1 : -1));
  const lead = terms[0]?.[1] ?? 1;
  const parts = terms.map(([monomial, coefficient]) => {
    const ids = idsOf(monomial);
    const factors = [...new Set(ids)].map((id) => {
      const exponent = ids.filter((each) => each === id).length;
      return exponent > 1 ? power(unknown(id), exponent) : unknown(id);
    });
    return [coefficient / lead, ids.length > 0 ? times(...factors) : null] as const;
  });
  const isLeft = ([coefficient, part]: (typeof parts)[number]): boolean => coefficient > 0 && part !== null;
  const right = parts.filter((part) => !isLeft(part)).map(([coefficient, part]) => [-coefficient, part] as const);
  return [signedSum(parts.filter(isLeft)), signedSum(right)];
}
