import type { Position, Ring, Segment } from '../../geometry/plane.ts';
import { polar } from '../../geometry/plane.ts';

function mean(points: readonly Position[]): Position {
  const sum = (axis: 'x' | 'y'): number => points.reduce((total, point) => total + point[axis], 0);
  return { x: sum('x') / points.length, y: sum('y') / points.length };
}

function moments(points: readonly Position[]): (ofX: number, ofY: number) => number {
  const centre = mean(points);
  return (ofX, ofY) => points.reduce((sum, { x, y }) => sum + (x - centre.x) ** ofX * (y - centre.y) ** ofY, 0);
}

/** By total least squares. The segment is one pixel long; only its line matters. */
export function fitLine(points: readonly Position[]): Segment {
  const [from, moment] = [mean(points), moments(points)];
  const angle = Math.atan2(2 * moment(1, 1), moment(2, 0) - moment(0, 2)) / 2;
  return { from, to: polar(from, 1, angle) };
}

/** Kåsa's algebraic fit. Collinear points give a radius that is not finite, or huge. */
export function fitRing(points: readonly Position[]): Ring {
  const [centre, moment] = [mean(points), moments(points)];
  const [xx, xy, yy] = [moment(2, 0), moment(1, 1), moment(0, 2)];
  const [pullX, pullY] = [(moment(3, 0) + moment(1, 2)) / 2, (moment(0, 3) + moment(2, 1)) / 2];
  const determinant = xx * yy - xy * xy;
  const [dx, dy] = [(pullX * yy - pullY * xy) / determinant, (pullY * xx - pullX * xy) / determinant];
  return {
    center: { x: centre.x + dx, y: centre.y + dy },
    radius: Math.sqrt(dx * dx + dy * dy + (xx + yy) / points.length),
  };
}
