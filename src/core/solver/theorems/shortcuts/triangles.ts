import { type Quad, type Triple, turns } from '../../../common/lists.ts';
import { halves } from '../../../relations/definitions.ts';
import {
  type Expression,
  half,
  isQuantity,
  over,
  type Quantity,
  root,
  sum,
  tan,
  times,
} from '../../algebra/expression.ts';
import { type Bound, type Claim, equal, relation } from '../../facts/claim.ts';
import type { Knowledge } from '../../facts/knowledge.ts';
import type { Figure } from '../../figure/figure.ts';
import { halving, medianToHypotenuse, triangleMidsegment } from '../cevians.ts';
import { isoscelesHeight } from '../distances.ts';
import { triangleProportionality } from '../parallels.ts';
import { sideLengths } from '../polygons.ts';
import { similarCevians } from '../similarity.ts';
import {
  allEqual,
  between,
  equalLengths,
  onLine,
  parallel,
  polygon,
  rightAngle,
  shortcut,
  type Theorem,
} from '../theorem.ts';
import { isoscelesAltitude, maybeAltitudes, maybeIsosceles, rightTriangles } from '../triangles.ts';
import { heightsOn } from './areas.ts';

/** With the right angle first, and the other two corners in both orders. */
const rightTrianglesBothWays = (k: Knowledge): Triple[] =>
  rightTriangles(k).flatMap(([a, b, c]): Triple[] => [
    [a, b, c],
    [a, c, b],
  ]);

/** With the right angle first, and then an angle of this size. */
const rightTrianglesWith =
  (size: number) =>
  (k: Knowledge, f: Figure): Triple[] =>
    rightTrianglesBothWays(k).filter(([a, b, c]) => k.same(f.angle(a, b, c), size));

export const acuteAngles = shortcut(
  'The acute angles of a right triangle are complementary',
  (f, a, b, c) => ({
    needs: [polygon(a, b, c), rightAngle(f, b, a, c)],
    gives: [equal(sum(f.angle(a, b, c), f.angle(a, c, b)), 90)],
  }),
  rightTriangles,
);

export const isAcute = (angle: Quantity): Bound => ({ kind: 'bound', quantity: angle, side: 'below', limit: 90 });

/** It rules out the obtuse angle that has the same sine. */
export const otherAnglesAcute = shortcut(
  'The other two angles of a right triangle are acute',
  (f, a, b, c) => ({
    needs: acuteAngles.state(f, a, b, c).needs,
    gives: [f.angle(a, b, c), f.angle(a, c, b)].filter(isQuantity).map(isAcute),
  }),
  rightTriangles,
);

/** The right angle is at A and the angle of 30° at B. `isAtB` says which of the acute angles the premise gives. */
export const halfEquilateral = shortcut(
  'Sides of a 30°-60°-90° triangle',
  (f, a, b, c, isAtB) => ({
    needs: [
      polygon(a, b, c),
      rightAngle(f, b, a, c),
      isAtB ? equal(f.angle(a, b, c), 30) : equal(f.angle(a, c, b), 60),
    ],
    gives: [
      equal(f.length(b, c), times(2, f.length(a, c))),
      equal(f.length(a, b), times(root(3), f.length(a, c))),
      equal(f.length(a, b), times(half(root(3)), f.length(b, c))),
    ],
  }),
  (k, f) =>
    rightTrianglesWith(30)(k, f).flatMap((corners) => [
      [...corners, 1],
      [...corners, 0],
    ]),
);

export const halfHypotenuse = shortcut(
  'A leg that is half the hypotenuse lies opposite an angle of 30°',
  (f, a, b, c) => ({
    needs: [polygon(a, b, c), rightAngle(f, b, a, c), equal(f.length(b, c), times(2, f.length(a, c)))],
    gives: [equal(f.angle(a, b, c), 30)],
  }),
  rightTrianglesWith(30),
);

export const halfSquare = shortcut(
  'Sides of a 45°-45°-90° triangle',
  (f, a, b, c) => ({
    needs: [polygon(a, b, c), rightAngle(f, b, a, c), equal(f.angle(a, b, c), 45)],
    gives: [
      equalLengths(f, a, b, a, c),
      ...[b, c].map((end) => equal(f.length(b, c), times(root(2), f.length(a, end)))),
    ],
  }),
  rightTrianglesWith(45),
);

