import { commonDivisor, fractionOf, isWhole } from '../exact.ts';
import { type Measure, powerOf } from '../model.ts';

/** A measure that a new value can be chosen for, as a whole number of `step`s. */
export interface Dial extends Measure {
  step: number;
}

/** How one try differs from the original. */
export interface Departure {
  /** All lengths are multiplied by this, before each is changed on its own. */
  zoom: number;
  /** From 0, for values near the original's, to 1. */
  boldness: number;
  /** Angles that were multiples of 5 stay so. */
  keepsFives: boolean;
}

/** How far a value may move, when the search is cautious and when it is bold: in degrees, and as a logarithm. */
const REACH = { angle: [20, 50], other: [0.35, 0.9], number: [0.6, 1.2] } as const;
/** Small whole numbers may move by this many steps, or they would hardly move at all. */
const LEAST_REACH = 1.7;
const MOST_BOTTOM = 600;

export const between = ([low, high]: readonly [number, number], share: number): number => low + share * (high - low);

/** A new value near the original's. */
export function targetFor(dial: Dial, { zoom, boldness, keepsFives }: Departure, random: () => number): number {
  const { dimension, value } = dial;
  const move = 2 * random() - 1;
  const step = dimension === 'angle' && keepsFives && isWhole(value / 5) && dial.step === 1 ? 5 : dial.step;
  const zoomed = Math.abs(value) * zoom ** powerOf(dimension);
  const reach = between(REACH[dimension === 'number' ? 'number' : 'other'], boldness);
  const wanted =
    dimension === 'angle'
      ? value + move * between(REACH.angle, boldness)
      : zoomed * reach < LEAST_REACH * step
        ? zoomed + move * LEAST_REACH * step
        : zoomed * Math.exp(move * reach);
  return step * Math.max(1, Math.round(wanted / step));
}

/** The least factor that makes all these counts whole. Undefined if their ratios are no plain fractions. */
export function leastWholeFactor(counts: readonly number[]): number | undefined {
  const [first] = counts;
  if (first === undefined) return undefined;
  let whole = 1;
  for (const count of counts) {
    const bottom = fractionOf(count / first, MOST_BOTTOM)?.bottom;
    if (bottom === undefined) return undefined;
    whole *= bottom / commonDivisor(whole, bottom);
  }
  return whole / first;
}
