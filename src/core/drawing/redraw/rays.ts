import { bearing, diagonal, distance, polar } from '../../geometry/plane.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import { type Outline, placesIn } from './outline.ts';

/** As shares of the size of the rest of the figure. */
const LENGTH = { least: 0.2, most: 1.2 };

/**
 * New places for the loose ends of lines. Construction leaves them behind when the rest of the figure grows or shrinks,
 * so each gets back the share of its size that it had in the original.
 */
export function tipsOfRays(outline: Outline, original: Outline): Keypoint[] {
  const { lines, circles } = outline;
  const isLoose = (name: string): boolean =>
    lines.filter(({ points }) => points.includes(name)).length === 1 &&
    !circles.some(({ center, points }) => center === name || points.includes(name));
  const rays = lines
    .flatMap(({ points }) => [points, points.toReversed()] as [string, string][])
    .filter(([tip, next]) => isLoose(tip) && !isLoose(next));
  const sizeOf = ({ points, circles: own }: Outline): number =>
    Math.max(
      diagonal(points.filter(({ name }) => !rays.some(([tip]) => tip === name))),
      ...own.map(({ radius }) => 2 * radius),
    );
  const [at, was] = [placesIn(outline), placesIn(original)];
  const [size, oldSize] = [sizeOf(outline), sizeOf(original)];
  return rays.map(([name, next]) => {
    const length = distance(was(name), was(next));
    // Rays from a single point have nothing but each other to be in proportion with.
    const wanted =
      oldSize > 0
        ? size * Math.max(LENGTH.least, Math.min(LENGTH.most, length / oldSize))
        : (length * diagonal(outline.points)) / diagonal(original.points);
    return { name, ...polar(at(next), wanted, bearing(at(next), at(name))) };
  });
}