export const isoscelesRight = shortcut(
  'Angles of an isosceles right triangle',
  (f, a, b, c) => ({
    needs: [polygon(a, b, c), rightAngle(f, b, a, c), equalLengths(f, a, b, a, c)],
    gives: [equal(f.angle(a, b, c), 45)],
  }),
  rightTrianglesWith(45),
);

const trianglesThatAre = (k: Knowledge, kind: 'isosceles' | 'right'): Triple[] =>
  k.all<Triple>(kind).flatMap((corners) => (corners.length === 3 ? turns(corners) : []));

/** It saves a proof by cases. `corner` is the size of the angle at A. */
export const apexByAngle = shortcut(
  'A right or obtuse angle of an isosceles triangle lies between its equal sides',
  (f, a, b, c, corner) => ({
    needs: [relation('isosceles', a, b, c), equal(f.angle(b, a, c), corner)],
    layout: corner >= 90,
    gives: [equalLengths(f, a, b, a, c), equal(f.angle(a, b, c), f.angle(a, c, b))],
  }),
  (k, f) => trianglesThatAre(k, 'isosceles').map(([a, b, c]) => [a, b, c, k.value(f.angle(b, a, c)) ?? 0]),
);

/** It saves a proof by cases. `isBySides` says whether the premise has the equal sides or the equal angles. */
export const rightAngleAtApex = shortcut(
  'An isosceles right triangle has its right angle at the apex, and base angles of 45°',
  (f, a, b, c, isBySides) => ({
    needs: [
      relation('right', a, b, c),
      isBySides ? equalLengths(f, a, b, a, c) : equal(f.angle(a, b, c), f.angle(a, c, b)),
    ],
    gives: [rightAngle(f, b, a, c), equal(f.angle(a, b, c), 45), equal(f.angle(a, c, b), 45)],
  }),
  (k) => trianglesThatAre(k, 'right').flatMap((corners) => [0, 1].map((isBySides) => [...corners, isBySides])),
);

const anglesOf = (f: Figure, a: number, b: number, c: number): Expression[] => [
  f.angle(b, a, c),
  f.angle(a, b, c),
  f.angle(a, c, b),
];

const equilateralParts = (f: Figure, ...corners: Triple): Claim[] => [
  ...allEqual(sideLengths(f, corners)),
  ...allEqual(anglesOf(f, ...corners)),
  ...anglesOf(f, ...corners).map((angle) => equal(angle, 60)),
];

const equilateralOnes = (k: Knowledge, f: Figure): Triple[] =>
  maybeIsosceles(k).filter((corners) => anglesOf(f, ...corners).every((angle) => k.same(angle, 60)));

/** The corners of each polygon with equal sides, after 1 if it is known as regular and 0 if as equilateral. */
export const equalSided = (k: Knowledge): number[][] =>
  (['equilateral', 'regular'] as const).flatMap((kind, isRegular) =>
    k.all(kind).map((corners) => [isRegular, ...corners]),
  );

export const equilateral = shortcut(
  'Properties of an equilateral triangle',
  (f, isRegular, a, b, c) => ({
    needs: [relation(isRegular ? 'regular' : 'equilateral', a, b, c)],
    gives: equilateralParts(f, a, b, c),
  }),
  (k) => equalSided(k).filter((args) => args.length === 4),
);

export const anglesOfEqualSides = shortcut(
  'A triangle with three equal sides has angles of 60°',
  (f, a, b, c) => ({
    needs: [polygon(a, b, c), equalLengths(f, a, b, a, c), equalLengths(f, a, b, b, c)],
    gives: anglesOf(f, a, b, c).map((angle) => equal(angle, 60)),
  }),
  (k, f) =>
    equilateralOnes(k, f).flatMap(([a, b, c]) => [
      [a, b, c],
      [a, c, b],
    ]),
);

