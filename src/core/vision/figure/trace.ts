import { bearing, distance, distanceTo, nearest, polar } from '../../geometry/plane.ts';
import { type Heatmap, heatAt } from '../heatmap.ts';
import type { Observation } from '../observe.ts';
import type { Raster } from '../picture.ts';
import type { ReadPoint } from '../reading.ts';
import { curvesIn } from './curves.ts';
import { findLines } from './lines.ts';
import { AT_CENTRE, candidatePoints, ON_CIRCLE, settlePoints, withoutArrows } from './points.ts';
import { isInkedAt, meetingPlace, refineLine, refineRing } from './refine.ts';
import { type FoundRing, findRings } from './rings.ts';
import { spanOf, type TracedCircle, type TracedFigure } from './traced.ts';

/** In cells of the maps. */
const INK_REACH = 2;
/** In cells too. The map of an arc fades this far before the point that it ends at. */
const ARC_FADES = 4;
const DRAWN_HEAT = 0.25;

/** The figure that the maps show, placed to a fraction of a pixel by the picture's own ink. Its points have no names yet. */
export function traceFigure(seen: Observation): TracedFigure {
  const { cell } = seen.points;
  const candidates = withoutArrows(candidatePoints(seen.points), seen);
  const straight = findLines(seen.lines, candidates);
  const curves = curvesIn(seen, straight);
  const rings = findRings(curves, candidates).map((ring) => ({
    ...ring,
    ...refineRing(seen.picture, ring, INK_REACH * cell),
  }));
  const points = settlePoints(candidates, straight, rings, seen);
  const lines = findLines(seen.lines, points);
  const strokes = lines.map((line) => refineLine(seen.picture, spanOf(line), INK_REACH * cell));
  const circles = rings.map((ring) => circleOf(ring, points, curves, seen.picture));
  for (const point of points) {
    const through = [
      ...strokes.filter((_, index) => lines[index]?.points.includes(point)),
      ...rings.filter((_, index) => circles[index]?.points.includes(point)),
    ];
    const place = meetingPlace(point, through);
    if (distance(place, point) < 2 * INK_REACH * cell) Object.assign(point, place);
  }
  return { points, lines, circles };
}

/** A centre that is not drawn is added to `points`, since literals name a circle by it. */
function circleOf(ring: FoundRing, points: ReadPoint[], heatmap: Heatmap, picture: Raster): TracedCircle {
  const isDrawnAt = (angle: number): boolean =>
    heatAt(heatmap, polar(ring.center, ring.radius, angle)) > DRAWN_HEAT ||
    isInkedAt(picture, ring, angle, INK_REACH * heatmap.cell);
  // An arc that ends along its tangent is lost in that line for longer.
  const slacks = [0, (ARC_FADES * heatmap.cell) / ring.radius, Math.sqrt((2 * ARC_FADES * heatmap.cell) / ring.radius)];
  const rim = points.filter(
    (point) =>
      distanceTo(ring, point) < ON_CIRCLE * heatmap.cell &&
      slacks.flatMap((slack) => [-slack, slack]).some((turn) => isDrawnAt(bearing(ring.center, point) + turn)),
  );
  let center = nearest(points, (point) => distance(point, ring.center), AT_CENTRE * heatmap.cell);
  if (!center) {
    center = { name: '', ...ring.center, confidence: ring.confidence, implied: true };
    points.push(center);
  }
  rim.sort((a, b) => bearing(ring.center, a) - bearing(ring.center, b));
  return { ...ring, center, points: rim, isDrawnAt };
}
