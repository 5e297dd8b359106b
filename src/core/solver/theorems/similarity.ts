import { cornersOf, type Pair, pairsOf, sidesOf, type Triple, turns, turnsAndFlips } from '../../common/lists.ts';
import { halves } from '../../relations/definitions.ts';
import { type Expression, over, quantitiesIn, squared } from '../algebra/expression.ts';
import { type Claim, type Equation, equal, expressionsOf, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { between, perDrawing, polygon, property, rightAngle, type Theorem } from './theorem.ts';

/** Each triangle is compared with this many earlier ones of its kind; the rest follow through those. */
const MAX_PARTNERS = 4;

const inEveryOrder = perDrawing((drawing) =>
  drawing.triangles.length > 1 ? drawing.triangles.flatMap(turnsAndFlips) : [],
);

type Measure = (f: Figure, ...triangle: Triple) => Expression;

const angleAtA: Measure = (f, a, b, c) => f.angle(b, a, c);
const angleAtB: Measure = (f, a, b, c) => f.angle(a, b, c);
const sideAB: Measure = (f, a, b) => f.length(a, b);
const sideAC: Measure = (f, a, _, c) => f.length(a, c);
const sideBC: Measure = (f, _, b, c) => f.length(b, c);

interface Criterion {
  /** Measures that are equal in the two triangles. */
  equal: Measure[];
  /** Sides that are in one ratio. */
  proportional?: Measure[];
  isRightAtA?: true;
}

/** Finds its pairs by hashing the measures' normal forms. */
function criterion(name: string, conclusion: 'similar' | 'congruent', test: Criterion): Theorem {
  const [unit, ...proportional] = test.proportional ?? [];
  return {
    name,
    stage: 'ratio',
    state(f, ...corners) {
      const [first, second] = halves(corners) as [Triple, Triple];
      const both = (measure: Measure): [Expression, Expression] => [measure(f, ...first), measure(f, ...second)];
      const needs: Claim[] = [
        polygon(...first),
        polygon(...second),
        ...(test.isRightAtA ? [first, second].map(([a, b, c]) => rightAngle(f, b, a, c)) : []),
        ...test.equal.map((measure) => equal(...both(measure))).filter(({ left, right }) => left !== right),
        ...proportional.map((side) => equal(over(...both(unit as Measure)), over(...both(side)))),
      ];
      return { needs, gives: [relation(conclusion, ...corners)] };
    },
    *match(k, f) {
      const hashOf = ([a, b, c]: Triple): number => {
        if (test.isRightAtA && !k.isRight(b, a, c)) return Number.NaN;
        let hash = 0.1;
        for (const measure of test.equal) hash = hash * Math.E + k.table.sample(measure(f, a, b, c));
        const scale = unit ? k.table.sample(unit(f, a, b, c)) : 1;
        for (const side of proportional) hash = hash * Math.E + k.table.sample(side(f, a, b, c)) / scale;
        return Math.round(hash * 1e6);
      };
      const alike = new Map<number, Triple[]>();
      const orders = inEveryOrder(k);
      for (const order of orders) {
        const hash = hashOf(order);
        const group = Number.isNaN(hash) ? undefined : alike.get(hash);
        if (!group) alike.set(hash, [order]);
        for (const partner of group ?? []) {
          if (partner.every((corner) => order.includes(corner))) continue;
          const corners = [...partner, ...order];
          if (!k.has(relation('congruent', ...corners)) && !k.has(relation(conclusion, ...corners))) yield corners;
        }
        if (group && group.length < MAX_PARTNERS) group.push(order);
      }
    },
  };
}

export const sss = criterion('SSS congruence', 'congruent', { equal: [sideAB, sideAC, sideBC] });
export const sas = criterion('SAS congruence', 'congruent', { equal: [sideAB, angleAtA, sideAC] });
export const asa = criterion('ASA congruence', 'congruent', { equal: [angleAtA, sideAB, angleAtB] });
export const hl = criterion('HL congruence', 'congruent', { equal: [sideBC, sideAB], isRightAtA: true });
export const aa = criterion('AA similarity', 'similar', { equal: [angleAtA, angleAtB] });
const hashedSas = criterion('SAS similarity', 'similar', { equal: [angleAtA], proportional: [sideAB, sideAC] });
export const sasSimilarity: Theorem = {
  ...hashedSas,
  *match(k, f) {
    yield* hashedSas.match(k, f);
    // The hash knows nothing of a proportion that a literal states.
    const ends = [...quantitiesIn(k.proportions.flatMap(({ claim }) => expressionsOf(claim)))];
    if (ends.length === 0) return;
    const isNamed = (a: number, b: number): boolean => ends.some(({ points }) => points.every((p) => f.isOn(p, a, b)));
    const orders = inEveryOrder(k).filter(([a, b, c]) => isNamed(a, b) && isNamed(a, c));
    for (const [first, second] of pairsOf(orders)) {
      const isOther = first.some((corner) => !second.includes(corner));
      if (isOther && k.same(angleAtA(f, ...first), angleAtA(f, ...second))) yield [...first, ...second];
    }
  },
};
export const sssSimilarity = criterion('SSS similarity', 'similar', {
  equal: [],
  proportional: [sideAB, sideAC, sideBC],
});

function matchingAngles(f: Figure, corners: number[]): Equation[] {
  const [first, second] = halves(corners).map(cornersOf) as [Triple[], Triple[]];
  return first.map((corner, index) => equal(f.angle(...corner), f.angle(...(second[index] as Triple))));
}

/** Sides and, up to a quadrilateral, diagonals. */
function matchingLengths(f: Figure, corners: number[]): [Expression, Expression][] {
  const [first, second] = halves(corners).map(corners.length > 8 ? sidesOf : pairsOf) as [Pair[], Pair[]];
  return first.map((ends, index) => [f.length(...ends), f.length(...(second[index] as Pair))]);
}

export const congruentParts = property('Corresponding parts of congruent figures', 'congruent', (f, ...corners) => [
  ...matchingLengths(f, corners).map((pair) => equal(...pair)),
  ...matchingAngles(f, corners),
]);

export const similarParts = property('Corresponding parts of similar figures', 'similar', (f, ...corners) => [
  ...matchingAngles(f, corners),
  ...pairsOf(matchingLengths(f, corners)).map(([one, other]) => equal(over(...one), over(...other))),
]);

function similarPairs(k: Knowledge): number[][] {
  return k.all('similar').flatMap((corners) => [[...corners], halves(corners).reverse().flat()]);
}

function ofSimilarFigures(
  name: string,
  isWanted: (f: Figure, first: number[], second: number[]) => boolean,
  gives: (f: Figure, first: number[], second: number[], scale: Expression) => Equation,
): Theorem {
  return {
    ...property(name, 'similar', (f, ...corners) =>
      matchingLengths(f, corners).map((pair) => gives(f, ...halves(corners), over(...pair))),
    ),
    match: (k, f) => similarPairs(k).filter((corners) => isWanted(f, ...halves(corners))),
  };
}

export const similarPerimeters = ofSimilarFigures(
  'Perimeters of similar figures',
  (f, first) => f.hasMeasure('perimeter', first),
  (f, first, second, scale) => equal(over(f.ofPolygon('perimeter', first), f.ofPolygon('perimeter', second)), scale),
);

export const similarAreas = ofSimilarFigures(
  'Areas of similar figures',
  (f, first) => f.hasMeasure('area', first),
  (f, first, second, scale) => equal(over(f.area(...first), f.area(...second)), squared(scale)),
);

export const similarHeights = ofSimilarFigures(
  'Heights of similar figures',
  (f, first, second) => f.hasMeasure('height', first) && f.hasMeasure('height', second),
  (f, first, second, scale) => equal(over(f.ofPolygon('height', first), f.ofPolygon('height', second)), scale),
);

export const scaleFactor = ofSimilarFigures(
  'Definition of the scale factor',
  (f, first, second) =>
    f
      .mentioned('scale')
      .some(
        ({ points }) =>
          `${halves(points).map((each) => each.toSorted())}` === `${[first.toSorted(), second.toSorted()]}`,
      ),
  (f, first, second, scale) => equal(f.scale(first, second), scale),
);

export const congruentAreas: Theorem = {
  name: 'Congruent figures have equal areas',
  stage: 'basic',
  state(f, ...corners) {
    const [first, second] = halves(corners);
    return { needs: [relation('congruent', ...corners)], gives: [equal(f.area(...first), f.area(...second))] };
  },
  match: (k, f) => k.all('congruent').filter((corners) => halves(corners).some((each) => f.hasMeasure('area', each))),
};

export const similarCevians: Theorem = {
  name: 'Corresponding segments of similar triangles',
  stage: 'ratio',
  state: (f, a, b, c, p, q, r, d, s) => ({
    needs: [
      relation('similar', a, b, c, p, q, r),
      between(b, d, c),
      between(q, s, r),
      equal(over(f.length(b, d), f.length(b, c)), over(f.length(q, s), f.length(q, r))),
    ],
    gives: [relation('similar', a, b, d, p, q, s), relation('similar', a, c, d, p, r, s)],
  }),
  *match(k, f) {
    for (const corners of k.all('similar').filter((each) => each.length === 6)) {
      const [first, second] = halves(corners).map(turns) as [Triple[], Triple[]];
      for (const [index, [a, b, c]] of first.entries()) {
        const [p, q, r] = second[index] as Triple;
        for (const d of f.pointsBetween(b, c).filter((foot) => k.drawing.joins(a, foot))) {
          for (const s of f.pointsBetween(q, r)) if (k.drawing.joins(p, s)) yield [a, b, c, p, q, r, d, s];
        }
      }
    }
  },
};
