import { WorkLimit } from '../../../src/core/solver/budget.ts';
import { parseEntries } from '../../../src/core/solver/reading/entries.ts';
import { ClaimReader, type FigureClaims } from '../../../src/core/solver/reading/problem.ts';
import type { SolverInput } from '../../../src/core/solver/verdict.ts';
import type { Scene } from './scenes.ts';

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

export const unhurried = (): WorkLimit => new WorkLimit(Infinity);

export function readerOf(input: SolverInput): ClaimReader {
  return new ClaimReader(input, parseEntries(input.literals, []), {}, unhurried());
}

export const problemOf = (input: SolverInput): FigureClaims => readerOf(input).asStated();
