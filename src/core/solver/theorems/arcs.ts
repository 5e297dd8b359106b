import { pairsOf, type Quad, type Triple, triplesOf, turns } from '../../common/lists.ts';
import { type Expression, half, over, squared, sum, times } from '../algebra/expression.ts';
import { equal } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { arcArgs, arcAvoiding, arcFrom, arcOf, arcThrough, minorArc, ofArc, otherArc } from '../figure/arcs.ts';
import type { Figure } from '../figure/figure.ts';
import { opening } from '../figure/layout.ts';
import { seeing } from './concyclic.ts';
import {
  agree,
  areEqualOn,
  between,
  equalLengths,
  onCircle,
  perDrawing,
  polygon,
  rightAngle,
  type Theorem,
  trueOnGuide,
} from './theorem.ts';
import { maybeIsosceles } from './triangles.ts';

/** The measure of the arc AB on which P does not lie. */
export function arcFacing(f: Figure, circle: number, a: number, p: number, b: number): Expression {
  return ofArc(f, arcAvoiding(f, circle, a, p, b));
}

/** Every chord AB, drawn or not, after the index of its circle. */
export function chordsOf(f: Figure): Triple[] {
  return f.circles.flatMap(({ points }, circle) => pairsOf(points).map(([a, b]): Triple => [circle, a, b]));
}

/** Every three points A, P, B of a circle, after its index, with each of them in the middle once. */
function circleTriples(f: Figure): Quad[] {
  return f.circles.flatMap(({ points }, circle) =>
    triplesOf(points)
      .filter((triple) => !f.collinear(...triple))
      .flatMap((triple) => turns(triple).map((turn): Quad => [circle, ...turn])),
  );
}

export const inscribedAngles = (k: Knowledge, f: Figure): Quad[] =>
  circleTriples(f).filter(([, a, p, b]) => k.drawing.joins(a, p) && k.drawing.joins(p, b));

const arcsOf = (f: Figure, kind: 'arc' | 'arcLength' | 'sectorArea'): number[][] =>
  f.mentioned(kind).map((quantity) => arcArgs(arcOf(f, quantity)));

export const radii: Theorem = {
  name: 'Radius of a circle',
  stage: 'figure',
  state: (f, circle, p) => ({
    needs: onCircle(circle, p),
    gives: [equal(f.length(f.circle(circle).centre, p), f.radius(circle))],
  }),
  match: (_, f) => f.circles.flatMap(({ points }, circle) => points.map((p) => [circle, p])),
};

function circleMeasure(
  name: string,
  kind: 'diameter' | 'circumference' | 'circleArea',
  of: (r: Expression) => Expression,
): Theorem {
  return {
    name,
    stage: 'figure',
    state: (f, circle) => ({ needs: [], gives: [equal(f.ofCircle(kind, circle), of(f.radius(circle)))] }),
    match: (_, f) => f.mentioned(kind).map(({ circle }) => [circle as number]),
  };
}

export const diameter = circleMeasure('Diameter of a circle', 'diameter', (r) => times(2, r));
export const circumference = circleMeasure('Circumference of a circle', 'circumference', (r) => times(2, Math.PI, r));
export const circleArea = circleMeasure('Area of a circle', 'circleArea', (r) => times(Math.PI, squared(r)));

export const centralAngle: Theorem = {
  name: 'Central angle',
  stage: 'figure',
  state(f, circle, a, b) {
    const { centre } = f.circle(circle);
    const isDiameter = f.between(a, centre, b);
    return {
      needs: [...onCircle(circle, a, b), ...(isDiameter ? [between(a, centre, b)] : [])],
      layout: f.angle(a, centre, b) !== 0,
      gives: [equal(ofArc(f, minorArc(circle, a, b)), f.angle(a, centre, b))],
    };
  },
  // A chord that is drawn near the centre may truly pass on its other side, so only drawn radii are used.
  match: (k, f) =>
    chordsOf(f).filter(([circle, a, b]) => {
      const { centre } = f.circle(circle);
      const isDrawnWrong = (k.value(ofArc(f, otherArc(minorArc(circle, a, b)))) ?? 180) < 180;
      return k.drawing.joins(centre, a) && k.drawing.joins(centre, b) && !isDrawnWrong;
    }),
};

