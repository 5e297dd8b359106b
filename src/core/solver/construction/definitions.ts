import { cycleKey, type Quad, type Triple, twoTurns, uniqueBy } from '../../common/lists.ts';
import { type Condition, parallel } from '../../relations/conditions.ts';
import { definitionOf, halves, type RelationName } from '../../relations/definitions.ts';
import { Formula, offLine, perimeter } from '../../relations/formula.ts';
import { type Claim, equal, type Relation, relation } from '../facts/claim.ts';
import type { Figure } from '../figure/figure.ts';
import type { Unknowns } from './unknowns.ts';

/** One way for a statement to be true: these formulas are zero. */
export interface Case {
  zero: Formula[];
  /** What picking it assumes, where a statement has several cases. */
  claims?: Claim[];
}

const just = (...zero: Formula[]): Case[] => [{ zero }];

/** The ways in which a relation can hold. */
export function casesOf(unknowns: Unknowns, { name, args }: Relation): Case[] {
  const { figure } = unknowns;
  // Order keeps a polygon from collapsing. Nothing can make a triangle of three points that lie on a line.
  if (name === 'polygon' && args.length === 3 && figure.collinear(...(args as Triple))) return just(Formula.of(1));
  const cases = definitionOf(name).cases(unknowns, ...args);
  return cases.map((conditions) => {
    const claims = cases.length > 1 ? conditions.flatMap((condition) => claimOf(figure, condition) ?? []) : [];
    return { zero: conditions.flatMap(({ zero }) => zero), claims: claims.length > 0 ? claims : undefined };
  });
}

function claimOf(f: Figure, { kind, points }: Condition): Claim | undefined {
  const [a, b, c, d] = points as Quad;
  if (kind === 'equalLengths') return equal(f.length(a, b), f.length(c, d));
  if (kind === 'perpendicular' && a === c) return equal(f.angle(b, a, d), 90);
  if (kind === 'atMean') return relation('midpoint', ...points);
  return kind === 'parallel' || kind === 'perpendicular' ? relation(kind, ...points) : undefined;
}

/** What ties a shape's height and base to its corners. Which side they belong to is open, unless the shape settles it. */
export function heightsAndBases(u: Unknowns, relations: readonly Relation[]): Case[][] {
  const { figure: f } = u;
  const shapes = uniqueBy(
    [...u.free.keys()].filter(({ kind }) => kind === 'height' || kind === 'base'),
    ({ points }) => cycleKey(points),
  );
  const has = (kind: 'height' | 'base', corners: number[]): boolean => f.hasMeasure(kind, corners);
  // Of two similar shapes, the heights or bases that correspond are meant.
  const corresponding = relations.flatMap(({ name, args }) => {
    const [first, second] = halves(args);
    const kinds =
      name === 'similar' || name === 'congruent'
        ? (['height', 'base'] as const).filter((kind) => has(kind, first) && has(kind, second))
        : [];
    return kinds.map((kind) =>
      just(
        u
          .of(f.ofPolygon(kind, first))
          .minus(u.of(f.ofPolygon(kind, second)).times(perimeter(first).over(perimeter(second)))),
      ),
    );
  });
  const own = shapes.flatMap(({ points: corners }): Case[][] => {
    const is = (...names: RelationName[]): boolean =>
      relations.some(({ name, args }) => names.includes(name) && cycleKey(args) === cycleKey(corners));
    const height = u.of(f.ofPolygon('height', corners));
    const isHeightOn = ([a, b, c]: readonly number[]): Formula =>
      height.minus(
        offLine(c as number, a as number, b as number)
          .abs()
          .times(u.scale),
      );
    if (is('trapezoid'))
      return [twoTurns(corners as Quad).map((turn) => ({ zero: [...parallel(...turn).zero, isHeightOn(turn)] }))];
    if (corners.length > 4) return [];
    const product = height.times(u.of(f.ofPolygon('base', corners))).over(corners.length === 3 ? 2 : 1);
    const isTheSameOnAll = is('rhombus', 'square', 'regular', 'equilateral');
    return [just(product.minus(u.area(corners)), ...(isTheSameOnAll ? [isHeightOn(corners)] : []))];
  });
  return [...corresponding, ...own];
}
