import { type Formalization, literalTexts, pointNames, unplacedNames } from '../../problem/formalization.ts';
import { inNamesOf } from '../existing-names.ts';
import type { Reading } from '../reading.ts';
import { withCentres } from './centres.ts';
import { visibleFacts } from './facts.ts';
import { withNamesPlaced } from './search.ts';
/**
 * The reading in the figure's names. Points that the figure names without placing, as PGPS9K and FormalGeo7K do, are
 * found by their labels and by what the figure says of them.
 */
export function inNamesOfFigure(original: Reading, figure: Formalization): Reading {
  const reading = inNamesOf(original, figure.points, pointNames(figure));
  const literals = [...literalTexts(figure), ...figure.circles.map(({ center }) => `Circle(${center})`)];
  const placed = withNamesPlaced(
    reading,
    visibleFacts(literals, figure.lines, reading),
    unplacedNames(figure),
    new Set(figure.points.map(({ name }) => name)),
    false,
  );
  return figure.points.length === 0 ? withCentres(placed, literals) : placed;
}
