import type { Formalization } from '../../core/model/formalization.ts';
import { FAR, type InkDistance, inkDistance, PER_PIXEL, type Pixels } from './ink.ts';
import { type Trace, traceFigure } from './trace.ts';

export interface OffsetFit {
  offset: [number, number];
  /** Why a person should check it. */
  doubt?: string;
}

interface Trial {
  x: number;
  y: number;
  /** The mean distance from the trace to ink, in pixels. */
  misfit: number;
}

export function recoverOffset(pixels: Pixels, figure: Formalization): OffsetFit {
  const ink = inkDistance(pixels);
  const trace = traceFigure(figure);
  let best: Trial = { x: 0, y: 0, misfit: Infinity };
  for (let y = 0; y < ink.height; y += 3)
    for (let x = 0; x < ink.width; x += 3) {
      const misfit = misfitAt(ink, trace, x, y, best.misfit);
      if (misfit < best.misfit) best = { x, y, misfit };
    }
  return { offset: [best.x, best.y] };
}

function misfitAt(
  { distance, width, height }: InkDistance,
  trace: Trace,
  dx: number,
  dy: number,
  bound: number,
): number {
  const count = trace.length / 2;
  const limit = bound * count * PER_PIXEL;
  let sum = 0;
  for (let at = 0; at < trace.length && sum <= limit; at += 2) {
    const x = (trace[at] as number) + dx;
    const y = (trace[at + 1] as number) + dy;
    sum += x < 0 || y < 0 || x >= width || y >= height ? FAR : (distance[y * width + x] as number);
  }
  return sum / count / PER_PIXEL;
}
