import type { SolverInput } from '../../../src/core/solver/verdict.ts';
import type { Point } from './plane.ts';

/** A figure drawn to scale. */
export interface Scene {
  points: Record<string, Point>;
  /** Each word is a line through these points, in order. */
  lines: string;
  /** Each word is a centre and the points of its circle. */
  circles?: string;
  /** True literals, separated by semicolons. */
  says?: string;
  /** Quantities to speak of, separated by semicolons. */
  wants?: string;
}

export const split = (list: string | undefined, by: string): string[] =>
  (list ?? '')
    .split(by)
    .map((each) => each.trim())
    .filter(Boolean);

/** Literals separated by semicolons. `lines` and `circles` are words, as in a scene, and become literals too. */
export function inputOf(says: string, { points = {}, lines, circles }: Partial<Scene> = {}): SolverInput {
  const polylines = split(lines, ' ').map((word) => [...word]);
  const onLines = polylines.flatMap((line) =>
    line.slice(1, -1).map((p, i) => `PointLiesOnLine(${p},${line[i]}${line[i + 2]})`),
  );
  const onCircles = split(circles, ' ').flatMap(([centre, ...on]) =>
    on.map((p) => `PointLiesOnCircle(${p},Circle(${centre}))`),
  );
  return {
    literals: [...split(says, ';'), ...onLines, ...onCircles],
    points: Object.entries(points).map(([name, [x, y]]) => ({ name, x, y })),
    lines: polylines.map((line) => [line[0] as string, line.at(-1) as string]),
    circles: split(circles, ' ').map((word) => word[0] as string),
  };
}