/** `corner` says which angle the premise gives. */
export const equilateralByAngle = shortcut(
  'An isosceles triangle with an angle of 60° is equilateral',
  (f, a, b, c, corner) => ({
    needs: [polygon(a, b, c), equalLengths(f, a, b, a, c), equal(anglesOf(f, a, b, c)[corner] ?? 0, 60)],
    gives: equilateralParts(f, a, b, c),
  }),
  (k, f) => equilateralOnes(k, f).flatMap((corners) => [0, 1, 2].map((corner) => [...corners, corner])),
);

/** All that the axis AD of an isosceles triangle does. */
const axisParts = (f: Figure, ...[a, b, c, d]: Quad): Claim[] => [
  equalLengths(f, b, d, d, c),
  equal(f.angle(b, a, d), f.angle(c, a, d)),
  ...[b, c].flatMap((end) => [
    rightAngle(f, a, d, end),
    equal(f.length(end, d), half(f.length(b, c))),
    equal(f.angle(end, a, d), half(f.angle(b, a, c))),
  ]),
];

/** `known` says which of those is the premise: the halved base, the halved angle, or one of the right angles. */
export const isoscelesAxis = shortcut(
  'In an isosceles triangle the altitude, median and angle bisector coincide',
  (f, a, b, c, d, known) => ({
    needs: [
      polygon(a, b, c),
      equalLengths(f, a, b, a, c),
      between(b, d, c),
      ...axisParts(f, a, b, c, d).slice(known, known + 1),
    ],
    gives: axisParts(f, a, b, c, d),
  }),
  (k, f) => [...isoscelesAltitude.match(k, f)].flatMap((points) => [0, 1, 2, 5].map((known) => [...points, known])),
);

export const onPerpendicularBisector = shortcut(
  'A point on the perpendicular bisector of a segment is equidistant from its ends',
  (f, a, b, c, d, end) => ({
    needs: [...halving(f, b, d, c), rightAngle(f, a, d, end)],
    layout: end === b || end === c,
    gives: [equalLengths(f, a, b, a, c)],
  }),
  (k) => maybeAltitudes(k).flatMap(([a, b, c, d]) => [b, c].map((end) => [a, b, c, d, end])),
);

export const midpointOfHypotenuse = shortcut(
  'The midpoint of a hypotenuse is equally far from all three corners',
  (f, a, b, c, m) => ({
    needs: medianToHypotenuse.state(f, a, b, c, m).needs,
    gives: [b, c].map((end) => equalLengths(f, m, a, m, end)),
  }),
  medianToHypotenuse.match,
);

/** PA and PB are the perpendiculars from P on the sides of the angle at V. Either of the two equations gives the other. */
function ofBisector(name: string, areAnglesGiven: boolean): Theorem {
  return shortcut(
    name,
    (f, v, p, a, b) => {
      const [angles, distances] = [equal(f.angle(a, v, p), f.angle(b, v, p)), equalLengths(f, p, a, p, b)];
      const feet = [a, b].flatMap((foot) => [polygon(v, p, foot), rightAngle(f, v, foot, p)]);
      return { needs: [areAnglesGiven ? angles : distances, ...feet], gives: [areAnglesGiven ? distances : angles] };
    },
    rightKites,
  );
}

export const pointOnBisector = ofBisector('A point on an angle bisector is equidistant from the sides', true);
export const bisectorByDistances = ofBisector(
  'A point equidistant from the sides of an angle lies on its bisector',
  false,
);

/** V, P, A, B: two right triangles on the hypotenuse VP, with equal angles at V. */
function rightKites(k: Knowledge, f: Figure): Quad[] {
  const triangles = rightTrianglesBothWays(k);
  return triangles.flatMap(([a, v, p]) =>
    triangles.flatMap(([b, w, q]): Quad[] =>
      a < b && v === w && p === q && k.same(f.angle(a, v, p), f.angle(b, v, p)) ? [[v, p, a, b]] : [],
    ),
  );
}

export const similarByParallel = shortcut(
  'A parallel to a side cuts off a similar triangle',
  (_, a, d, b, e, c) => ({
    needs: [polygon(a, b, c), parallel(d, e, b, c), between(a, d, b), between(a, e, c)],
    gives: [relation('similar', a, d, e, a, b, c)],
  }),
  triangleProportionality.match,
);

