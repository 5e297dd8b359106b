import { decimal } from '../common/numbers.ts';
import type { Verdict } from '../solver/verdict.ts';

export function describeDoubt(doubt: string): string {
  return `In doubt. ${doubt}`;
}

/** What a reader must know beside the answer. */
export function caveatsOf({ range, assumptions, intended, doubts }: Verdict): string[] {
  return [
    ...doubts.map(describeDoubt),
    ...(range ? [`The givens are rounded, so it lies between ${range.map(decimal).join(' and ')}.`] : []),
    ...assumptions.map((assumption) => `Assumed. ${assumption}.`),
    ...(intended === null ? [] : [`Without that fault, the schoolbook route gives ${decimal(intended)}.`]),
  ];
}
