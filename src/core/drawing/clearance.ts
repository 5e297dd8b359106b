import type { Box } from '../geometry/boxes.ts';
import type { Position, Segment } from '../geometry/plane.ts';

// These run some ten thousand times for a picture, so they make no objects and avoid the slow Math.hypot.

/** Smaller products of coordinates are rounding errors. */
const ON_PATH = 1e-6;

/** The distance from the box to the nearest of the segments, or `most` if none is nearer. */
export function clearance(box: Box, segments: readonly Segment[], most: number): number {
  const { left, top, right, bottom } = box;
  let least = most;
  for (const segment of segments) {
    const { from, to } = segment;
    const isFar =
      Math.min(from.x, to.x) > right + least ||
      Math.max(from.x, to.x) < left - least ||
      Math.min(from.y, to.y) > bottom + least ||
      Math.max(from.y, to.y) < top - least;
    if (isFar) continue;
    if (cuts(segment, box)) return 0;
    const squared = Math.min(
      squaredToBox(box, from),
      squaredToBox(box, to),
      squaredToSegment(segment, left, top),
      squaredToSegment(segment, right, top),
      squaredToSegment(segment, left, bottom),
      squaredToSegment(segment, right, bottom),
    );
    least = Math.min(least, Math.sqrt(squared));
  }
  return least;
}

export function gapBetween(a: Box, b: Box): number {
  const across = Math.max(a.left - b.right, b.left - a.right, 0);
  const down = Math.max(a.top - b.bottom, b.top - a.bottom, 0);
  return Math.sqrt(across * across + down * down);
}

export function segmentsNear(segments: readonly Segment[], { x, y }: Position, reach: number): Segment[] {
  return segments.filter((segment) => squaredToSegment(segment, x, y) < reach * reach);
}

/** How many of the segments the path passes through. */
export function crossingCount(path: Segment, segments: readonly Segment[]): number {
  // A path through the joint of two pieces passes through one of them.
  const isCrossed = (segment: Segment): boolean =>
    sideOf(path, segment.from.x, segment.from.y) > ON_PATH !== sideOf(path, segment.to.x, segment.to.y) > ON_PATH &&
    sideOf(segment, path.from.x, path.from.y) * sideOf(segment, path.to.x, path.to.y) < -ON_PATH;
  return segments.reduce((count, segment) => count + Number(isCrossed(segment)), 0);
}

function sideOf({ from, to }: Segment, x: number, y: number): number {
  return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

function cuts(segment: Segment, { left, top, right, bottom }: Box): boolean {
  const { from, to } = segment;
  if (Math.min(from.x, to.x) > right || Math.max(from.x, to.x) < left) return false;
  if (Math.min(from.y, to.y) > bottom || Math.max(from.y, to.y) < top) return false;
  return (
    sideOf(segment, left, top) * sideOf(segment, right, bottom) <= 0 ||
    sideOf(segment, right, top) * sideOf(segment, left, bottom) <= 0
  );
}

function squaredToBox({ left, top, right, bottom }: Box, { x, y }: Position): number {
  return Math.max(left - x, 0, x - right) ** 2 + Math.max(top - y, 0, y - bottom) ** 2;
}

function squaredToSegment({ from, to }: Segment, x: number, y: number): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const share = Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1)));
  return (from.x + share * dx - x) ** 2 + (from.y + share * dy - y) ** 2;
}
