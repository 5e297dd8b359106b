import { type Box, heightOf, widthOf } from '../geometry/boxes.ts';
import type { Position } from '../geometry/plane.ts';

/** Opaque, three bytes a pixel. */
export interface Raster {
  width: number;
  height: number;
  rgb: Uint8Array;
  /** The colour beyond its edges; white if not given. */
  paper?: number[];
}

/** Channels, each row by row. */
export interface Planes {
  width: number;
  height: number;
  values: Float32Array;
}

interface Tap {
  index: number;
  weight: number;
}

/** The box resampled to a new size, as darkness from 0 to 1. Outside the picture there is paper. */
export function darknessIn(picture: Raster, box: Box, width: number, height: number): Planes {
  const columns = filters(box.left, widthOf(box) / width, width, picture.width);
  const rows = filters(box.top, heightOf(box) / height, height, picture.height);
  const values = new Float32Array(3 * width * height);
  const row = new Float32Array(3 * picture.width);
  const [first, last] = [Math.max(Math.floor(box.left) - 1, 0), Math.min(Math.ceil(box.right) + 1, picture.width - 1)];
  const { rgb, paper = [255, 255, 255] } = picture;
  const [red = 255, green = 255, blue = 255] = paper;
  const plane = width * height;
  // These loops run for every pixel of every diagram, so they are written out.
  for (let y = 0; y < height; y++) {
    row.fill(0, 3 * first, 3 * last + 3);
    for (const { index, weight } of rows[y] as Tap[]) {
      const start = 3 * index * picture.width;
      for (let at = 3 * first; at <= 3 * last; at += 3) {
        if (rgb[start + at] === red && rgb[start + at + 1] === green && rgb[start + at + 2] === blue) continue;
        row[at] = (row[at] as number) + weight * ((rgb[start + at] as number) - red);
        row[at + 1] = (row[at + 1] as number) + weight * ((rgb[start + at + 1] as number) - green);
        row[at + 2] = (row[at + 2] as number) + weight * ((rgb[start + at + 2] as number) - blue);
      }
    }
    for (let x = 0; x < width; x++) {
      const across = columns[x] as Tap[];
      let r = red;
      let g = green;
      let b = blue;
      for (let tap = 0; tap < across.length; tap++) {
        const { index, weight } = across[tap] as Tap;
        r += weight * (row[3 * index] as number);
        g += weight * (row[3 * index + 1] as number);
        b += weight * (row[3 * index + 2] as number);
      }
      const at = y * width + x;
      values[at] = 1 - r / 255;
      values[at + plane] = 1 - g / 255;
      values[at + 2 * plane] = 1 - b / 255;
    }
  }
  return { width, height, values };
}

/** For each new pixel, the old ones that it covers. Enlarging, that is linear interpolation. */
function filters(start: number, step: number, count: number, limit: number): Tap[][] {
  const span = Math.max(step, 1);
  return Array.from({ length: count }, (_, at) => {
    const from = start + (at + 0.5) * step - span / 2;
    const taps = [];
    for (let index = Math.floor(from); index < from + span; index++) {
      const weight = (Math.min(index + 1, from + span) - Math.max(index, from)) / span;
      if (index >= 0 && index < limit) taps.push({ index, weight });
    }
    return taps;
  });
}

/** Between the pixels' centres, which lie at whole numbers plus a half. */
export function interpolate(
  { width, height }: { width: number; height: number },
  valueAt: (index: number) => number,
  { x, y }: Position,
): number {
  const across = Math.min(Math.max(x - 0.5, 0), width - 1.001);
  const down = Math.min(Math.max(y - 0.5, 0), height - 1.001);
  const right = across - Math.floor(across);
  const below = down - Math.floor(down);
  const index = Math.floor(down) * width + Math.floor(across);
  const upper = valueAt(index) * (1 - right) + valueAt(index + 1) * right;
  const lower = valueAt(index + width) * (1 - right) + valueAt(index + width + 1) * right;
  return upper * (1 - below) + lower * below;
}

export function brightnessAt({ rgb }: Raster, index: number): number {
  return ((rgb[3 * index] as number) + (rgb[3 * index + 1] as number) + (rgb[3 * index + 2] as number)) / 3;
}

export function darknessAt(picture: Raster, place: Position): number {
  return 1 - interpolate(picture, (index) => brightnessAt(picture, index), place) / 255;
}
