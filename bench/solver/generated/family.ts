import { angle, area, DEGREE, length, type Point, sides } from './plane.ts';
import type { Scene } from './scene.ts';

/** Figures of one kind. Nothing here uses the solver's code. */
export interface Family extends Omit<Scene, 'points'> {
  /** The measures that fix a figure, each with its range. One that begins with `?` is never given. */
  measures: Record<string, [low: number, high: number]>;
  /** From the values of the measures, in their order. */
  place(...values: number[]): Record<string, Point>;
  /** The goals to choose from. */
  wants: string;
}

export const O: Point = [0, 0];

const POLYGONS = ['Triangle', 'Quadrilateral', 'Pentagon', 'Hexagon'];

/**
 * The term for a measure, and its value in a figure. Measures are written `AB`, `<ABC`, `reflex ABC`, `arc AB`,
 * `arc ABC`, `major AB`, `arclength AB`, `sector AB`, `area ABC`, `perimeter ABC` or `radius O`. Arcs are of the first circle.
 */
export function measureOf(
  measure: string,
  { circles = '' }: Pick<Family, 'circles'>,
  points: Record<string, Point>,
): { term: string; value: number } {
  const [, kind = '', names = ''] = /^(<|[a-z]+ )?(.*)$/.exec(measure) ?? [];
  const at = (name = ''): Point => points[name] as Point;
  const corners = [...names].map(at);
  const [a, b, c] = corners as [Point, Point, Point];
  const listed = [...names].join();
  const shape = `${POLYGONS[names.length - 3]}(${listed})`;
  const [centre, first] = circles;
  const arc = (): number => (c ? 360 - 2 * angle(a, b, c) : angle(a, at(centre), b));
  const radius = (): number => length(at(centre), at(first));
  const forms: Record<string, () => [string, number]> = {
    '': () => [`LengthOf(Line(${listed}))`, length(a, b)],
    '<': () => [`MeasureOf(Angle(${listed}))`, angle(a, b, c)],
    reflex: () => [`MeasureOf(Reflex(Angle(${listed})))`, 360 - angle(a, b, c)],
    arc: () => [`MeasureOf(Arc(${listed}))`, arc()],
    major: () => [`MeasureOf(Major(Arc(${listed})))`, 360 - arc()],
    arclength: () => [`LengthOf(Arc(${listed}))`, arc() * DEGREE * radius()],
    sector: () => [`AreaOf(Sector(${centre},${listed}))`, (arc() * DEGREE * radius() ** 2) / 2],
    area: () => [`AreaOf(${shape})`, area(corners)],
    perimeter: () => [`PerimeterOf(${shape})`, sides(corners).reduce((sum, side) => sum + length(...side), 0)],
    radius: () => [
      `RadiusOf(Circle(${names}))`,
      length(a, at(circles.split(' ').find((word) => word[0] === names)?.[1])),
    ],
  };
  const [term, value] = (forms[kind.trim()] as () => [string, number])();
  return { term, value };
}
