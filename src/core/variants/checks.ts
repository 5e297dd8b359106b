import { accountOf } from '../audit/account/account.ts';
import { sidesOf } from '../common/lists.ts';
import { distance } from '../geometry/plane.ts';
import { pointsIn } from '../language/rename.ts';
import type { Formalization } from '../problem/formalization.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { Verdict } from '../solver/verdict.ts';

/** How a question answers to some literals: the indices of those that it states, and how many gaps there are. */
export interface Agreement {
  stated: number[];
  gaps: number;
}

/** The proof and the figure agree to this share. Where givens are rounded, they may differ by more. */
const AGREES = { exact: 1e-5, rounded: 2e-3 };
/** Only the cap on work ends a search, since a time limit would make the variants depend on the machine. */
const NO_TIME_LIMIT = { timeoutMs: Infinity };
/** A length looks equal to another of which it is this share. */
const LOOKS_EQUAL = 0.95;
const COMPARISON = /(?<![A-Z∠])([A-Z] ?[A-Z]) ?([<>]) ?([A-Z] ?[A-Z])(?![A-Z])/g;

export function agreementOf(text: string, formalization: Formalization): Agreement {
  const { supports, gaps } = accountOf({ text, formalization });
  return { stated: [...supports.keys()].filter((index) => supports[index]?.kind === 'stated'), gaps: gaps.length };
}

/** Whether the new question states all the literals that the original's did, and nothing besides. */
export function readsAsLiterals(text: string, formalization: Formalization, original: Agreement): boolean {
  const { stated, gaps } = agreementOf(text, formalization);
  const hasAll = original.stated.every((index) => stated.includes(index));
  return hasAll && gaps <= original.gaps && keepsComparisons(text, formalization);
}

/** The text parser passes over an aside such as "(AB > CD)", which must stay true all the same. */
function keepsComparisons(text: string, { points }: Formalization): boolean {
  const lengthOf = (ends = ''): number => {
    const [from, to] = points.filter(({ name }) => ends.includes(name));
    return from && to ? distance(from, to) : Number.NaN;
  };
  return [...text.matchAll(COMPARISON)].every(
    ([, one, sign, other]) => !((sign === '>' ? 1 : -1) * (lengthOf(one) - lengthOf(other)) <= 0),
  );
}

/** Whether a kite has four equal sides, so that a reader would call it a rhombus. */
export function misnamesShape({ literals, points }: Formalization): boolean {
  return literals
    .flatMap(({ text }) => text.match(/\bKite\([^()]*\)/g) ?? [])
    .some((kite) => {
      const corners = pointsIn(kite).flatMap((name) => points.find((point) => point.name === name) ?? []);
      const sides = sidesOf(corners).map(([from, to]) => distance(from, to));
      return sides.length === 4 && Math.min(...sides) > LOOKS_EQUAL * Math.max(...sides);
    });
}

export const verdictOn = (formalization: Formalization): Verdict => solve(solverInput(formalization), NO_TIME_LIMIT);

/** Whether a checked proof gives the same value as each figure, and takes nothing from the drawing. */
export function isProved(verdict: Verdict, measured: readonly (number | null)[]): boolean {
  const { value, checked, determined, assumptions, range } = verdict;
  if (value === null || !checked || determined !== true || assumptions.length > 0) return false;
  const most = AGREES[range ? 'rounded' : 'exact'] * Math.abs(value);
  return measured.every((each) => each !== null && Math.abs(each - value) <= most);
}
