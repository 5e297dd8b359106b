import type { View } from '../../chat/chat.ts';
import { type Box, boundsOf, cornersOfBox, heightOf, padded, widthOf } from '../../geometry/boxes.ts';
import { distance, type Position } from '../../geometry/plane.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import type { Reading } from '../../vision/reading.ts';

/** The longer side of what is sent, in pixels. Vision models cut a picture into patches of about 30 pixels. */
const SIDE = { least: 900, most: 1400 };
/** Beyond this, enlarging only costs tokens. */
export const MOST_SCALE = 6;
/** As a share of the longer side. Added names need the room. */
const MARGIN = 0.06;
/** In pixels: how far a keypoint may be from the detected point that has its name, where the lettering is small. */
const NEAR = 12;

/** `content` is the part of the image that is not blank. Those of the `named` points that it does not print are added. */
export function viewOf(content: Box, named: readonly Keypoint[], reading: Reading | undefined): View {
  const size = Math.max(widthOf(content), heightOf(content));
  // A keypoint far outside the picture would make the figure tiny.
  const reach = padded(content, size / 4);
  const points = named.filter(({ x, y }) => x >= reach.left && x <= reach.right && y >= reach.top && y <= reach.bottom);
  const { left, top, right, bottom } = padded(boundsOf([...cornersOfBox(content), ...points]), MARGIN * size);
  const frame = { left: Math.floor(left), top: Math.floor(top), right: Math.ceil(right), bottom: Math.ceil(bottom) };
  const side = Math.max(widthOf(frame), heightOf(frame));
  const near = Math.max(NEAR, reading?.page?.em ?? 0);
  const isPrinted = (point: Keypoint): boolean =>
    reading?.points.some((seen) => seen.printed?.name === point.name && distance(seen, point) <= near) ?? false;
  return {
    frame,
    scale: Math.min(Math.min(Math.max(side, SIDE.least), SIDE.most) / side, MOST_SCALE),
    added: points.filter((point) => !isPrinted(point)),
    others: points.filter(isPrinted).map(({ x, y }) => ({ x, y })),
    texts: reading?.texts.map(({ box }) => box) ?? [],
  };
}

export function sizeOf({ frame, scale }: View): { width: number; height: number } {
  return { width: Math.ceil(scale * widthOf(frame)), height: Math.ceil(scale * heightOf(frame)) };
}

/** From the image's pixels to those of the picture that is sent. Without a picture they are the same. */
export function intoView(view: View | undefined, { x, y }: Position): Position {
  return view ? { x: (x - view.frame.left) * view.scale, y: (y - view.frame.top) * view.scale } : { x, y };
}

export function outOfView(view: View | undefined, { x, y }: Position): Position {
  return view ? { x: x / view.scale + view.frame.left, y: y / view.scale + view.frame.top } : { x, y };
}

export function describePlace(view: View | undefined, place: Position): string {
  const { x, y } = intoView(view, place);
  return `(${Math.round(x)}, ${Math.round(y)})`;
}
