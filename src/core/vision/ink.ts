import type { Position } from '../geometry/plane.ts';
import type { Raster } from './picture.ts';

/** Where a picture has ink, on a coarse grid. It is small enough to store with the reading. */
export interface Ink {
  /** The side of a cell, in pixels. */
  cell: number;
  columns: number;
  /** The lengths of the runs of blank and inked cells in turn, row after row. */
  runs: number[];
}

const CELLS_PER_EM = 10;
/** Of 255. Tints, watermarks and the noise of JPEG stay below this. */
const LEAST_CONTRAST = 70;

/** A cell is inked if it is much darker than something next to it, so that the inside of a tint is not. */
export function inkOf({ width, height, rgb }: Raster, em: number): Ink {
  const cell = Math.max(1, Math.round(em / CELLS_PER_EM));
  const [columns, rows] = [Math.ceil(width / cell), Math.ceil(height / cell)];
  const darkest = new Uint8Array(columns * rows).fill(255);
  const lightest = new Uint8Array(columns * rows);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, index = Math.floor(y / cell) * columns; x < width; index++) {
      let least = darkest[index] as number;
      let most = lightest[index] as number;
      for (const end = Math.min(x + cell, width); x < end; x++, at += 3) {
        const value = Math.min(rgb[at] as number, rgb[at + 1] as number, rgb[at + 2] as number);
        if (value < least) least = value;
        if (value > most) most = value;
      }
      darkest[index] = least;
      lightest[index] = most;
    }
  }
  const around = [-columns - 1, -columns, 1 - columns, -1, 0, 1, columns - 1, columns, columns + 1];
  const runs: number[] = [];
  let start = 0;
  for (let index = 0; index < darkest.length; index++) {
    const own = darkest[index] as number;
    const isInked =
      own <= 255 - LEAST_CONTRAST && around.some((step) => (lightest[index + step] ?? 0) - own >= LEAST_CONTRAST);
    if (isInked === (runs.length % 2 === 1)) continue;
    runs.push(index - start);
    start = index;
  }
  return { cell, columns, runs };
}

/** The middles of the inked cells. */
export function inkedPlaces({ cell, columns, runs }: Ink): Position[] {
  const places: Position[] = [];
  let index = 0;
  runs.forEach((length, run) => {
    for (let at = index; run % 2 === 1 && at < index + length; at++)
      places.push({ x: ((at % columns) + 0.5) * cell, y: (Math.floor(at / columns) + 0.5) * cell });
    index += length;
  });
  return places;
}
