import type { Position } from './plane.ts';

/** An upright rectangle, in an image's pixels. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The smallest box around the points. */
export function boundsOf(points: readonly Position[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export function cornersOfBox({ left, top, right, bottom }: Box): Position[] {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** The box that reaches so far to each side of a point. */
export function boxAround({ x, y }: Position, across: number, down = across): Box {
  return { left: x - across, top: y - down, right: x + across, bottom: y + down };
}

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
