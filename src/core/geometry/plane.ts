export interface Position {
  x: number;
  y: number;
}

export interface Segment {
  from: Position;
  to: Position;
}

export interface Ring {
  center: Position;
  radius: number;
}

/** One degree, in radians. */
export const DEGREE = Math.PI / 180;

export function distance(a: Position, b: Position): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Radians, growing clockwise on an image. */
export function bearing(from: Position, to: Position): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** From one bearing clockwise to another, in [0, 2π). */
export function sweep(from: number, to: number): number {
  const turn = 2 * Math.PI;
  return (((to - from) % turn) + turn) % turn;
}

/** In degrees, from 0 to 180. */
export function angleAt(a: Position, vertex: Position, b: Position): number {
  return 180 - Math.abs(180 - sweep(bearing(vertex, a), bearing(vertex, b)) / DEGREE);
}

export function polar(origin: Position, away: number, angle: number): Position {
  return { x: origin.x + away * Math.cos(angle), y: origin.y + away * Math.sin(angle) };
}

export function along({ from, to }: Segment, share: number): Position {
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** Where the foot of the perpendicular falls: 0 at the segment's start, 1 at its end. */
export function shareAlong({ from, to }: Segment, point: Position): number {
  const squared = distance(from, to) ** 2;
  return squared === 0 ? 0 : ((point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)) / squared;
}

/** The foot of the perpendicular from the point to the segment's whole line. */
export function footOn(segment: Segment, point: Position): Position {
  return along(segment, shareAlong(segment, point));
}

export function sortedAlong<Point extends Position>(segment: Segment, points: readonly Point[]): Point[] {
  return points.toSorted((a, b) => shareAlong(segment, a) - shareAlong(segment, b));
}

/** The sine of the angle between two lines: 0 where they are parallel. */
export function sineBetween(a: Segment, b: Segment): number {
  return Math.abs(Math.sin(bearing(a.from, a.to) - bearing(b.from, b.to)));
}

export function nearestOn(curve: Segment | Ring, point: Position): Position {
  if ('from' in curve) return along(curve, Math.min(1, Math.max(0, shareAlong(curve, point))));
  return polar(curve.center, curve.radius, bearing(curve.center, point));
}

export function distanceTo(curve: Segment | Ring, point: Position): number {
  return distance(nearestOn(curve, point), point);
}

/** Segments count as whole lines. Lines that are nearly parallel do not cross. */
export function crossings(a: Segment | Ring, b: Segment | Ring): Position[] {
  if ('from' in a) return 'from' in b ? crossLines(a, b) : crossLineAndRing(a, b);
  return 'from' in b ? crossLineAndRing(b, a) : crossRings(a, b);
}

function crossLines(a: Segment, b: Segment): Position[] {
  const [dx, dy] = [b.to.x - b.from.x, b.to.y - b.from.y];
  const cross = (a.to.x - a.from.x) * dy - (a.to.y - a.from.y) * dx;
  if (Math.abs(cross) <= 0.05 * distance(a.from, a.to) * distance(b.from, b.to)) return [];
  return [along(a, ((b.from.x - a.from.x) * dy - (b.from.y - a.from.y) * dx) / cross)];
}

function crossLineAndRing(line: Segment, { center, radius }: Ring): Position[] {
  const foot = shareAlong(line, center);
  const halfChord = Math.sqrt(radius ** 2 - distance(along(line, foot), center) ** 2) / distance(line.from, line.to);
  return Number.isFinite(halfChord) ? [along(line, foot - halfChord), along(line, foot + halfChord)] : [];
}

function crossRings(a: Ring, b: Ring): Position[] {
  const apart = distance(a.center, b.center);
  if (apart === 0) return [];
  const foot = along({ from: a.center, to: b.center }, (a.radius ** 2 - b.radius ** 2 + apart ** 2) / (2 * apart ** 2));
  const across = { x: foot.x - (b.center.y - a.center.y), y: foot.y + (b.center.x - a.center.x) };
  return crossLineAndRing({ from: foot, to: across }, a);
}

export function nearest<Item>(
  items: Iterable<Item>,
  distanceOf: (item: Item) => number,
  within: number,
): Item | undefined {
  let best: Item | undefined;
  let least = within;
  for (const item of items) {
    const away = distanceOf(item);
    if (away <= least && (best === undefined || away < least)) [best, least] = [item, away];
  }
  return best;
}

/** The length of the diagonal of the smallest upright box around the points. */
export function diagonal(points: readonly Position[]): number {
  const extent = (axis: 'x' | 'y'): number => {
    const values = points.map((point) => point[axis]);
    return points.length === 0 ? 0 : Math.max(...values) - Math.min(...values);
  };
  return Math.hypot(extent('x'), extent('y'));
}
