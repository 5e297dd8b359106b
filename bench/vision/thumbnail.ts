import { readFileSync } from 'node:fs';
import { findDrawing } from '../../src/core/vision/paper.ts';
import { darknessIn } from '../../src/core/vision/picture.ts';
import { decodePicture } from '../../src/engine/vision/picture.ts';

const SIDE = 24;

/** The drawn part of an image, very small, as a unit vector. */
export async function thumbnail(path: string): Promise<Float32Array> {
  const { picture, area } = findDrawing((await decodePicture(readFileSync(path))).picture);
  const { values } = darknessIn(picture, area, SIDE, SIDE);
  const grey = values.subarray(0, SIDE * SIDE).map((red, at) => red + (values[at + SIDE * SIDE] as number));
  const mean = grey.reduce((sum, value) => sum + value) / grey.length;
  const centred = grey.map((value) => value - mean);
  const length = Math.hypot(...centred);
  return centred.map((value) => value / length);
}

export function correlation(a: Float32Array, b: Float32Array): number {
  let product = 0;
  for (let at = 0; at < a.length; at++) product += (a[at] as number) * (b[at] as number);
  return product;
}