export const similarAcrossParallels = shortcut(
  'Segments that cross between parallels form similar triangles',
  (_, a, d, b, e, c) => ({
    needs: [polygon(a, b, c), parallel(d, e, b, c), between(d, a, b), between(e, a, c)],
    gives: [relation('similar', a, d, e, a, b, c)],
  }),
  triangleProportionality.match,
);

/** MN is given as a midsegment, and its ends lie on AB and AC. */
export const givenMidsegment = shortcut(
  'A midsegment is parallel to the third side and half as long',
  (f, a, b, c, m, n) => ({
    needs: [relation('midsegment', m, n, a, b, c), between(a, m, b), between(a, n, c)],
    gives: triangleMidsegment.state(f, a, b, c, m, n).gives,
  }),
  (k, f) => (k.all('midsegment').length > 0 ? triangleMidsegment.match(k, f) : []),
);

export const heightByBaseAngle = shortcut(
  'The height of an isosceles triangle is half its base times the tangent of a base angle',
  (f, a, b, c) => ({
    needs: [polygon(a, b, c), equalLengths(f, a, b, a, c)],
    gives: [f.angle(a, b, c), f.angle(a, c, b)].map((angle) =>
      equal(f.distance(a, b, c), times(half(f.length(b, c)), tan(angle))),
    ),
  }),
  isoscelesHeight.match,
);

export const midsegmentConverse = shortcut(
  'The parallel to a side through the midpoint of another is a midsegment',
  (f, a, d, b, e, c) => ({
    needs: [polygon(a, b, c), parallel(d, e, b, c), ...halving(f, a, d, b), between(a, e, c)],
    gives: [equalLengths(f, a, e, e, c), equal(f.length(d, e), half(f.length(b, c)))],
  }),
  (k, f) =>
    ([...triangleProportionality.match(k, f)] as [number, ...Quad][]).flatMap(([a, d, b, e, c]) => [
      [a, d, b, e, c],
      [a, e, c, d, b],
    ]),
);

/** AD and PS are the altitudes, and they make their right angles with DE and ST. */
export const similarAltitudes = shortcut(
  'Altitudes of similar triangles are in the ratio of their sides',
  (f, a, b, c, p, q, r, d, e, s, t) => ({
    needs: [
      relation('similar', a, b, c, p, q, r),
      ...[d, e].flatMap((point) => onLine(point, b, c)),
      ...[s, t].flatMap((point) => onLine(point, q, r)),
      rightAngle(f, a, d, e),
      rightAngle(f, p, s, t),
    ],
    gives: inRatioOfSides(f, f.length(a, d), f.length(p, s), [a, b, c], [p, q, r]),
  }),
  (k) =>
    k
      .all('similar')
      .filter((corners) => corners.length === 6)
      .flatMap((corners) => {
        const [first, second] = halves(corners).map(turns) as [Triple[], Triple[]];
        const feet = ([a, b, c]: Triple): number[][] =>
          heightsOn(k, [a], b, c)
            .filter(([, d]) => d !== b && d !== c)
            .map((height) => height.slice(1));
        return first.flatMap((one, index) => {
          const other = second[index] as Triple;
          return feet(one).flatMap((own) => feet(other).map((its) => [...one, ...other, ...own, ...its]));
        });
      }),
);

/** AD and PS are the medians. */
export const similarMedians = shortcut(
  'Medians of similar triangles are in the ratio of their sides',
  (f, a, b, c, p, q, r, d, s) => ({
    needs: [relation('similar', a, b, c, p, q, r), relation('midpoint', d, b, c), relation('midpoint', s, q, r)],
    gives: inRatioOfSides(f, f.length(a, d), f.length(p, s), [a, b, c], [p, q, r]),
  }),
  similarCevians.match,
);

function inRatioOfSides(f: Figure, part: Expression, counterpart: Expression, first: Triple, second: Triple): Claim[] {
  const others = sideLengths(f, second);
  return sideLengths(f, first).map((side, at) => equal(over(part, counterpart), over(side, others[at] as Expression)));
}
