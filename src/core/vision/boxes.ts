import type { Position } from '../geometry/plane.ts';
import type { Box } from './reading.ts';

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);

export function centreOf({ left, top, right, bottom }: Box): Position {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** Zero inside the box. */
export function distanceToBox(box: Box, { x, y }: Position): number {
  return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
}

/** How far the box extends from its centre in the direction `angle`. */
export function reachOf(box: Box, angle: number): number {
  return (Math.abs(Math.cos(angle)) * widthOf(box) + Math.abs(Math.sin(angle)) * heightOf(box)) / 2;
}

/** The share of the smaller box that the other covers. */
export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  if (across <= 0 || down <= 0) return 0;
  return (across * down) / Math.min(areaOf(a), areaOf(b));
}

export function padded({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}
