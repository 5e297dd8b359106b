import { applyChanges } from '../editing/edits.ts';
import { type Formalization, hasDiagram, pointNames } from '../problem/formalization.ts';
import type { TintedDiagram } from '../regions/shapes.ts';
import { agreeingWith } from './next-best.ts';
import { compareWithReading } from './proposals.ts';
import type { Reading } from './reading.ts';
import { diagramFor, withQuestion } from './with-question.ts';
/** A worker's task. Literals that somebody wrote stay as they are, and only the points that they name are placed. */
export function withDetected({
  figure,
  reading,
  question,
}: {
  figure: Formalization;
  reading: Reading;
  question: string;
}): Formalization {
  if (!hasDiagram(figure))
    return applyChanges(
      figure,
      compareWithReading(figure, agreeingWith(question, withQuestion(reading, question)), question).proposals,
    );
  const named = pointNames(figure);
  const { proposals } = compareWithReading(figure, reading, question);
  return applyChanges(
    figure,
    proposals.filter(({ edit }) => edit.kind === 'place' && named.has(edit.place.name)),
  );
}

/** A worker's task. */
export function diagramTask({ reading, question }: { reading: Reading; question: string }): TintedDiagram {
  return diagramFor(reading, question);
}
