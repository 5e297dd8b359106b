import { leastBy } from '../common/lists.ts';
import { bearing, distance, type Position, polar } from '../geometry/plane.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { namesInUse, type ParsedInput } from './reading/entries.ts';
import type { FigureToScale, SolverInput } from './verdict.ts';

// The searches take random steps along the axes. If every drawing is first put in one pose, they take the same steps
// however it was turned, mirrored or zoomed.

/** How far the outermost keypoint is from the middle in that pose. */
const REACH = 1000;
/** Coordinates are rounded to so many places there, which removes the noise of turning them. */
const PLACES = 6;

export interface Posed {
  input: SolverInput;
  /** A figure in the pixels of the given keypoints. */
  asGiven(figure: FigureToScale): FigureToScale;
}

/** The outermost keypoint lies on the x axis, and the one furthest from that axis on its positive side. */
export function inStandardPose(input: SolverInput, entries: readonly ParsedInput[]): Posed {
  const named = namesInUse(input, entries);
  const placed = input.points
    .filter(({ name, x, y }) => named.has(name) && Number.isFinite(x + y))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const mean = (axis: 'x' | 'y'): number => placed.reduce((sum, point) => sum + point[axis], 0) / placed.length;
  const middle = { x: mean('x'), y: mean('y') };
  const zoom = REACH / placed.reduce((most, point) => Math.max(most, distance(middle, point)), 0);
  if (!Number.isFinite(zoom) || zoom === 0) return { input, asGiven: (figure) => figure };
  const furthest = (by: (point: Keypoint) => number): Keypoint =>
    leastBy(placed, (point) => -Math.round(by(point))) as Keypoint;
  const turn = bearing(
    middle,
    furthest((point) => zoom * distance(middle, point)),
  );
  const origin = { x: 0, y: 0 };
  const posed = (point: Position, way: number): Position =>
    polar(origin, zoom * distance(middle, point), way * (bearing(middle, point) - turn));
  // A literal that tells left from right forbids mirroring.
  const mayMirror = entries.every(({ term }) => term.name !== 'Counterclockwise');
  const way =
    mayMirror &&
    posed(
      furthest((point) => Math.abs(posed(point, 1).y)),
      1,
    ).y < 0
      ? -1
      : 1;
  return {
    input: { ...input, points: input.points.map((point) => moved(point, posed(point, way), PLACES)) },
    asGiven: ({ points, circles, value }) => ({
      points: points.map((point) =>
        moved(point, polar(middle, distance(origin, point) / zoom, way * bearing(origin, point) + turn), 2),
      ),
      circles: circles.map(({ center, radius }) => ({ center, radius: rounded(radius / zoom, 2) })),
      value,
    }),
  };
}

const rounded = (value: number, places: number): number => Math.round(value * 10 ** places) / 10 ** places + 0;
const moved = ({ name }: Keypoint, { x, y }: Position, places: number): Keypoint => ({
  name,
  x: rounded(x, places),
  y: rounded(y, places),
});
