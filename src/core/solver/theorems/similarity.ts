import { cornersOf, type Pair, pairsOf, sidesOf, type Triple, turns, turnsAndFlips } from '../../common/lists.ts';
import { halves } from '../../relations/definitions.ts';
import { type Expression, over, quantitiesIn, squared } from '../algebra/expression.ts';
import { type Claim, type Equation, equal, expressionsOf, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { distance } from '../figure/layout.ts';
import { betweenTriples } from './lines.ts';
import { agree, between, polygon, property, type Theorem } from './theorem.ts';

/** Each triangle is compared with this many earlier ones of its kind; the rest follow through those. */
const MAX_PARTNERS = 4;

/** The triangles that may be similar to another one. */
function withPartners({ drawing: { triangles }, guide }: Knowledge): Triple[] {
  if (triangles.length < 2) return [];
  if (!guide) return triangles;
  const shapes = triangles.map(([a, b, c], index) => {
    const [one, two, three] = [distance(guide, a, b), distance(guide, b, c), distance(guide, c, a)];
    const total = one + two + three;
    return { index, least: Math.min(one, two, three) / total, most: Math.max(one, two, three) / total };
  });
  shapes.sort((a, b) => a.least - b.least);
  const partnered = new Set<number>();
  for (const [at, shape] of shapes.entries()) {
    for (let next = at + 1, other = shapes[next]; other && agree(shape.least, other.least); other = shapes[++next]) {
      if (agree(shape.most, other.most)) partnered.add(shape.index).add(other.index);
    }
  }
  return triangles.filter((_, index) => partnered.has(index));
}

/** A triangle with its corners in one order, as A, B and C. */
interface Ordered {
  corners: Triple;
  angleAtA: Expression;
  angleAtB: Expression;
  sideAB: Expression;
  sideAC: Expression;
  sideBC: Expression;
}

type Measure = Exclude<keyof Ordered, 'corners'>;

function ordered(f: Figure, a: number, b: number, c: number): Ordered {
  return {
    corners: [a, b, c],
    sideAB: f.length(a, b),
    sideAC: f.length(a, c),
    sideBC: f.length(b, c),
    angleAtA: f.angle(b, a, c),
    angleAtB: f.angle(a, b, c),
  };
}

function inEveryOrder(k: Knowledge): Ordered[] {
  return withPartners(k)
    .flatMap(turnsAndFlips)
    .map(([a, b, c]) => ordered(k.figure, a, b, c));
}

interface Criterion {
  /** Measures that are equal in the two triangles. */
  equal: Measure[];
  /** Sides that are in one ratio. */
  proportional?: Measure[];
  isRightAtA?: true;
  /** In how many orders of its corners a triangle must be compared: one, its three turns, or all six. */
  orders: 1 | 3 | 6;
}

/** Finds its pairs by hashing the measures' normal forms. */
function criterion(name: string, conclusion: 'similar' | 'congruent', test: Criterion): Theorem {
  const [unit, ...proportional] = test.proportional ?? [];
  return {
    name,
    stage: 'ratio',
    state(f, ...corners) {
      const [first, second] = halves(corners).map((half) => ordered(f, ...(half as Triple))) as [Ordered, Ordered];
      const ratio = (side: Measure): Expression => over(first[side], second[side]);
      const needs: Claim[] = [
        polygon(...first.corners),
        polygon(...second.corners),
        ...(test.isRightAtA ? [equal(first.angleAtA, 90), equal(second.angleAtA, 90)] : []),
        ...test.equal.filter((each) => first[each] !== second[each]).map((each) => equal(first[each], second[each])),
        ...proportional.map((side) => equal(ratio(unit as Measure), ratio(side))),
      ];
      return { needs, gives: [relation(conclusion, ...corners)] };
    },
    *match(k) {
      for (const corners of alikeIn(k, test))
        if (k.lacksProofOf(relation('congruent', ...corners)) && k.lacksProofOf(relation(conclusion, ...corners)))
          yield corners;
    },
  };
}

function hashOf(k: Knowledge, triangle: Ordered, { equal, proportional = [] }: Criterion): number {
  let hash = 0.1;
  for (const measure of equal) hash = hash * Math.E + k.table.sample(triangle[measure]);
  for (let i = 1; i < proportional.length; i++)
    hash = hash * Math.E + k.size(triangle[proportional[i] as Measure]) / k.size(triangle[proportional[0] as Measure]);
  return Math.round(hash * 1e6);
}

/** The corners of each two triangles that agree in what the criterion asks. */
function alikeIn(k: Knowledge, test: Criterion): number[][] {
  const groups = new Map<number, Triple[]>();
  const pairs: number[][] = [];
  // Any two angles show that triangles are similar, but one pair may be much easier to prove equal than another.
  const orders = k.keepsAlternatives && test.equal.length > 0 ? Math.max(3, test.orders) : test.orders;
  let index = 0;
  for (const triangle of k.remembered(inEveryOrder)) {
    const isCompared = index++ % 6 < orders;
    if (test.isRightAtA && !k.same(triangle.angleAtA, 90)) continue;
    const { corners } = triangle;
    const hash = hashOf(k, triangle, test);
    const group = Number.isNaN(hash) ? undefined : groups.get(hash);
    if (!group) groups.set(hash, [corners]);
    else {
      for (const partner of isCompared ? group : []) {
        if (partner.some((corner) => !corners.includes(corner))) pairs.push(partner.concat(corners));
      }
      if (group.length < MAX_PARTNERS) group.push(corners);
    }
  }
  return pairs;
}

export const sss = criterion('SSS congruence', 'congruent', { equal: ['sideAB', 'sideAC', 'sideBC'], orders: 1 });
export const sas = criterion('SAS congruence', 'congruent', { equal: ['sideAB', 'angleAtA', 'sideAC'], orders: 3 });
export const asa = criterion('ASA congruence', 'congruent', { equal: ['angleAtA', 'sideAB', 'angleAtB'], orders: 3 });
export const aas: Theorem = {
  ...criterion('AAS congruence', 'congruent', { equal: ['angleAtA', 'angleAtB', 'sideBC'], orders: 6 }),
  stage: 'shortcut',
};
export const hl = criterion('HL congruence', 'congruent', { equal: ['sideBC', 'sideAB'], isRightAtA: true, orders: 6 });
export const aa = criterion('AA similarity', 'similar', { equal: ['angleAtA', 'angleAtB'], orders: 1 });
const hashedSas = criterion('SAS similarity', 'similar', {
  equal: ['angleAtA'],
  proportional: ['sideAB', 'sideAC'],
  orders: 3,
});
export const sasSimilarity: Theorem = {
  ...hashedSas,
  *match(k, f) {
    yield* hashedSas.match(k, f);
    // The hash knows nothing of a proportion that a literal states.
    const ends = [...quantitiesIn(k.proportions.flatMap(({ claim }) => expressionsOf(claim)))];
    if (ends.length === 0) return;
    const isNamed = (a: number, b: number): boolean => ends.some(({ points }) => points.every((p) => f.isOn(p, a, b)));
    const orders = k.remembered(inEveryOrder).filter(({ corners: [a, b, c] }) => isNamed(a, b) && isNamed(a, c));
    for (const [first, second] of pairsOf(orders)) {
      const isOther = first.corners.some((corner) => !second.corners.includes(corner));
      if (isOther && k.same(first.angleAtA, second.angleAtA)) yield [...first.corners, ...second.corners];
    }
  },
};
export const sssSimilarity = criterion('SSS similarity', 'similar', {
  equal: [],
  proportional: ['sideAB', 'sideAC', 'sideBC'],
  orders: 1,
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

/** The parts of AB and of PQ, each as the first part, the second and the whole. */
const partsOf = (f: Figure, a: number, m: number, b: number): Expression[] => [
  f.length(a, m),
  f.length(m, b),
  f.length(a, b),
];

/** `skipped` says which of the first part, the second and the whole the premise leaves out. */
export const dividedAlike: Theorem = {
  name: 'Segments that are divided in the same ratio',
  stage: 'law',
  state(f, a, m, b, p, n, q, skipped) {
    const [first, second] = [partsOf(f, a, m, b), partsOf(f, p, n, q)];
    const ratios = first.map((part, index) => over(part, second[index] as Expression));
    const [one, other] = ratios.toSpliced(skipped % 3, 1) as [Expression, Expression];
    return {
      needs: [between(a, m, b), between(p, n, q), equal(one, other)],
      gives: [equal(ratios[skipped % 3] as Expression, one)],
    };
  },
  *match(k, f) {
    for (const [one, other] of k.remembered(dividedAlikeOnGuide)) {
      const [first, second] = [partsOf(f, ...one), partsOf(f, ...other)];
      const ratios = first.map((part, index) => k.size(part) / k.size(second[index] as Expression));
      const sharing = ratios.map((_, skipped) => k.same(...(ratios.toSpliced(skipped, 1) as Pair)));
      if (sharing.includes(true) && sharing.includes(false)) yield [...one, ...other, sharing.indexOf(true)];
    }
  },
};

function dividedAlikeOnGuide({ figure, guide }: Knowledge): [Triple, Triple][] {
  if (!guide) return [];
  const divided = betweenTriples(figure).map(([a, m, b]) => {
    const share = distance(guide, a, m) / distance(guide, a, b);
    return { share: Math.min(share, 1 - share), points: (share < 0.5 ? [a, m, b] : [b, m, a]) as Triple };
  });
  return pairsOf(divided)
    .filter(([one, other]) => agree(one.share, other.share))
    .map(([one, other]) => [one.points, other.points]);
}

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
