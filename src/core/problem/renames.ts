import { type Renaming, renameInLiteral } from '../language/rename.ts';
import type { Formalization, Keypoint } from './formalization.ts';
import { describeKeypoint, describeLiteral } from './items.ts';

/** A keypoint that stays in its place under another name was renamed. */
export function renamingBetween(before: readonly Keypoint[], after: readonly Keypoint[]): Renaming {
  const isAt = (a: Keypoint, b: Keypoint): boolean => a.x === b.x && a.y === b.y;
  const without = (points: readonly Keypoint[], others: readonly Keypoint[]): Keypoint[] =>
    points.filter((point) => !others.some((other) => other.name === point.name && isAt(other, point)));
  const arrived = without(after, before);
  return new Map(
    without(before, after).flatMap((old) =>
      arrived.filter((point) => isAt(point, old)).map(({ name }) => [old.name, name] as const),
    ),
  );
}

/** For each line that a renaming of points brings, the line that it was before. */
export function renamedLines(before: Formalization, after: Formalization): Map<string, string> {
  const renaming = renamingBetween(before.points, after.points);
  if (renaming.size === 0) return new Map();
  const literals = before.literals.map((old) => [{ ...old, text: renameInLiteral(old.text, renaming) }, old]);
  const points = before.points.map((old) => [{ ...old, name: renaming.get(old.name) ?? old.name }, old]);
  const pairs = [
    ...literals.map((pair) => pair.map(describeLiteral)),
    ...points.map((pair) => pair.map(describeKeypoint)),
  ];
  return new Map(pairs.map(([now, was]) => [`+ ${now}`, `+ ${was}`]));
}
