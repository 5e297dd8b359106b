import { type Box, boxAround, distanceToBox } from '../../src/core/geometry/boxes.ts';
import { distanceTo, type Position, type Ring, type Segment } from '../../src/core/geometry/plane.ts';
import { inkOf } from '../../src/core/vision/ink.ts';
import type { Page } from '../../src/core/vision/reading.ts';
import type { DetectedSymbol } from '../../src/core/vision/symbols.ts';

export const EM = 20;
const [WIDTH, HEIGHT] = [320, 200];

export function markAt(family: DetectedSymbol['family'], place: Position, confidence = 1): DetectedSymbol {
  return { family, box: boxAround(place, 6), confidence, variants: family === 'perpendicular' ? [] : [1, 0, 0, 0] };
}

/** A made-up page: the strokes, and a blot in each text's box and each mark's. */
export function pageWith(
  strokes: readonly (Segment | Ring)[],
  texts: readonly Box[],
  marks: DetectedSymbol[] = [],
): Page {
  const boxes = [...texts, ...marks.map(({ box }) => box)];
  const rgb = new Uint8Array(3 * WIDTH * HEIGHT).fill(255);
  for (let at = 0; at < WIDTH * HEIGHT; at += 2) {
    const place = { x: at % WIDTH, y: Math.floor(at / WIDTH) };
    if (
      strokes.some((stroke) => distanceTo(stroke, place) <= 1) ||
      boxes.some((box) => distanceToBox(box, place) === 0)
    )
      rgb.fill(0, 3 * at, 3 * at + 3);
  }
  return { em: EM, marks, ink: inkOf({ width: WIDTH, height: HEIGHT, rgb }, EM) };
}
