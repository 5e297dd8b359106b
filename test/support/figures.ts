import { emptyFormalization, type Formalization } from '../../src/core/problem/formalization.ts';

export function figureOf(
  literals: string[],
  points: Record<string, [number, number]> = {},
  lines: string[] = [],
): Formalization {
  return {
    ...emptyFormalization(),
    points: Object.entries(points).map(([name, [x, y]]) => ({ name, x, y })),
    lines: lines.map((ends) => [ends[0], ends[1]]),
    literals: literals.map((text) => ({ text, origin: 'diagram' })),
  };
}
