import { accountOf } from '../../src/core/audit/account/account.ts';
import { doubtsOf, withDoubts } from '../../src/core/audit/account/doubts.ts';
import { distance, type Position } from '../../src/core/geometry/plane.ts';
import { type Outcome, outcomeOf } from '../../src/core/grading/outcome.ts';
import type { AnswerKey } from '../../src/core/grading/value.ts';
import { judgeValue } from '../../src/core/grading/value.ts';
import { preformalize } from '../../src/core/parsers/text/preformalize.ts';
import { literalTexts } from '../../src/core/problem/formalization.ts';
import { solverInput } from '../../src/core/solver/input.ts';
import { solve } from '../../src/core/solver/solve.ts';
import type { Reading } from '../../src/core/vision/reading.ts';
import { diagramFor } from '../../src/core/vision/with-question.ts';
import type { Figure } from '../figure.ts';
import { shareOf } from '../share.ts';

export const NEAR_PIXELS = 5;

/** Over all the diagrams' points together. Each point is matched once at most, closest first. */
export function keypointF1(diagrams: readonly { found: readonly Position[]; truth: readonly Position[] }[]): number {
  let [matched, points] = [0, 0];
  for (const { found, truth } of diagrams) {
    const pairs = found.flatMap((ours) => truth.map((theirs) => ({ ours, theirs, apart: distance(ours, theirs) })));
    const taken = new Set<Position>();
    for (const { ours, theirs } of pairs.filter(({ apart }) => apart <= NEAR_PIXELS).sort((a, b) => a.apart - b.apart))
      if (!taken.has(ours) && !taken.has(theirs)) taken.add(ours).add(theirs);
    matched += taken.size;
    points += found.length + truth.length;
  }
  return matched / points;
}

type Question = AnswerKey & { text: string };

export interface Answer {
  outcome: Outcome | 'intended';
  /** Of a proved answer, as `geoform parse --from both` and `geoform solve` give them. */
  doubts: string[];
}

/** The key is looked at only after the verdict. */
export function endToEndWithDoubts(reading: Reading, problem: Question): Answer {
  const { text } = problem;
  const formalization = preformalize(text, diagramFor(reading, text));
  const verdict = solve(solverInput(formalization));
  const isIntended =
    verdict.status === 'inconsistent' && verdict.intended !== null && judgeValue(verdict.intended, problem);
  const outcome = isIntended ? 'intended' : outcomeOf(verdict, problem);
  if (verdict.status !== 'solved') return { outcome, doubts: [] };
  const [{ literals }, drafted] = [formalization, literalTexts(formalization)];
  const doubts = doubtsOf(accountOf({ text, formalization, reading, drafted }), literals, drafted);
  return { outcome, doubts: withDoubts(verdict, doubts, literals).doubts };
}

export function endToEnd(reading: Reading, problem: Question): Answer['outcome'] {
  return endToEndWithDoubts(reading, problem).outcome;
}

export const isRight = ({ outcome }: { outcome: string }): boolean => outcome === 'right';
export const isWrong = ({ outcome }: { outcome: string }): boolean => outcome === 'wrong';

/** A doubt on every answer would be no warning. */
export function undoubtedFigure(answers: readonly Answer[]): Figure {
  const right = answers.filter(isRight);
  return shareOf('… right answers without a doubt', right, ({ doubts }) => doubts.length === 0, 0.8);
}
