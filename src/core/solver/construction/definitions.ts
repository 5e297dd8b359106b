import type { Pair, Quad, Triple } from '../../common/lists.ts';
import { cornersOf, cycleKey, only, pairsOf, sidesOf, twoTurns, uniqueBy } from '../../common/lists.ts';
import type { Claim, Relation } from '../facts/claim.ts';
import { equal, relation } from '../facts/claim.ts';
import type { RelationName } from '../facts/relations.ts';
import { halves } from '../facts/relations.ts';
import { cosineBetween, dotProduct, Formula, offLine, sineBetween, span, total, turnFrom, unknown } from './formula.ts';
import { outline, type Unknowns } from './unknowns.ts';

/** One way for a statement to be true: these formulas are zero. */
export interface Case {
  zero: Formula[];

  /** What picking it assumes, where a statement has several cases. */
  claims?: Claim[];
}

type Definition = (u: Unknowns, ...args: number[]) => Case[];

const just = (...zero: Formula[]): Case[] => [{ zero }];
const equalSpans = (a: number, b: number, c: number, d: number): Formula => span(a, b).minus(span(c, d));
const allSame = (parts: Formula[]): Formula[] => parts.slice(1).map((part) => part.minus(parts[0] as Formula));
const sides = (corners: number[]): Formula[] => sidesOf(corners).map(([a, b]) => span(a, b));

/** The mean of the first points is that of the second. */
function sameMean(first: number[], second: number[]): Formula[] {
  const mean = (points: number[], axis: number): Formula =>
    total(points.map((point) => unknown(2 * point + axis))).over(points.length);
  return [0, 1].map((axis) => mean(first, axis).minus(mean(second, axis)));
}

/** Each distance between corners, over the same in the second polygon, is `ratio`. */
function inProportion(corners: number[], ratio: (first: number[], second: number[]) => Formula): Case[] {
  const [first, second] = halves(corners);
  const factor = ratio(first, second);
  const pairs = pairsOf([...first.keys()]).filter(([i, j]) => i === 0 || j - i < 3);
  return just(
    ...pairs.map(([i, j]) =>
      span(first[i] as number, first[j] as number).minus(span(second[i] as number, second[j] as number).times(factor)),
    ),
  );
}

/** At a known point of contact the distance alone would be a double root, so there the line is square to the radius. */
function touches(u: Unknowns, circle: number, a: number, b: number): Formula {
  const { centre, points } = u.figure.circle(circle);
  const contact = only(u.figure.pointsOn(a, b).filter((point) => points.includes(point)));
  return contact === undefined
    ? offLine(centre, a, b).abs().minus(u.radius(circle))
    : cosineBetween(centre, contact, a, b);
}

