import { heightOf, widthOf } from '../geometry/boxes.ts';
import type { Networks } from './networks.ts';
import { darknessIn, type Raster } from './picture.ts';
import type { ReadText } from './reading.ts';
import type { DetectedSymbol } from './symbols.ts';
import { ALPHABET, transcribe } from './transcription.ts';

const HEIGHT = 32;
const WIDEST = 240;
const GAP = 16;
const PIXELS_PER_FRAME = 2;

/** Reads all the text boxes in one pass, side by side on a strip as in `training/reader/network.py`. */
export async function readLettering(
  networks: Networks,
  picture: Raster,
  symbols: readonly DetectedSymbol[],
): Promise<ReadText[]> {
  if (symbols.length === 0) return [];
  let width = 0;
  const crops = symbols.map((symbol) => {
    const own = Math.min(
      Math.max(4 * Math.round((widthOf(symbol.box) * HEIGHT) / heightOf(symbol.box) / 4), 8),
      WIDEST,
    );
    width += own + GAP;
    return { symbol, start: width - own - GAP, end: width, planes: darknessIn(picture, symbol.box, own, HEIGHT) };
  });
  const values = new Float32Array(3 * HEIGHT * width);
  for (const { start, planes } of crops) {
    for (let row = 0; row < 3 * HEIGHT; row++)
      values.set(planes.values.subarray(row * planes.width, (row + 1) * planes.width), row * width + start + GAP / 2);
  }
  const scores = await networks.read({ width, height: HEIGHT, values });
  return crops.flatMap(({ symbol, start, end }) => {
    const frames = Array.from({ length: (end - start) / PIXELS_PER_FRAME }, (_, frame) => {
      const first = (start / PIXELS_PER_FRAME + frame) * ALPHABET.length;
      return scores.subarray(first, first + ALPHABET.length);
    });
    return transcribe(frames, symbol) ?? [];
  });
}
