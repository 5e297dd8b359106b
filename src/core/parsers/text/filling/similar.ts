import { cornersOf, only, pairsOf, sidesOf, turnsAndFlips } from '../../../common/lists.ts';
import { distance, opening, type Sketch } from '../../../solver/figure/layout.ts';
import type { Diagram } from './diagram.ts';

type Corners = readonly number[];

/** A misfit is the mean difference of angles, in radians, plus that of the logarithms of the sides' shares. */
const MAX_MISFIT = 0.15;
/** By how much every other correspondence must fit worse. Diagrams are not to scale. */
const MARGIN = 0.08;

/** The figure's two separate polygons, vertex for vertex, if they look alike in one way only. */
export function similarPair({ drawing, sketch }: Diagram): [Corners, Corners] | undefined {
  const polygons: Corners[] = [...drawing.triangles, ...drawing.polygons()];
  const pair = polygons.length === 2 ? only(pairsOf(polygons)) : undefined;
  if (!sketch || !pair || pair[0].length !== pair[1].length) return undefined;
  const [first, second] = pair;
  const [best, next] = turnsAndFlips(second)
    .map((corners) => ({ corners, misfit: misfitOf(sketch, first, corners) }))
    .sort((a, b) => a.misfit - b.misfit);
  return best && next && best.misfit < MAX_MISFIT && next.misfit > best.misfit + MARGIN
    ? [first, best.corners]
    : undefined;
}

function misfitOf(sketch: Sketch, first: Corners, second: Corners): number {
  const [ours, theirs] = [first, second].map((corners) => {
    const sides = sidesOf(corners).map((side) => distance(sketch, ...side));
    const perimeter = sides.reduce((sum, side) => sum + side);
    const angles = cornersOf(corners).map((corner) => (opening(sketch, ...corner) * Math.PI) / 180);
    return [...angles, ...sides.map((side) => Math.log(side / perimeter))];
  }) as [number[], number[]];
  return ours.reduce((sum, value, index) => sum + Math.abs(value - (theirs[index] as number)), 0) / first.length;
}
