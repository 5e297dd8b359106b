import type { Position } from '../../geometry/plane.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import { xOf, yOf } from '../figure/layout.ts';
import type { FigureToScale } from '../verdict.ts';
import type { System } from './system.ts';

/** In pixels, for a problem that has no keypoints to lay the figure on. */
const USUAL_SIZE = 400;

/**
 * The figure turned, scaled and moved to lie as near to the keypoints as it can. One that is shown `beside` another
 * takes that one's pixels for a unit of length, or two figures that differ only in size would look the same.
 */
export function toScale(system: System, x: Float64Array, keypoints: readonly Keypoint[], beside = x): FigureToScale {
  const { unknowns, goal } = system;
  const { figure: f } = unknowns;
  const { from, to, turn, zoom: ownZoom } = placement(system, x, keypoints);
  const zoom =
    beside === x
      ? ownZoom
      : (placement(system, beside, keypoints).zoom * unknowns.scale.at(x)) / unknowns.scale.at(beside);
  const [cos, sin] = [zoom * Math.cos(turn), zoom * Math.sin(turn)];
  const rounded = (pixels: number): number => Math.round(pixels * 100) / 100;
  return {
    points: f.points.map((point) => {
      const [dx, dy] = [xOf(x, point) - from.x, yOf(x, point) - from.y];
      return {
        name: f.names[point] as string,
        x: rounded(to.x + cos * dx - sin * dy),
        y: rounded(to.y + sin * dx + cos * dy),
      };
    }),
    circles: f.circles.map(({ centre }, circle) => ({
      center: f.names[centre] as string,
      radius: rounded(unknowns.radius(circle).at(x) * zoom),
    })),
    value: goal ? Number(goal.at(x).toPrecision(9)) : null,
  };
}

/** Takes the figure's middle, `from`, to that of the keypoints. */
function placement(
  { unknowns: { figure: f } }: System,
  x: Float64Array,
  keypoints: readonly Keypoint[],
): { from: Position; to: Position; turn: number; zoom: number } {
  const known = f.points.flatMap((point) => {
    const drawn = keypoints.find(({ name, x, y }) => name === f.names[point] && Number.isFinite(x + y));
    return drawn ? { point, drawn } : [];
  });
  const upright = f.points.map((point) => ({ point, drawn: { x: xOf(x, point), y: yOf(x, point) } }));
  const pairs = known.length > 1 ? known : fitted(upright);
  const mean = (of: (pair: (typeof pairs)[number]) => number): number =>
    pairs.reduce((sum, pair) => sum + of(pair), 0) / pairs.length;
  const [x0, y0] = [mean(({ point }) => xOf(x, point)), mean(({ point }) => yOf(x, point))];
  const [u0, v0] = [mean(({ drawn }) => drawn.x), mean(({ drawn }) => drawn.y)];
  const spread = mean(({ point }) => (xOf(x, point) - x0) ** 2 + (yOf(x, point) - y0) ** 2) || 1;
  const cos =
    mean(({ point, drawn }) => (xOf(x, point) - x0) * (drawn.x - u0) + (yOf(x, point) - y0) * (drawn.y - v0)) / spread;
  const sin =
    mean(({ point, drawn }) => (xOf(x, point) - x0) * (drawn.y - v0) - (yOf(x, point) - y0) * (drawn.x - u0)) / spread;
  return {
    from: { x: x0, y: y0 },
    to: { x: u0, y: v0 },
    turn: Math.atan2(sin, cos),
    zoom: Math.hypot(cos, sin) || USUAL_SIZE / 2,
  };
}

function fitted(pairs: { point: number; drawn: Position }[]): typeof pairs {
  const [xs, ys] = [pairs.map(({ drawn }) => drawn.x), pairs.map(({ drawn }) => drawn.y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const zoom = USUAL_SIZE / (Math.max(Math.max(...xs) - left, Math.max(...ys) - top) || 1);
  return pairs.map(({ point, drawn }) => ({
    point,
    drawn: { x: 40 + zoom * (drawn.x - left), y: 40 + zoom * (drawn.y - top) },
  }));
}