export const thales: Theorem = {
  name: "Thales's theorem",
  stage: 'figure',
  state: (f, circle, a, p, b) => ({
    needs: [...onCircle(circle, a, p, b), between(a, f.circle(circle).centre, b)],
    gives: [rightAngle(f, a, p, b)],
  }),
  match: (k, f) => inscribedAngles(k, f).filter(([circle, a, , b]) => f.collinear(a, f.circle(circle).centre, b)),
};

export const inscribedAngle: Theorem = {
  name: 'Inscribed angle theorem',
  stage: 'figure',
  state: (f, circle, a, p, b) => ({
    needs: onCircle(circle, a, p, b),
    gives: [equal(f.angle(a, p, b), half(arcFacing(f, circle, a, p, b)))],
  }),
  match: inscribedAngles,
};

export const arcAddition: Theorem = {
  name: 'Arc addition',
  stage: 'figure',
  state: (f, circle, a, p, b) => ({
    needs: onCircle(circle, a, p, b),
    gives: [
      equal(
        sum(arcFacing(f, circle, a, b, p), arcFacing(f, circle, p, a, b)),
        ofArc(f, arcThrough(f, circle, a, p, b)),
      ),
    ],
  }),
  match: (_, f) => circleTriples(f),
};

export const fullCircle: Theorem = {
  name: 'Arcs of a full circle',
  stage: 'basic',
  state(f, ...args) {
    const arc = arcFrom(args);
    return {
      needs: onCircle(arc.circle, arc.a, arc.b),
      gives: [equal(sum(ofArc(f, arc), ofArc(f, otherArc(arc))), 360)],
    };
  },
  match: (_, f) => arcsOf(f, 'arc').filter((args) => arcFrom(args).isMajor),
};

export const semicircle: Theorem = {
  name: 'A diameter halves the circle',
  stage: 'basic',
  state(f, ...args) {
    const { circle, a, b } = arcFrom(args);
    return {
      needs: [...onCircle(circle, a, b), between(a, f.circle(circle).centre, b)],
      gives: [equal(ofArc(f, arcFrom(args)), 180)],
    };
  },
  match: (_, f) =>
    arcsOf(f, 'arc').filter(([circle, a, b]) =>
      f.collinear(a as number, f.circle(circle as number).centre, b as number),
    ),
};

export const minorByMeasure: Theorem = {
  name: 'An arc under 180° is minor',
  stage: 'basic',
  state(f, ...args) {
    const arc = arcFrom(args);
    return {
      needs: [
        ...onCircle(arc.circle, arc.a, arc.b),
        { kind: 'bound', quantity: ofArc(f, arc), side: 'below', limit: 180 },
      ],
      gives: [equal(ofArc(f, arc), ofArc(f, minorArc(arc.circle, arc.a, arc.b)))],
    };
  },
  match: (_, f) => arcsOf(f, 'arc').filter((args) => arcFrom(args).marker !== undefined),
};

export const cyclicQuadrilateral: Theorem = {
  name: 'Opposite angles of a cyclic quadrilateral',
  stage: 'figure',
  state: (f, circle, a, b, c, d) => ({
    needs: onCircle(circle, a, b, c, d),
    layout: f.layout.onOppositeSides(a, c, b, d),
    gives: [equal(sum(f.angle(a, b, c), f.angle(c, d, a)), 180)],
  }),
  match: (k, f) =>
    [...Map.groupBy(inscribedAngles(k, f), ([circle, a, , b]) => `${circle} ${[a, b].sort()}`).values()].flatMap(
      (group) => pairsOf(group).map(([first, second]) => [...first, second[2]]),
    ),
};

export const sameArc: Theorem = {
  name: 'Inscribed angles on the same arc',
  stage: 'figure',
  state: (f, circle, a, b, c, d) => ({
    needs: onCircle(circle, a, b, c, d),
    layout: f.layout.onSameSide(a, c, b, d),
    gives: [equal(f.angle(a, b, c), f.angle(c, d, a))],
  }),
  match: cyclicQuadrilateral.match,
};

