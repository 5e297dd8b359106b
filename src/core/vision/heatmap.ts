import type { Position } from '../geometry/plane.ts';
import { interpolate } from './picture.ts';

/** One of the detector's maps, laid over the picture. */
export interface Heatmap {
  width: number;
  height: number;
  values: Float32Array;
  /** The picture's pixel at the map's top left corner. */
  origin: Position;
  /** The side of a cell, in the picture's pixels. */
  cell: number;
}

export interface Peak extends Position {
  index: number;
  heat: number;
}

export function heatAt(heatmap: Heatmap, { x, y }: Position): number {
  const { origin, cell, values } = heatmap;
  return interpolate(heatmap, (index) => values[index] as number, {
    x: (x - origin.x) / cell,
    y: (y - origin.y) / cell,
  });
}

export function centreOfCell({ width, origin, cell }: Heatmap, index: number): Position {
  return { x: origin.x + ((index % width) + 0.5) * cell, y: origin.y + (Math.floor(index / width) + 0.5) * cell };
}

/** The cell and those around it. */
export function neighbourhood({ width, height }: Heatmap, index: number): number[] {
  const [column, row] = [index % width, Math.floor(index / width)];
  const near = (at: number, limit: number): number[] => [at - 1, at, at + 1].filter((n) => n >= 0 && n < limit);
  return near(row, height).flatMap((y) => near(column, width).map((x) => y * width + x));
}

/** Local maxima, hottest first, placed between cells by the parabola through their neighbours. */
export function peaksOf(heatmap: Heatmap, leastHeat: number): Peak[] {
  const { values, width, cell } = heatmap;
  const peaks: Peak[] = [];
  for (let index = 0; index < values.length; index++) {
    const heat = values[index] as number;
    if (heat < leastHeat) continue;
    // Most cells are lower than the one above or below, which is far quicker to see.
    if ((values[index - width] ?? 0) > heat || (values[index + width] ?? 0) > heat) continue;
    if (neighbourhood(heatmap, index).some((other) => (values[other] as number) > heat)) continue;
    const shift = (stride: number): number => {
      const [before, after] = [values[index - stride] ?? 0, values[index + stride] ?? 0];
      return Math.max(-0.5, Math.min(0.5, (after - before) / (2 * (2 * heat - before - after) + 1e-6)));
    };
    const { x, y } = centreOfCell(heatmap, index);
    peaks.push({ x: x + shift(1) * cell, y: y + shift(width) * cell, index, heat });
  }
  return peaks.sort((a, b) => b.heat - a.heat);
}
