import { distance } from '../geometry/plane.ts';
import type { Formalization } from '../problem/formalization.ts';
import { limitedTo } from '../similarity/coverage.ts';
import { similarity } from '../similarity/similarity.ts';
import { asFormalization, madeUpNames } from '../vision/reading.ts';
import { withQuestion } from '../vision/with-question.ts';
import { type CleaningCase, WEIGHTS } from './case.ts';
/** A formalization that the labels are compared with: the diagram parser's, a model's or an imported one. */
export interface Reference {
  name: string;
  /** References of one family were copied from one another, or from the labels. They count once. */
  family: string;
  figure: Formalization;
  /** By the index of its literal. */
  weights: number[];
  /** For each name that it takes to be printed beside its point, how sure that is. */
  printed: Map<string, number>;
  /** The names that the diagram parser gave to points without a printed one. */
  madeUp?: ReadonlySet<string>;
}

export const LABELS = 'the labels';
export const PARSER = 'the diagram parser';

/** Two people who place a point on their own do not hit the same fraction of a pixel. */
const COPIED_PX = 0.02;
const COPIED_SHARE = 0.8;

/** Each in its own names. */
export function referencesOf({ text, formalization, reading, others = [] }: CleaningCase): Reference[] {
  const references: Reference[] = [];
  if (reading && reading.points.length > 0) {
    const read = withQuestion(reading, text);
    references.push({
      name: PARSER,
      family: PARSER,
      figure: asFormalization(read),
      weights: read.literals.map(({ confidence }) => confidence),
      printed: new Map(
        read.points.flatMap(({ name, printed }) => (printed?.name === name ? [[name, printed.confidence]] : [])),
      ),
      madeUp: madeUpNames(read),
    });
  }
  for (const { name, content: figure } of others) {
    if (figure.literals.length === 0) continue;
    const original = [{ family: LABELS, figure: formalization }, ...references].find((earlier) =>
      isCopy(figure, earlier.figure),
    );
    references.push({
      name,
      family: original?.family ?? name,
      figure,
      weights: figure.literals.map(() => WEIGHTS.other),
      printed: new Map(),
    });
  }
  return references;
}

/** A model that was handed keypoints and a draft gives the keypoints back, and most of the draft. */
function isCopy(figure: Formalization, original: Formalization): boolean {
  if (figure.points.length === 0)
    return similarity(limitedTo(['diagram'], figure), limitedTo(['diagram'], original), 'raw').jaccard >= COPIED_SHARE;
  const same = figure.points.filter((point) => original.points.some((other) => distance(point, other) <= COPIED_PX));
  return same.length >= COPIED_SHARE * figure.points.length;
}

/** The sum over the families, each by its surest member. */
export function weigh(votes: readonly { family: string; weight: number }[]): number {
  return [...Map.groupBy(votes, ({ family }) => family).values()].reduce(
    (sum, own) => sum + Math.max(...own.map(({ weight }) => weight)),
    0,
  );
}