function shareOfCircle(name: string, kind: 'arcLength' | 'sectorArea', whole: (r: Expression) => Expression): Theorem {
  return {
    name,
    stage: 'basic',
    state(f, ...args) {
      const arc = arcFrom(args);
      return {
        needs: [],
        gives: [equal(ofArc(f, arc, kind), times(over(ofArc(f, arc), 360), whole(f.radius(arc.circle))))],
      };
    },
    match: (_, f) => arcsOf(f, kind),
  };
}

export const arcLength = shareOfCircle('Length of an arc', 'arcLength', (r) => times(2, Math.PI, r));
export const sectorArea = shareOfCircle('Area of a sector', 'sectorArea', (r) => times(Math.PI, squared(r)));

/** Two points that see a segment under equal angles from one side of it, or under supplementary ones from both. */
export const concyclicPoints: Theorem = {
  name: 'Concyclic points',
  stage: 'law',
  state(f, a, b, p, q) {
    const needs = seeing(f, a, b, p, q);
    // The other sides follow from these only if the points are drawn in an order that a circle can have.
    const orders = [
      [a, b, p, q],
      [a, b, q, p],
      [a, p, b, q],
    ];
    return {
      needs,
      layout:
        needs.length > 0 &&
        triplesOf([a, b, p, q]).every((triple) => f.isTriangle(...triple)) &&
        orders.some((order) => f.layout.isConvex(order)),
      gives: [
        ...seeing(f, p, q, a, b),
        ...seeing(f, a, p, b, q),
        ...seeing(f, a, q, b, p),
        ...seeing(f, b, p, a, q),
        ...seeing(f, b, q, a, p),
      ],
    };
  },
  match: (k, f) =>
    maybeCyclic(k).flatMap(([a, b, c, d]): Quad[] => {
      const isRectangle = k.isRight(a, b, c) && k.isRight(b, c, d);
      const sums = k.same(sum(f.angle(a, b, c), f.angle(c, d, a)), 180) && !isRectangle;
      const sides = turns<Quad>([a, b, c, d]).filter(
        ([p, q, r, s]) => k.drawing.joins(p, r) && k.drawing.joins(q, s) && k.same(f.angle(p, r, q), f.angle(p, s, q)),
      );
      return sums ? [[a, c, b, d]] : sides.slice(0, 1);
    }),
};

/** The convex quadrilaterals whose corners are not known to lie on a circle. */
const convexQuadrilaterals = perDrawing(({ quadrilaterals, figure }) =>
  quadrilaterals.filter(
    (corners) => !figure.circles.some(({ points }) => corners.every((corner) => points.includes(corner))),
  ),
);

const maybeCyclic = trueOnGuide(convexQuadrilaterals, (s, [a, b, c, d]) =>
  agree(opening(s, a, b, c) + opening(s, c, d, a), 180),
);

export const onCircleByAngle: Theorem = {
  name: 'Converse of the inscribed angle theorem',
  stage: 'law',
  state(f, o, a, b, p) {
    const isOnMajorArc = f.layout.onSameSide(a, b, o, p);
    const [inscribed, halved] = [f.angle(a, p, b), half(f.angle(a, o, b))];
    return {
      needs: [
        polygon(o, a, b),
        equalLengths(f, o, a, o, b),
        isOnMajorArc ? equal(inscribed, halved) : equal(sum(inscribed, halved), 180),
      ],
      layout: isOnMajorArc || f.layout.onOppositeSides(a, b, o, p),
      gives: [equalLengths(f, o, p, o, a)],
    };
  },
  match: (k, f) => k.remembered(equidistantOnGuide).filter(([o, a, , p]) => !k.same(f.length(o, p), f.length(o, a))),
};

/** O, A, B, P: an isosceles triangle, and a point that sees its base and is as far from its apex on the guide. */
function equidistantOnGuide(k: Knowledge): Quad[] {
  const { figure: f, drawing, guide } = k;
  if (!guide) return [];
  return maybeIsosceles(k).flatMap(([o, a, b]) =>
    f.points
      .filter((p) => areEqualOn(guide, o, p, o, a) && drawing.joins(p, a) && drawing.joins(p, b))
      .map((p): Quad => [o, a, b, p]),
  );
}
