import { parseLiteral } from '../language/parse.ts';
import { isCall, type Term } from '../language/term.ts';
import type { Verdict } from '../solver/verdict.ts';
import { isArithmetic } from './numbers/labels.ts';
import type { Prepared } from './prepare.ts';

/** A variant's proof may have this many times the steps of its original's, and a few more. */
const LONGER_PROOF = { times: 1.5, more: 3 };
/** A new goal takes this many steps at least, unless the original took fewer. */
const LEAST_STEPS = 2;

export function isNoHarder({ proof }: Verdict, { verdict: old }: Prepared): boolean {
  return proof.length <= LONGER_PROOF.times * old.proof.length + LONGER_PROOF.more;
}

/**
 * Whether the proof of a new goal needs all that the original's did. Most quantities of a figure follow at sight from
 * one given, and asking for one of those would leave the rest of the question idle.
 */
export function isNoEasier(
  { proof, usedLiterals }: Verdict,
  { verdict: old, formalization, givens }: Prepared,
): boolean {
  const conditionsOf = (used: readonly number[]): string[] =>
    used.flatMap((index) => conditionIn(formalization.literals[index]?.text ?? '') ?? []);
  const needed = conditionsOf(usedLiterals);
  const needsAll = conditionsOf(old.usedLiterals).every((each) => needed.includes(each));
  const usesGivens = (used: readonly number[]): boolean =>
    givens.some(({ mentions }) => mentions.some(({ literal }) => used.includes(literal)));
  // Where the original's key, such as the 180° of a semicircle, needs no number, any goal that does is better.
  const isFit = givens.length > 0 && !usesGivens(old.usedLiterals) ? usesGivens(usedLiterals) : needsAll;
  return isFit && proof.length >= Math.min(LEAST_STEPS, old.proof.length);
}

/** What a literal adds to a problem. Another goal may well need other points of the same lines and circles. */
function conditionIn(literal: string): string | undefined {
  const { term } = parseLiteral(literal);
  if (!term || term.name === 'PointLiesOnLine') return undefined;
  if (term.name === 'PointLiesOnCircle') return term.name;
  return term.name === 'Equals' && isLabelling(term.args) ? undefined : literal;
}

/** Whether it only gives a part a name, such as the x on a side or the 1 in an angle. */
function isLabelling(sides: readonly Term[]): boolean {
  const isName = (side: Term): boolean =>
    isCall(side, 'MeasureOf')
      ? isCall(side.args[0], 'Angle') && side.args[0].args.length === 1
      : side.kind === 'variable';
  return sides.some(isName) && sides.some((side) => !isName(side) && !isArithmetic(side));
}
