import { distance } from '../geometry/plane.ts';
import type { Formalization, Keypoint } from '../problem/formalization.ts';
import { inNamesOfFigure } from './naming/figure-names.ts';
import { LEGIBLE, type Reading } from './reading.ts';

/** In pixels: how far a detected point may be from the keypoint that it is. */
const NEAR = 12;

/**
 * Those of the `names` that the picture does not print, each at its place. Undefined if one has no known place, or if
 * the picture prints it at another point, since drawing it again would mislead.
 */
export function unprintedNames(
  names: Iterable<string>,
  figure: Formalization,
  original: Reading,
): Keypoint[] | undefined {
  const reading = inNamesOfFigure(original, figure);
  const lacking: Keypoint[] = [];
  for (const name of names) {
    const place = [...figure.points, ...reading.points].find((point) => point.name === name);
    const printed = reading.points.find((point) => point.printed?.name === name);
    if (!place || (printed && printed.name !== name && distance(printed, place) > NEAR)) return undefined;
    const seen = reading.points.find((point) => point.name === name);
    // The picture's own letter for this point would stand beside a second one.
    if (!printed && seen?.printed && seen.printed.confidence >= LEGIBLE) return undefined;
    if (!printed) lacking.push({ name, x: (seen ?? place).x, y: (seen ?? place).y });
  }
  return lacking;
}
