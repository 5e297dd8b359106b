import {
  along,
  bearing,
  distance,
  footOn,
  type Position,
  polar,
  type Ring,
  type Segment,
} from '../../geometry/plane.ts';
import { darknessAt, type Raster } from '../picture.ts';
import { fitLine, fitRing } from './fit.ts';

const SAMPLES = 32;
const ACROSS = 17;
const SHARES_ACROSS = Array.from({ length: ACROSS }, (_, index) => (2 * index) / (ACROSS - 1) - 1);
const LEAST_CONTRAST = 0.12;
/** In multiples of the reach: where a stroke is looked for, along a ring and across it. */
const STEPS_ALONG = [0, -0.7, 0.7, -1.5, 1.5, -2.4, 2.4, -3.4, 3.4, -4.5, 4.5];
const STEPS_ACROSS = [-0.2, 0, 0.2];
/** The weight of the detector's own position, where each stroke has 1. It decides only where strokes leave a choice. */
const OWN_WEIGHT = 0.03;
/** This share of a line is left out at each end, where other strokes meet it. */
const END_SHARE = 0.05;
/** As shares of the reach: how far from the stroke the ink may be, in each round of dropping outliers. */
const OUTLIERS_FROM = [0.5, 0.2];
const LEAST_SAMPLES = SAMPLES / 3;

/** The line through the middle of the ink within `reach` of the segment. */
export function refineLine(picture: Raster, segment: Segment, reach: number): Segment {
  const normal = bearing(segment.from, segment.to) + Math.PI / 2;
  const middles = shares().flatMap(
    (share) => middleOfInk(picture, along(segment, END_SHARE + (1 - 2 * END_SHARE) * share), normal, reach) ?? [],
  );
  return robustFit(middles, fitLine, reach) ?? segment;
}

export function refineRing(picture: Raster, ring: Ring, reach: number): Ring {
  const middles = shares().flatMap((share) => {
    const angle = 2 * Math.PI * share;
    return middleOfInk(picture, polar(ring.center, ring.radius, angle), angle, reach) ?? [];
  });
  const fitted = robustFit(middles, fitRing, reach);
  return fitted && distance(fitted.center, ring.center) < 2 * reach ? fitted : ring;
}

/** Whether an unbroken stroke follows the ring for some way to both sides of the bearing, as it may beside hatching. */
export function isInkedAt(picture: Raster, { center, radius }: Ring, angle: number, reach: number): boolean {
  return STEPS_ALONG.every((step) => {
    const heading = angle + (step * reach) / radius;
    const darkness = (offset: number): number => darknessAt(picture, polar(center, radius + offset * reach, heading));
    const [inner, outer] = [darkness(-1), darkness(1)];
    return Math.max(...STEPS_ACROSS.map(darkness)) - Math.min(inner, outer) > 2 * LEAST_CONTRAST;
  });
}

/** The place nearest to all the strokes, by least squares. */
export function meetingPlace(start: Position, strokes: readonly (Segment | Ring)[]): Position {
  let [xx, xy, yy, pullX, pullY] = [OWN_WEIGHT, 0, OWN_WEIGHT, 0, 0];
  for (const stroke of strokes) {
    const { normal, gap } = offsetTo(stroke, start);
    const [nx, ny] = [Math.cos(normal), Math.sin(normal)];
    [xx, xy, yy, pullX, pullY] = [xx + nx * nx, xy + nx * ny, yy + ny * ny, pullX + nx * gap, pullY + ny * gap];
  }
  const determinant = xx * yy - xy * xy;
  return { x: start.x + (pullX * yy - pullY * xy) / determinant, y: start.y + (pullY * xx - pullX * xy) / determinant };
}

function shares(): number[] {
  return Array.from({ length: SAMPLES }, (_, index) => (index + 0.5) / SAMPLES);
}

/** Going `gap` in the direction `normal` leads onto the stroke. A segment counts as its whole line. */
function offsetTo(stroke: Segment | Ring, place: Position): { normal: number; gap: number } {
  if ('center' in stroke)
    return { normal: bearing(stroke.center, place), gap: stroke.radius - distance(stroke.center, place) };
  const normal = bearing(stroke.from, stroke.to) + Math.PI / 2;
  const foot = footOn(stroke, place);
  return { normal, gap: (foot.x - place.x) * Math.cos(normal) + (foot.y - place.y) * Math.sin(normal) };
}

function middleOfInk(picture: Raster, place: Position, normal: number, reach: number): Position | undefined {
  const offsets = SHARES_ACROSS.map((share) => reach * share);
  const [cos, sin] = [Math.cos(normal), Math.sin(normal)];
  const darkness = offsets.map((offset) =>
    darknessAt(picture, { x: place.x + offset * cos, y: place.y + offset * sin }),
  );
  // The darker end is taken as the background, since one side may be a filled shape.
  const ground = Math.max(darkness[0] as number, darkness.at(-1) as number);
  const ink = darkness.map((value) => Math.max(value - ground, 0));
  if (Math.max(...ink) < LEAST_CONTRAST) return undefined;
  const total = ink.reduce((sum, value) => sum + value, 0);
  return polar(place, ink.reduce((sum, value, index) => sum + value * (offsets[index] as number), 0) / total, normal);
}

/** Marks and letters that touch the stroke are outliers. */
function robustFit<Stroke extends Segment | Ring>(
  places: Position[],
  strokeThrough: (places: Position[]) => Stroke,
  reach: number,
): Stroke | undefined {
  let kept = places;
  for (const share of OUTLIERS_FROM) {
    if (kept.length < LEAST_SAMPLES) return undefined;
    const stroke = strokeThrough(kept);
    kept = places.filter((place) => Math.abs(offsetTo(stroke, place).gap) < share * reach);
  }
  return kept.length < LEAST_SAMPLES ? undefined : strokeThrough(kept);
}
