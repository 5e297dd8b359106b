import { DrawnFigure } from '../audit/drawn-figure.ts';
import { refutationOf } from '../audit/picture.ts';
import { inOurCircles, translatePoints } from '../compare/align.ts';
import { renamePoints } from '../editing/figure-edits.ts';
import { distance } from '../geometry/plane.ts';
import type { Formalization } from '../problem/formalization.ts';
import { limitedTo } from '../similarity/coverage.ts';
import { similarity } from '../similarity/similarity.ts';
import { asFormalization, madeUpNames } from '../vision/reading.ts';
import { withQuestion } from '../vision/with-question.ts';
import type { CleaningCase } from './case.ts';

/** A formalization that the labels are compared with: the diagram parser's, a model's or an imported one. */
export interface Reference {
  name: string;
  /** References of one family were copied from one another, or from the labels. They count once. */
  family: string;
  figure: Formalization;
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
    references.push({ name: PARSER, family: PARSER, figure: asFormalization(read), madeUp: madeUpNames(read) });
  }
  for (const { name, content: figure } of others) {
    if (figure.literals.length === 0) continue;
    const original = [...references, { family: LABELS, figure: formalization }].find((earlier) =>
      isCopy(figure, earlier.figure),
    );
    references.push({ name, family: original?.family ?? name, figure });
  }
  return references.length > 0
    ? references
    : [{ name: 'the keypoints', family: LABELS, figure: unrefuted(formalization) }];
}

/** All that a problem has to go by if nothing else has read it. */
function unrefuted(formalization: Formalization): Formalization {
  const drawn = new DrawnFigure({ formalization });
  const refuted = drawn.stated.filter(({ term }) => refutationOf(drawn, term)).map(({ text }) => text);
  return { ...formalization, literals: formalization.literals.filter(({ text }) => !refuted.includes(text)) };
}

/** The reference's figure with our names for its points and circles. `asked` are the names that the question uses. */
export function inOurNames(
  ours: Formalization,
  { figure, madeUp }: Reference,
  asked: readonly string[],
): Formalization {
  const renamed = renamePoints(figure, translatePoints(figure, ours, { misplaced: 'any', madeUp, reserved: asked }));
  return { ...renamed, literals: inOurCircles(renamed.literals, ours) };
}

/** A model that was handed keypoints and a draft gives the keypoints back, and most of the draft. */
function isCopy(figure: Formalization, original: Formalization): boolean {
  if (figure.points.length === 0)
    return similarity(limitedTo(['diagram'], figure), limitedTo(['diagram'], original), 'raw').jaccard >= COPIED_SHARE;
  const same = figure.points.filter((point) => original.points.some((other) => distance(point, other) <= COPIED_PX));
  return same.length >= COPIED_SHARE * figure.points.length;
}
