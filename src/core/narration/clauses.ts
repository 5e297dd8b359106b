import { uniqueBy } from '../common/lists.ts';
import { withArticle } from '../common/numbers.ts';
import { printMath } from '../language/math.ts';
import { type PredicateName, polygonWith } from '../language/predicates.ts';
import type { RelationName } from '../relations/definitions.ts';
import { atom, call } from '../solver/figure/terms.ts';
import type { Statement } from '../solver/verdict.ts';
import { asWords, listed, type Prose, say } from './prose.ts';

/** The solver writes these without a verb, as in "rhombus ABCD". */
const NOUNS: readonly RelationName[] = ['parallelogram', 'rectangle', 'rhombus', 'square', 'trapezoid', 'kite'];
const ADJECTIVES: Partial<Record<RelationName, string>> = {
  isosceles: 'isosceles',
  equilateral: 'equilateral',
  regular: 'regular',
  right: 'right-angled',
};

/** A point, or with several names a segment or a polygon. */
export function named(...points: string[]): Statement {
  return shape(points.length === 1 ? 'Point' : 'Line', points);
}

function shape(predicate: PredicateName, points: string[]): Statement {
  return { ...printMath(call(predicate, ...points.map((name) => atom('point', name)))), points };
}

/** Two parallel or perpendicular lines, under other names. */
export function withLinesNamed(statement: Statement, lines: string[][]): Statement {
  const terms = lines.map((ends) => call('Line', ...ends.map((name) => atom('point', name))));
  const predicate = statement.relation === 'parallel' ? 'Parallel' : 'Perpendicular';
  return { ...statement, ...printMath(call(predicate, ...terms)), points: lines.flat() };
}

/** A statement as a part of a sentence. */
export function clauseOf(statement: Statement): Prose {
  const { relation, points = [] } = statement;
  if (relation === undefined) return [statement];
  if (NOUNS.includes(relation)) return say`${named(...points)} is ${withArticle(relation)}`;
  const adjective = ADJECTIVES[relation];
  if (adjective === undefined)
    return relation === 'similar' || relation === 'congruent' ? [statement] : asWords(statement);
  if (points.length > 3) {
    const noun = relation === 'isosceles' ? 'trapezoid' : polygonWith(points.length).toLowerCase();
    return say`${named(...points)} is ${withArticle(`${adjective} ${noun}`)}`;
  }
  return say`${shape('Triangle', points)} is ${relation === 'regular' ? 'equilateral' : adjective}`;
}

export const isIncidence = (relation: Statement['relation']): boolean =>
  relation === 'between' || relation === 'collinear' || relation === 'onCircle';

export const isOnLine = ({ relation, points }: Statement): boolean =>
  (relation === 'between' || relation === 'collinear') && points?.length === 3;

/** Statements with the same key share a clause: the points of one circle, its tangents, and the lines through one point. */
function keyOf(statement: Statement): string {
  const { relation, points = [], text } = statement;
  if (relation === 'onCircle' || relation === 'tangent') return `${relation} ${points.at(-1)}`;
  return isOnLine(statement) ? `onLine ${points[0]}` : text;
}

function sharedClause(group: readonly Statement[]): Prose {
  const first = group[0] as Statement;
  if (group.length === 1) return clauseOf(first);
  const all = group.map(({ points = [] }) => points);
  const [own = []] = all;
  if (isOnLine(first)) {
    const lines = listed(all.map((points) => named(...points.slice(1))));
    return say`${named(...own.slice(0, 1))} lies on ${group.length === 2 ? 'both' : 'each of'} ${lines}`;
  }
  const subjects = all
    .map((points) => points.slice(0, -1))
    .sort()
    .map((points) => named(...points));
  return say`${listed(subjects)} ${first.relation === 'tangent' ? 'are tangent to' : 'lie on'} ${shape('Circle', own.slice(-1))}`;
}

/** A clause that is a list itself comes last, where it cannot run into another. */
export function clausesOf(statements: readonly Statement[]): Prose[] {
  const groups = [
    ...Map.groupBy(
      uniqueBy(statements, ({ text }) => text),
      keyOf,
    ).values(),
  ];
  return groups.sort((a, b) => Number(a.length > 1) - Number(b.length > 1)).map(sharedClause);
}

/** As `clausesOf`, but a chord that has the centre on it is called a diameter. */
export function withDiameter(statements: readonly Statement[]): Prose[] {
  const isOn = (each: Statement, point: string, centre: string): boolean =>
    each.relation === 'onCircle' && `${each.points}` === `${[point, centre]}`;
  const diameter = statements
    .filter(isOnLine)
    .find(({ points: [centre = '', ...ends] = [] }) =>
      ends.every((end) => statements.some((each) => isOn(each, end, centre))),
    );
  if (!diameter) return clausesOf(statements);
  const [centre = '', ...ends] = diameter.points ?? [];
  const others = statements.filter((each) => each !== diameter && !ends.some((end) => isOn(each, end, centre)));
  return [say`${named(...ends)} is a diameter of ${shape('Circle', [centre])}`, ...clausesOf(others)];
}