const DEFINITIONS: Record<RelationName, Definition> = {
  between: (_, p, a, b) => just(offLine(p, a, b)),
  collinear: (_, p, a, b) => just(offLine(p, a, b)),
  onCircle: (u, circle, p) => just(span(u.figure.circle(circle).centre, p).minus(u.radius(circle))),
  // Order keeps a polygon from collapsing. Nothing can make a triangle of three points that lie on a line.
  polygon: ({ figure }, ...corners) =>
    corners.length === 3 && figure.collinear(...(corners as Triple)) ? just(Formula.of(1)) : just(),
  parallel: (_, a, b, c, d) => just(sineBetween(a, b, c, d)),
  perpendicular: (_, a, b, c, d) => just(cosineBetween(a, b, c, d)),
  midpoint: (_, m, a, b) => just(...sameMean([m], [a, b])),
  bisects: (_, p, a, v, b) => just(turnFrom(v, a, v, p).minus(turnFrom(v, p, v, b))),
  perpendicularBisector: (_, p, q, a, b) => just(equalSpans(p, a, p, b), equalSpans(q, a, q, b)),
  similar: (_, ...corners) => inProportion(corners, (first, second) => outline(first).over(outline(second))),
  congruent: (_, ...corners) => inProportion(corners, () => Formula.of(1)),
  parallelogram: (_, a, b, c, d) => just(sineBetween(a, b, c, d), sineBetween(b, c, d, a)),
  rectangle: (_, a, b, c, d) => just(cosineBetween(a, b, b, c), cosineBetween(b, c, c, d), cosineBetween(c, d, d, a)),
  rhombus: (_, ...corners) => just(...allSame(sides(corners))),
  square: (_, a, b, c, d) => just(...allSame(sides([a, b, c, d])), cosineBetween(a, b, b, c)),
  equilateral: (_, ...corners) => just(...allSame(sides(corners))),
  regular: (_, ...corners) =>
    just(...allSame(sides(corners)), ...allSame(cornersOf(corners).map(([a, v, b]) => turnFrom(a, v, v, b)))),
  trapezoid: (_, ...corners) =>
    twoTurns(corners as Quad).map(([a, b, c, d]) => ({
      zero: [sineBetween(a, b, c, d)],
      claims: [relation('parallel', a, b, c, d)],
    })),
  kite: ({ figure: f }, ...corners) =>
    twoTurns(corners as Quad).map(([a, b, c, d]) => ({
      zero: [equalSpans(a, b, a, d), equalSpans(c, b, c, d)],
      claims: [equal(f.length(a, b), f.length(a, d)), equal(f.length(c, b), f.length(c, d))],
    })),
  isosceles: ({ figure: f }, ...corners) =>
    corners.length === 4
      ? twoTurns(corners as Quad).map(([a, b, c, d]) => ({
          zero: [sineBetween(a, b, c, d), turnFrom(a, b, a, d).plus(turnFrom(b, a, b, c))],
          claims: [relation('parallel', a, b, c, d)],
        }))
      : cornersOf(corners).map(([a, v, b]) => ({
          zero: [equalSpans(v, a, v, b)],
          claims: [equal(f.length(v, a), f.length(v, b))],
        })),
  right: ({ figure: f }, ...corners) =>
    cornersOf(corners).map(([a, v, b]) => ({
      zero: [cosineBetween(v, a, v, b)],
      claims: [equal(f.angle(a, v, b), 90)],
    })),
  centroid: (_, p, ...corners) => just(...sameMean([p], corners)),
  incentre: (_, p, ...corners) => just(...allSame(sidesOf(corners).map(([a, b]) => offLine(p, a, b)))),
  circumcentre: (_, p, ...corners) => just(...allSame(corners.map((corner) => span(p, corner)))),
  orthocentre: (_, p, a, b, c) => just(dotProduct(a, p, b, c), dotProduct(b, p, c, a)),
  midsegment({ figure: f }, p, q, ...corners) {
    const sidesFor = (end: number): Pair[] => {
      const own = sidesOf(corners).filter(([a, b]) => f.isOn(end, a, b));
      return own.length > 0 ? own : sidesOf(corners);
    };
    const areFacing = (first: Pair, second: Pair): boolean => new Set([...first, ...second]).size === corners.length;
    return sidesFor(p).flatMap((first) =>
      sidesFor(q)
        .filter((second) => areFacing(first, second))
        .map((second) => ({
          zero: [...sameMean([p], first), ...sameMean([q], second)],
          claims: [relation('midpoint', p, ...first), relation('midpoint', q, ...second)],
        })),
    );
  },
  tangent: (u, circle, a, b) => just(touches(u, circle, a, b)),
  circumscribed: (u, circle, ...corners) =>
    just(
      ...sidesOf(corners).map(([a, b]) => touches(u, circle, a, b)),
      ...allSame(sidesOf(corners).map(([a, b]) => offLine(u.figure.circle(circle).centre, a, b))),
    ),
  tangentCircles(u, first, second) {
    const [one, other] = [u.figure.circle(first), u.figure.circle(second)];
    const contact = only(one.points.filter((point) => other.points.includes(point)));
    if (contact !== undefined) return just(offLine(contact, one.centre, other.centre));
    const reaches = [u.radius(first).plus(u.radius(second)), u.radius(first).minus(u.radius(second)).abs()];
    return reaches.map((reach) => ({ zero: [span(one.centre, other.centre).minus(reach)] }));
  },
};

/** The ways in which a relation can hold. */
export function casesOf(unknowns: Unknowns, { name, args }: Relation): Case[] {
  return DEFINITIONS[name](unknowns, ...args);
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
          .minus(u.of(f.ofPolygon(kind, second)).times(outline(first).over(outline(second)))),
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
      return [twoTurns(corners as Quad).map((turn) => ({ zero: [sineBetween(...turn), isHeightOn(turn)] }))];
    if (corners.length > 4) return [];
    const product = height.times(u.of(f.ofPolygon('base', corners))).over(corners.length === 3 ? 2 : 1);
    const isTheSameOnAll = is('rhombus', 'square', 'regular', 'equilateral');
    return [just(product.minus(u.area(corners)), ...(isTheSameOnAll ? [isHeightOn(corners)] : []))];
  });
  return [...corresponding, ...own];
}
