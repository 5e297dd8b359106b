import { distance } from '../../geometry/plane.ts';
import { partsOfLiteral } from '../../language/parts.ts';
import type { Reading, ReadPoint } from '../reading.ts';
import { renamed } from '../reading.ts';

/** As shares of the radius: how far off a centre may be drawn. Part of a circle tells its centre poorly. */
const OFF_CENTRE = 0.22;
const OFF_CENTRE_OF_ARC = 0.5;

/** The circle that the point could be the carelessly drawn centre of, if no other point is. */
export function circleAbout(
  point: ReadPoint,
  { circles, arcs, points }: Reading,
): Reading['circles'][number] | undefined {
  return circles.find(({ center, radius }) => {
    const found = points.find(({ name }) => name === center) as ReadPoint;
    const slack = arcs.some((arc) => arc.center === center) ? OFF_CENTRE_OF_ARC : OFF_CENTRE;
    return found !== point && found.implied && distance(found, point) < slack * radius;
  });
}

/** The reading with the centres that `literals` name, in place of those that were only worked out from the circles. */
export function withCentres(reading: Reading, literals: readonly string[]): Reading {
  const centres = new Set(literals.flatMap((text) => partsOfLiteral(text, []).circles));
  const renaming = new Map<string, string>();
  for (const point of reading.points.filter(({ name }) => centres.has(name))) {
    const old = reading.circles.some(({ center }) => center === point.name)
      ? undefined
      : circleAbout(point, reading)?.center;
    if (old !== undefined && !centres.has(old)) renaming.set(old, point.name);
  }
  // The labels go by the points' places in the list.
  return renaming.size === 0
    ? reading
    : renamed(
        { ...reading, labels: undefined, points: reading.points.filter(({ name }) => !renaming.has(name)) },
        renaming,
      );
}
