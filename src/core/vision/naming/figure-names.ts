import { translatePoints } from '../../compare/align.ts';
import { type Formalization, literalTexts, unplacedNames } from '../../problem/formalization.ts';
import { asFormalization, madeUpNames, type Reading, renamed } from '../reading.ts';
import { withCentres } from './centres.ts';
import { visibleFacts } from './facts.ts';
import { withNamesPlaced } from './search.ts';

/** The reading with the names of the figure's keypoints. Elsewhere a printed name stands, and a made-up one gives way. */
export function inNamesOfKeypoints(reading: Reading, figure: Formalization): Reading {
  const options = { misplaced: 'named', madeUp: madeUpNames(reading) } as const;
  return renamed(reading, translatePoints(asFormalization(reading), figure, options));
}

/**
 * The reading in the figure's names. Points that the figure names without placing, as PGPS9K and FormalGeo7K do, are
 * found by their labels and by what the figure says of them.
 */
export function inNamesOfFigure(original: Reading, figure: Formalization): Reading {
  const reading = inNamesOfKeypoints(original, figure);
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
