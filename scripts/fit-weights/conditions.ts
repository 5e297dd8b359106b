import { type Judge, literalJudge } from '../../bench/vision/annotation.ts';
import { distance, nearest } from '../../src/core/geometry/plane.ts';
import { pointsIn, renameInLiteral } from '../../src/core/language/rename.ts';
import { type Formalization, pointNames } from '../../src/core/problem/formalization.ts';
import { inNamesOfFigure } from '../../src/core/vision/naming/figure-names.ts';
import { asFormalization, type Reading } from '../../src/core/vision/reading.ts';

/**
 * A judge from a problem's conditions, which have no keypoints: their points are found by all that they say of them.
 * They give every incidence and printed value, but no angle's number, and not every mark. Undefined if a point is not found.
 */
export function judgeByConditions(conditions: Formalization, reading: Reading): Judge | undefined {
  const named = inNamesOfFigure(reading, conditions);
  const bearers = new Map(
    [...pointNames(conditions)].map((name) => {
      const found = named.points.find((point) => point.name === name);
      return [name, found && nearest(reading.points, (point) => distance(point, found), Infinity)];
    }),
  );
  if ([...bearers.values()].includes(undefined)) return undefined;
  const renaming = new Map([...bearers].map(([name, point]) => [name, point?.name as string]));
  const literals = conditions.literals.map((own) => ({ ...own, text: renameInLiteral(own.text, renaming) }));
  const { says } = literalJudge(literals, asFormalization(reading));
  const known = new Set(renaming.values());
  const isTold = (literal: string): boolean =>
    /^PointLiesOn|^Equals(?!.*Of\(.*Of\()/.test(literal) && pointsIn(literal).every((name) => known.has(name));
  return {
    says: (literal) => (isTold(literal) ? says(literal) : undefined),
    equates: () => undefined,
    hasPoint: () => undefined,
    bearerOf: (name) => bearers.get(name),
  };
}
