import { percent } from '../../src/core/common/numbers.ts';
import { mean } from '../../src/core/grading/statistics.ts';
import { DOUBTFUL_BELOW, type Reading } from '../../src/core/vision/reading.ts';
import { atMost, type Figure } from '../figure.ts';
import { shareOf } from '../share.ts';
import { annotationsOf, judgeBy, type Verdicts, verdictsOn } from './annotation.ts';
import type { Case } from './data.ts';

/** Where each band of confidences begins. */
const BANDS = [0.97, 0.9, 0.7, 0.5, 0];
const MOST_ERROR_PERCENT = 3;

/** Whether what has a confidence of 0.8 is right 8 times in 10. */
export function calibrationFigures(diagrams: readonly (Case & { reading: Reading })[]): Figure[] {
  const all = diagrams.map((each) => verdictsOn(each.reading, judgeBy(annotationsOf(each), each.reading)));
  const literals = all.flatMap((each) => each.literals);
  const rightOf = (measure: string, own: typeof literals): Figure => shareOf(measure, own, ({ isRight }) => isRight);
  return [
    rightOf(
      `Sure literals that are right, ${diagrams.length} held-out diagrams`,
      literals.filter(({ confidence }) => confidence >= DOUBTFUL_BELOW),
    ),
    rightOf(
      '… doubtful ones',
      literals.filter(({ confidence }) => confidence < DOUBTFUL_BELOW),
    ),
    ...inBands(literals).map((band, index) =>
      rightOf(
        `… confidence from ${BANDS[index]}, on average ${percent(mean(band.map(({ confidence }) => confidence)))}`,
        band,
      ),
    ),
    ...(['literals', 'points', 'names'] as const).map((kind) => {
      const own = all.flatMap((each) => each[kind]);
      return atMost(
        `Expected calibration error of ${own.length} ${kind}`,
        100 * calibrationError(own),
        MOST_ERROR_PERCENT,
        '%',
      );
    }),
  ];
}

function inBands(verdicts: Verdicts['literals']): Verdicts['literals'][] {
  return BANDS.map((band) => verdicts.filter(({ confidence }) => BANDS.find((least) => confidence >= least) === band));
}

/** How far a band's mean confidence is from its share of right items, averaged over the items. */
function calibrationError(verdicts: Verdicts['literals']): number {
  const surpluses = inBands(verdicts).map((band) =>
    band.reduce((sum, { confidence, isRight }) => sum + confidence - Number(isRight), 0),
  );
  return surpluses.reduce((sum, surplus) => sum + Math.abs(surplus), 0) / verdicts.length;
}
