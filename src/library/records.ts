import { emptyFormalization, type Formalization } from '../core/problem/formalization.ts';

/** As a line of the exchange format has them. */
export interface FigureFields {
  literals?: readonly string[];
  points?: Readonly<Record<string, readonly [number, number]>>;
  lines?: readonly (readonly [string, string])[];
  /** Centres. */
  circles?: readonly string[];
}

export function formalization({ literals = [], points = {}, lines = [], circles = [] }: FigureFields): Formalization {
  return {
    ...emptyFormalization(),
    points: Object.entries(points).map(([name, [x, y]]) => ({ name, x, y })),
    lines: lines.map(([from, to]) => [from, to]),
    circles: circles.map((center) => ({ center })),
    literals: literals.map((text) => ({ text, origin: 'diagram' })),
  };
}
