import type { Condition } from '../../solver/construction/least-squares.ts';
import { isWhole, valueOfExact } from '../exact.ts';
import type { KeyStyle } from '../key-style.ts';
import { type Measure, powerOf } from '../model.ts';
import type { Given } from './givens.ts';
import { stepOf, unitOf } from './labels.ts';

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

export const wholeDial = (measure: Measure): Dial => ({ ...measure, step: 1 });

/** The 5 of `5√3` or `x + 5` is chosen outright. For `3x + 5` the part's value is, and the label is fitted to it afterwards. */
export function dialOf({ part, label, excess }: Given): Dial {
  const step = stepOf(label);
  if (label.coefficient) return { ...part, step };
  const size = Number(label.size?.name);
  return { formula: excess.over(unitOf(label)).plus(size), dimension: part.dimension, value: size, step };
}

/** That the part is `factor` times what its label says in the original. */
export function multipleOf({ part, excess }: Given, factor: number): Condition {
  return { formula: part.formula.minus(part.formula.minus(excess).times(factor)) };
}

/** A key of 9√2 can be chosen among the multiples of √2. A rounded key can only be read off. */
export function goalDial(goal: Measure, style: KeyStyle): Dial | undefined {
  if (style.kind === 'decimal') return { ...goal, step: 10 ** -style.places };
  if (style.kind === 'rounded' || style.like[1]) return undefined;
  return { ...goal, step: valueOfExact([{ ...style.like[0], top: 1 }]) };
}
