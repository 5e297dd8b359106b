import { cornersOf, leastBy, only, pairsOf, sidesOf, turnsAndFlips } from '../../../common/lists.ts';
import { bearing, DEGREE, type Position } from '../../../geometry/plane.ts';
import { type Call, isCall, type Term } from '../../../language/term.ts';
import type { Keypoint } from '../../../problem/formalization.ts';
import { distance, opening, type Sketch } from '../../../solver/figure/layout.ts';
import type { Diagram } from './diagram.ts';
import type { Corners } from './lookalikes.ts';

/** A misfit is the mean difference of angles, in radians, plus that of the logarithms of the sides' shares. */
const MAX_MISFIT = 0.15;
/** Every other correspondence must fit worse by this much, since diagrams are not to scale. */
const MARGIN = 0.08;

/** The figure's only two polygons with as many corners, vertex for vertex, if marks or looks match them in one way only. */
export function similarPair({ drawing, sketch, figure, terms }: Diagram): [Corners, Corners] | undefined {
  const polygons: Corners[] = [...drawing.triangles, ...drawing.polygons()];
  const pair = only(pairsOf(polygons).filter(([a, b]) => a.length === b.length));
  if (!sketch || !pair) return undefined;
  const [first, second] = pair;
  const marked = terms
    .flatMap((term) => equalAngles(term).map((ends) => ends.map((name) => figure.names.indexOf(name))))
    .filter((ends) => [first, second].every((corners) => ends.some((end) => corners.includes(end))));
  const marksMet = (corners: Corners): number =>
    marked.filter((ends) => first.some((corner, at) => ends.includes(corner) && ends.includes(corners[at] as number)))
      .length;
  const orders = turnsAndFlips(second);
  const met = orders.map(marksMet);
  const most = Math.max(...met);
  const byMarks = only(orders.filter((_, index) => met[index] === most));
  if (byMarks && most > 1) return [first, byMarks];
  const [best, next] = orders
    .map((corners) => ({ corners, misfit: misfitOf(sketch, first, corners) }))
    .sort((a, b) => a.misfit - b.misfit);
  return best && next && best.misfit < MAX_MISFIT && next.misfit > best.misfit + MARGIN
    ? [first, best.corners]
    : undefined;
}

/** The two vertices, if the literal says that two angles are equal. */
function equalAngles({ name, args }: Call): string[][] {
  const vertices = args.flatMap((side) =>
    isCall(side, 'MeasureOf') && isCall(side.args[0], 'Angle') ? (side.args[0].args[1]?.name ?? []) : [],
  );
  return name === 'Equals' && vertices.length === 2 ? [vertices] : [];
}

function misfitOf(sketch: Sketch, first: Corners, second: Corners): number {
  const [ours, theirs] = [first, second].map((corners) => {
    const sides = sidesOf(corners).map((side) => distance(sketch, ...side));
    const perimeter = sides.reduce((sum, side) => sum + side);
    const angles = cornersOf(corners).map((corner) => opening(sketch, ...corner) * DEGREE);
    return [...angles, ...sides.map((side) => Math.log(side / perimeter))];
  }) as [number[], number[]];
  return ours.reduce((sum, value, index) => sum + Math.abs(value - (theirs[index] as number)), 0) / first.length;
}

/** The second polygon's corners in an order in which it looks most like the first. */
export function bestOrder(sketch: Sketch, first: Corners, second: Corners): Corners {
  return leastBy(turnsAndFlips(second), (corners) => misfitOf(sketch, first, corners)) ?? second;
}

/** The second polygon with its corners in the order that corresponds to the first. In a tie, the least rotated wins. */
export function inCorrespondence(first: Call, second: Call, points: readonly Keypoint[]): Call | undefined {
  const sketch = Float64Array.from(points.flatMap(({ x, y }) => [x, y]));
  const [ours, theirs] = [first, second].map(({ args }) =>
    args.map((corner) => points.findIndex(({ name }) => name === corner.name)),
  ) as [number[], number[]];
  if (ours.length !== theirs.length) return undefined;
  const heading = ([a = 0, b = 0]: Corners): number => bearing(points[a] as Position, points[b] as Position);
  const order = leastBy(
    turnsAndFlips(theirs),
    (corners) => misfitOf(sketch, ours, corners) + (MARGIN * (1 - Math.cos(heading(ours) - heading(corners)))) / 2,
  ) as number[];
  return { ...second, args: order.map((corner) => second.args[theirs.indexOf(corner)] as Term) };
}
