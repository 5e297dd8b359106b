import { leastBy } from '../common/lists.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { Verdict } from '../solver/verdict.ts';
import { asFormalization, DOUBTFUL_BELOW, type Reading } from './reading.ts';

type Literals = Reading['literals'];

/** A value or an equality that was read off the picture. An angle's number only names it. */
export const isMeasure = (literal: string): boolean =>
  literal.startsWith('Equals') && !literal.includes('MeasureOf(angle');

/** Each try costs a run of the solver. */
const MOST_DROPPED = 3;
const MOST_MOVED = 5;
/** A label on its next best part is at best as likely as not. */
const EVEN_ODDS = 0.5;

/**
 * The reading, or the next best where it contradicts the question: without its measures if the
 * question has all that is needed, with one label on its next best part, or without doubtful marks that clash. Sure
 * ones stay, since a book's figure may be impossible. No key is seen.
 */
export function agreeingWith(question: string, reading: Reading): Reading {
  const tried = (literals: Literals): Verdict =>
    solve(solverInput(preformalize(question, { ...asFormalization({ ...reading, literals }), tints: reading.tints })), {
      isTrial: true,
    });
  const bare = reading.literals.filter(({ text }) => !isMeasure(text));
  const hasOwnValues =
    bare.length < reading.literals.length && parseText(question).some((literal) => /^Equals.*[ (]\d/.test(literal));
  const movable = reading.literals.filter(({ otherwise }) => otherwise).sort((a, b) => a.confidence - b.confidence);
  const isDoubtful = ({ text, confidence }: Literals[number]): boolean =>
    confidence < DOUBTFUL_BELOW && !text.startsWith('PointLiesOn');
  if (!hasOwnValues && movable.length === 0 && !reading.literals.some(isDoubtful)) return reading;

  let verdict = tried(reading.literals);
  if (isClean(verdict) || verdict.status === 'timeout') return reading;
  if (hasOwnValues && isClean(tried(bare))) return { ...reading, literals: bare };
  const isImpossible = verdict.notes.some(({ kind }) => kind === 'impossible-figure');
  // A label that is moved until an open problem has some answer mostly gives a wrong one.
  const clashing = verdict.clashingLiterals.flatMap((index) => reading.literals[index] ?? []);
  for (const literal of movable
    .filter((each) => clashing.includes(each) && (!isImpossible || isDoubtful(each)))
    .slice(0, MOST_MOVED)) {
    const moved = { text: literal.otherwise as string, confidence: Math.min(1 - literal.confidence, EVEN_ODDS) };
    const literals = reading.literals.map((each) => (each === literal ? moved : each));
    if (isClean(tried(literals))) return { ...reading, literals };
  }
  let { literals } = reading;
  for (let round = 0; round < MOST_DROPPED && verdict.status === 'inconsistent'; round++) {
    const weakest = leastBy(
      verdict.clashingLiterals.flatMap((index) => literals[index] ?? []).filter(isDoubtful),
      ({ confidence }) => confidence,
    );
    if (!weakest) break;
    literals = literals.filter((literal) => literal !== weakest);
    verdict = tried(literals);
  }
  return isClean(verdict) ? { ...reading, literals } : reading;
}

function isClean({ status, notes }: Verdict): boolean {
  return status === 'solved' && notes.every(({ kind }) => kind !== 'rounded-whole-numbers');
}
