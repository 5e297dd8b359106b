import { distance } from '../../core/geometry/plane.ts';
import type { Formalization } from '../../core/problem/formalization.ts';
import { type FigureSamples, sampleFigure } from './figure-samples.ts';
import { FAR, type InkDistance, inkDistance, PER_PIXEL, type Pixels } from './ink.ts';

export interface OffsetFit {
  offset: [number, number];
  /** Why a person should check it. */
  doubt?: string;
}

interface Candidate {
  x: number;
  y: number;
  /** The mean distance from the samples to ink, in pixels. */
  misfit: number;
}

const COARSE_STEP = 3;
const MAX_COARSE_TRIALS = 60_000;
/** The share of the samples that may lie beyond each side of the image: some keypoints are spurious. */
const OVERHANG = 0.05;
const CANDIDATES = 4;
/** Two offsets that are nearer than this, in pixels, count as the same. */
const SAME_ANSWER = 8;
/** These three are misfits, in pixels. */
const NEAR_TIE = 0.25;
const PLATEAU = 0.1;
const POOR_FIT = 2;

/** Finds the shift that lays the figure's points, lines and circles on the image's ink. */
export function recoverOffset(pixels: Pixels, figure: Formalization): OffsetFit {
  const ink = inkDistance(pixels);
  const samples = sampleFigure(figure);
  const [best, ...others] = coarseSearch(ink, samples)
    .map((trial) => refine(ink, samples, trial))
    .sort((a, b) => a.misfit - b.misfit);
  if (!best) return { offset: [0, 0], doubt: 'The keypoints fit nowhere on the diagram, and are left as stored.' };
  const offset: OffsetFit['offset'] = [best.x, best.y];
  const rival = others.find((other) => !isSameAnswer(best, other));
  if (best.misfit > POOR_FIT) {
    const doubt = `At the best offset found, the figure lies ${best.misfit.toFixed(1)} px from the ink on average.`;
    return { offset, doubt };
  }
  if (!rival || rival.misfit - best.misfit > NEAR_TIE) return { offset };
  return { offset, doubt: `The offsets (${offset.join(', ')}) and (${rival.x}, ${rival.y}) fit about equally well.` };
}

/** The best few distinct offsets on a grid. */
function coarseSearch(ink: InkDistance, samples: FigureSamples): (Candidate & { step: number })[] {
  const [[left, right], [top, bottom]] = [range(samples, 0, ink.width), range(samples, 1, ink.height)];
  const step = Math.max(COARSE_STEP, Math.ceil(Math.sqrt(((right - left) * (bottom - top)) / MAX_COARSE_TRIALS)));
  const trials: Candidate[] = [];
  // Most trials end after a few spots, once they cannot come near the best so far.
  let bound = FAR / PER_PIXEL - 1;
  for (let y = top; y <= bottom; y += step) {
    for (let x = left; x <= right; x += step) {
      const misfit = misfitAt(ink, samples, x, y, bound);
      if (misfit >= bound) continue;
      trials.push({ x, y, misfit });
      bound = Math.min(bound, misfit + 1);
    }
  }
  const distinct: Candidate[] = [];
  for (const trial of trials.sort((a, b) => a.misfit - b.misfit)) {
    if (distinct.length < CANDIDATES && !distinct.some((other) => isSameAnswer(trial, other))) distinct.push(trial);
  }
  return distinct.map((trial) => ({ ...trial, step }));
}

/** The shifts along one axis that keep most of the samples on the image. */
function range(samples: FigureSamples, axis: 0 | 1, size: number): [number, number] {
  const values = samples.filter((_, index) => index % 2 === axis).sort();
  const spared = Math.floor(values.length * OVERHANG);
  const [first, last] = [-(values[spared] ?? 0), size - (values.at(-1 - spared) ?? 0)];
  // A crop starts inside the image, so its offset is not negative.
  return [Math.max(Math.min(first, last), 0) - COARSE_STEP, Math.max(first, last, 0) + COARSE_STEP];
}

/** Thick strokes make many neighbouring offsets fit alike, and the middle of those is on the strokes' centres. */
function refine(ink: InkDistance, samples: FigureSamples, start: Candidate & { step: number }): Candidate {
  const reach = Math.min(start.step + 1, 16);
  const trials: Candidate[] = [];
  for (let y = start.y - reach; y <= start.y + reach; y++) {
    for (let x = start.x - reach; x <= start.x + reach; x++) {
      trials.push({ x, y, misfit: misfitAt(ink, samples, x, y, start.misfit + PLATEAU) });
    }
  }
  const misfit = Math.min(...trials.map((trial) => trial.misfit));
  const plateau = trials.filter((trial) => trial.misfit <= misfit + PLATEAU);
  const middle = (axis: 'x' | 'y'): number =>
    Math.round(plateau.reduce((sum, trial) => sum + trial[axis], 0) / plateau.length) || 0;
  return { x: middle('x'), y: middle('y'), misfit };
}

function isSameAnswer(a: Candidate, b: Candidate): boolean {
  return distance(a, b) < SAME_ANSWER;
}

/** Infinite once it is sure to pass `bound`. */
function misfitAt(ink: InkDistance, samples: FigureSamples, dx: number, dy: number, bound: number): number {
  const { distance: toInk, width, height } = ink;
  const scale = (samples.length / 2) * PER_PIXEL;
  const limit = bound * scale;
  let sum = 0;
  for (let at = 0; at < samples.length; at += 2) {
    const x = (samples[at] as number) + dx;
    const y = (samples[at + 1] as number) + dy;
    sum += x < 0 || y < 0 || x >= width || y >= height ? FAR : (toInk[y * width + x] as number);
    if (sum > limit) return Infinity;
  }
  return sum / scale;
}
