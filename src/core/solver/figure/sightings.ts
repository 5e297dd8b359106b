import { leastBy, pairsOf } from '../lists.ts';
import type { Drawing } from './drawing.ts';
import type { Circle, Collinearity } from './incidence.ts';
import { cross, distance, opening, type Sketch } from './layout.ts';

// Lengths are in units of the keypoints' spread.
const OFF_LINE = 0.045;
const MIN_GAP = 0.08;
const STRAIGHT = 174;
const OFF_CIRCLE = 0.04;

export function looksBetween(s: Sketch, a: number, point: number, b: number): boolean {
  return (
    Math.abs(cross(s, a, b, point)) < OFF_LINE * distance(s, a, b) &&
    opening(s, a, point, b) > STRAIGHT &&
    Math.min(distance(s, a, point), distance(s, point, b)) > MIN_GAP
  );
}

/** Points that the diagram puts on a drawn segment, or between two that continue each other, though no literal does. */
export function sightedCollinearities(drawing: Drawing, s: Sketch): Collinearity[] {
  const { figure: f } = drawing;
  return f.points.flatMap((point) =>
    pairsOf(f.points)
      .filter(([a, b]) => drawing.joins(a, b) || (drawing.joins(a, point) && drawing.joins(point, b)))
      .filter(([a, b]) => !f.isOn(point, a, b) && looksBetween(s, a, point, b))
      .map(([a, b]): Collinearity => ({ points: [a, point, b], isOrdered: true, source: undefined })),
  );
}

/** The circles, with the points that only the diagram puts on them. */
export function withSightedPoints({ figure: f }: Drawing, s: Sketch): Circle[] {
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
      if (distance(s, point, nearest) > MIN_GAP && !isThirdOnLine && !isAlongTangent) points.push(point);
    }
    return { ...circle, points: points.sort((a, b) => a - b) };
  });
}
