import { type Box, heightOf, widthOf } from '../geometry/boxes.ts';
import type { Networks } from './networks.ts';
import { darknessIn, type Raster } from './picture.ts';
import { ALPHABET } from './transcription.ts';

const HEIGHT = 32;
const WIDEST = 240;
const GAP = 16;
const PIXELS_PER_FRAME = 2;
/** The reader writes a character in every fourth column of pixels, and may miss one that falls between two. */
export const HALF_A_STEP = 2;

/** Runs the reader on all the boxes in one pass, side by side on a strip as in `training/reader/network.py`. `shift` moves them to the right. */
export async function withFrames<Crop extends { picture: Raster; box: Box }>(
  networks: Networks,
  wanted: readonly Crop[],
  shift = 0,
): Promise<(Crop & { frames: Float32Array[] })[]> {
  if (wanted.length === 0) return [];
  let width = 0;
  const crops = wanted.map((crop) => {
    const own = Math.min(Math.max(4 * Math.round((widthOf(crop.box) * HEIGHT) / heightOf(crop.box) / 4), 8), WIDEST);
    width += own + GAP;
    return { crop, start: width - own - GAP, end: width, planes: darknessIn(crop.picture, crop.box, own, HEIGHT) };
  });
  const values = new Float32Array(3 * HEIGHT * width);
  for (const { start, planes } of crops) {
    for (let row = 0; row < 3 * HEIGHT; row++)
      values.set(
        planes.values.subarray(row * planes.width, (row + 1) * planes.width),
        row * width + start + GAP / 2 + shift,
      );
  }
  const scores = await networks.read({ width, height: HEIGHT, values });
  return crops.map(({ crop, start, end }) => {
    const frames = Array.from({ length: (end - start) / PIXELS_PER_FRAME }, (_, frame) => {
      const first = (start / PIXELS_PER_FRAME + frame) * ALPHABET.length;
      return scores.subarray(first, first + ALPHABET.length);
    });
    return { ...crop, frames };
  });
}
