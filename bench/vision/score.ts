import { distance, type Position } from '../../src/core/geometry/plane.ts';
import { type Outcome, outcomeOf } from '../../src/core/grading/outcome.ts';
import type { AnswerKey } from '../../src/core/grading/value.ts';
import { judgeValue } from '../../src/core/grading/value.ts';
import { preformalize } from '../../src/core/parsers/text/preformalize.ts';
import { solverInput } from '../../src/core/solver/input.ts';
import { solve } from '../../src/core/solver/solve.ts';
import type { Reading } from '../../src/core/vision/reading.ts';
import { diagramFor } from '../../src/core/vision/with-question.ts';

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

/** The key is looked at only after the verdict. */
export function endToEnd(reading: Reading, problem: AnswerKey & { text: string }): Outcome | 'intended' {
  const verdict = solve(solverInput(preformalize(problem.text, diagramFor(reading, problem.text))));
  return verdict.status === 'inconsistent' && verdict.intended !== null && judgeValue(verdict.intended, problem)
    ? 'intended'
    : outcomeOf(verdict, problem);
}
