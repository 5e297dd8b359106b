import { leastBy, type Pair, pairsOf } from '../../common/lists.ts';
import { CLEARLY_OFF_LINE, CONTACT_SLANT, LOOKS_APART, LOOKS_STRAIGHT, OFF_CIRCLE, OFF_LINE } from '../tolerances.ts';
import type { DrawnSegments } from './drawing.ts';
import type { Figure } from './figure.ts';
import { type CollinearPoints, type FigureCircle, type Line, withCollinearity } from './incidence.ts';
import { cross, distance, opening, type Sketch, slant } from './layout.ts';

function looksBetween(s: Sketch, a: number, point: number, b: number): boolean {
  return (
    Math.abs(cross(s, a, b, point)) < OFF_LINE * distance(s, a, b) &&
    opening(s, a, point, b) > LOOKS_STRAIGHT &&
    Math.min(distance(s, a, point), distance(s, point, b)) > LOOKS_APART
  );
}

/** Points that the diagram puts on a drawn segment, or between two that continue each other, though no literal does. */
export function sightedCollinearities(drawing: DrawnSegments, s: Sketch): CollinearPoints[] {
  const { figure: f } = drawing;
  return f.points.flatMap((point) =>
    pairsOf(f.points)
      .filter(([a, b]) => drawing.joins(a, b) || (drawing.joins(a, point) && drawing.joins(point, b)))
      .filter(([a, b]) => !f.isOn(point, a, b) && looksBetween(s, a, point, b))
      .map(([a, b]): CollinearPoints => ({ points: [a, point, b], isOrdered: true, source: undefined })),
  );
}

/** The circles, with the points that only the diagram puts on them. */
export function withSightedPoints({ figure: f }: DrawnSegments, s: Sketch): FigureCircle[] {
  return f.circles.map((circle) => {
    const radii = circle.points.map((point) => distance(s, circle.centre, point)).sort((a, b) => a - b);
    const radius = radii[radii.length >> 1] ?? Number.NaN;
    const points = [...circle.points];
    const offset = (point: number): number => Math.abs(distance(s, circle.centre, point) / radius - 1);
    for (const point of f.points.filter((each) => offset(each) < OFF_CIRCLE).sort((a, b) => offset(a) - offset(b))) {
      const nearest = leastBy(points, (other) => distance(s, point, other)) as number;
      const isThirdOnLine = pairsOf(points).some(([a, b]) => f.collinear(point, a, b));
      // A tangent stays close to its circle for some way.
      const isAlongTangent = points.some((t) => f.lineAt(t, point) && distance(s, t, point) < 0.4 * radius);
      if (distance(s, point, nearest) > LOOKS_APART && !isThirdOnLine && !isAlongTangent) points.push(point);
    }
    return { ...circle, points: points.sort((a, b) => a - b) };
  });
}

/** The point of a tangent that is drawn at the foot of the perpendicular from the centre. */
export function sightedContact(f: Figure, s: Sketch, circle: number, line: Pair): number | undefined {
  const { centre, points } = f.circle(circle);
  const onLine = f.pointsOn(...line);
  const nearest = leastBy(onLine, (point) => distance(s, centre, point)) as number;
  const isNew = !onLine.some((point) => point === centre || points.includes(point));
  return isNew && slant(s, centre, nearest, ...line) > 90 - CONTACT_SLANT ? nearest : undefined;
}

/** The collinearities that would merge two lines which the diagram clearly draws apart. The best fits are kept. */
export function bendingCollinearities(collinearities: readonly CollinearPoints[], s: Sketch): CollinearPoints[] {
  const misfit = ({ points: [a, p, b] }: CollinearPoints): number => 180 - opening(s, a, p, b) || 0;
  const isBent = (points: readonly number[]): boolean => {
    const [a, b] = leastBy(pairsOf(points), (ends) => -distance(s, ...ends)) as Pair;
    return points.some((point) => Math.abs(cross(s, a, b, point)) > CLEARLY_OFF_LINE * distance(s, a, b));
  };
  let lines: Line[] = [];
  return collinearities
    .toSorted((a, b) => misfit(a) - misfit(b))
    .filter((each) => {
      const merged = withCollinearity(lines, each);
      const { points } = merged.at(-1) as Line;
      if (points.length > 3 && isBent(points)) return true;
      lines = merged;
      return false;
    });
}
