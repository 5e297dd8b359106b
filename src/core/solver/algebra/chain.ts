import { firstResult } from '../../common/lists.ts';
import { type Equation, equal } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { ARITHMETIC_NOISE } from '../tolerances.ts';
import { minus, over, type Quantity } from './expression.ts';

// A chain is a set of equations that can be solved one after another once one unknown has a value. One equation is left
// over, and the chain's roots are the values at which that one holds too.

const EVEN_STOPS = 48;
const HALVINGS_AT_EDGE = 7;
const MOST_FORKS = 3;

/** How far the last equation is from holding, once for each way in which the others can be solved. */
interface Stop {
  at: number;
  gaps: number[];
}

/** Undefined if the equations are no chain, or if its roots cannot be told. One root is known to lie at about `near`. */
export function rootsOfChain(
  known: Knowledge,
  linear: readonly Equation[],
  others: readonly Equation[],
  unknown: Quantity,
  near: number,
): number[] | undefined {
  const stopWith = firstResult(others.toReversed(), (last) => {
    const equations = [...linear, ...others.filter((each) => each !== last)];
    const stop = (at: number): Stop => ({ at, gaps: gapsOf(known, [equal(unknown, at), ...equations], last, 0) });
    const { gaps } = stop(near * 1.001);
    return gaps.length > 0 && gaps.every((gap) => Math.abs(gap) > 0) ? stop : undefined;
  });
  if (!stopWith) return undefined;
  const stops = stopsAround(unknown, near).map(stopWith);
  const roots = stops.slice(1).flatMap((stop, index) => rootsBetween(stops[index] as Stop, stop, stopWith, 0));
  return roots.some(Number.isNaN) ? undefined : roots;
}

/** The whole range of an angle, or five powers of ten for a length, and more closely where one root is. */
function stopsAround(unknown: Quantity, near: number): number[] {
  const even = Array.from({ length: EVEN_STOPS + 1 }, (_, index) => index / EVEN_STOPS).map((share) =>
    unknown.kind === 'angle' ? 0.01 + 179.98 * share : near * 10 ** (Math.sinh(4.6 * share - 2.31) / 2),
  );
  const close = [0.003, 0.01, 0.03, 0.1, 0.2, 0.4].flatMap((share) => [near * (1 - share), near * (1 + share)]);
  return [...even, ...close].sort((a, b) => a - b);
}

function gapsOf(known: Knowledge, equations: readonly Equation[], last: Equation, forks: number): number[] {
  const trial = known.blank();
  for (const equation of equations) trial.add(equation, { by: 'figure' });
  trial.settle();
  if (trial.contradiction) return [];
  const gap =
    trial.evaluate(minus(last.left, last.right)) ?? (trial.evaluate(over(last.left, last.right)) ?? Number.NaN) - 1;
  const fork = [...trial.undecided].find(([quantity]) => !trial.isKnown(quantity));
  if (!Number.isNaN(gap) || !fork || forks === MOST_FORKS) return [gap];
  const [quantity, values] = fork;
  return values.flatMap((value) => gapsOf(known, [equal(quantity, value), ...equations], last, forks + 1));
}

/** NaN stands for a root that may be there and cannot be found. */
function rootsBetween(from: Stop, to: Stop, stopAt: (at: number) => Stop, depth: number): number[] {
  if ([...from.gaps, ...to.gaps].some(Number.isNaN)) return [Number.NaN];
  if (from.gaps.length === to.gaps.length)
    return from.gaps.flatMap((gap, way) =>
      gap < 0 === (to.gaps[way] as number) < 0 ? [] : refined(from, to, way, stopAt),
    );
  if (depth === HALVINGS_AT_EDGE) return [];
  const middle = stopAt((from.at + to.at) / 2);
  return [...rootsBetween(from, middle, stopAt, depth + 1), ...rootsBetween(middle, to, stopAt, depth + 1)];
}

/** The Illinois method. A change of sign across a pole is no root. */
function refined(from: Stop, to: Stop, way: number, stopAt: (at: number) => Stop): number[] {
  let [a, b] = [from.at, to.at];
  let [gapA, gapB] = [from.gaps[way] as number, to.gaps[way] as number];
  const size = Math.abs(gapA) + Math.abs(gapB);
  for (let round = 0; round < 30 && gapB !== 0 && Math.abs(b - a) > 1e-14 * b; round++) {
    const { at, gaps } = stopAt((a * gapB - b * gapA) / (gapB - gapA));
    const gap = gaps[way];
    if (gap === undefined) return [];
    if (gap < 0 === gapB < 0) gapA /= 2;
    else [a, gapA] = [b, gapB];
    [b, gapB] = [at, gap];
  }
  return Math.abs(gapB) < ARITHMETIC_NOISE * size ? [b] : [];
}
