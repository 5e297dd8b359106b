import type { Position, Ring, Segment } from '../../geometry/plane.ts';
import type { Rated, ReadPoint } from '../reading.ts';

export interface TracedLine extends Rated {
  /** In order from one end to the other. */
  points: ReadPoint[];
}

export interface TracedCircle extends Ring, Rated {
  center: ReadPoint;
  /** Clockwise. */
  points: ReadPoint[];
  /** Whether there is ink at this bearing from the centre. */
  isDrawnAt(angle: number): boolean;
}

/** The figure: its points, the longest straight lines through them, and its circles. */
export interface TracedFigure {
  points: ReadPoint[];
  lines: TracedLine[];
  circles: TracedCircle[];
}

export function spanOf<Point extends Position>({ points }: { points: Point[] }): Segment & { from: Point; to: Point } {
  return { from: points[0] as Point, to: points.at(-1) as Point };
}

/** Where a line stops with nothing else there, as at the tip of a ray. */
export function isLooseEnd({ lines, circles }: TracedFigure, point: ReadPoint): boolean {
  const [only, ...others] = lines.filter((line) => line.points.includes(point));
  const isOnCircle = circles.some((circle) => circle.center === point || circle.points.includes(point));
  return only !== undefined && others.length === 0 && !isOnCircle && Object.values(spanOf(only)).includes(point);
}
