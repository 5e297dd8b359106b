import { areDistinct, only, type Pair, pairsOf, sidesOf, type Triple } from '../../common/lists.ts';
import { half, minus, squared, sum, times } from '../algebra/expression.ts';
import { type Claim, equal, type Relation, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { arcAvoiding, type FigureArc, minorArc, ofArc, otherArc } from '../figure/arcs.ts';
import type { Figure } from '../figure/figure.ts';
import { arcFacing } from './arcs.ts';
import { drawnChords, meetingChords } from './chords.ts';
import { between, equalLengths, onCircle, property, rightAngle, type Theorem } from './theorem.ts';

export const tangent = (circle: number, a: number, b: number): Relation => relation('tangent', circle, a, b);

export const touching = (circle: number, t: number, p: number): Claim[] => [
  tangent(circle, t, p),
  ...onCircle(circle, t),
];

/** Circle, T, P: the point of contact, and each other point of a tangent. */
function tangentSegments(k: Knowledge, f: Figure): Triple[] {
  return k.all<Triple>('tangent').flatMap(([circle, a, b]) => {
    const t = only(f.pointsOn(a, b).filter((point) => f.circle(circle).points.includes(point)));
    return t === undefined ? [] : f.pointsOn(a, b).flatMap((p): Triple[] => (p === t ? [] : [[circle, t, p]]));
  });
}

const tangentRays = (k: Knowledge, f: Figure): Triple[] =>
  tangentSegments(k, f).filter(([, t, p]) => f.ray(t, p) === p);

/** Circle, T, P: each drawn line that has just one point T of a circle. */
export function linesWithOneContact(k: Knowledge, f: Figure): Triple[] {
  return f.circles.flatMap(({ points, centre }, circle) =>
    points.flatMap((t) =>
      k.drawing
        .rays(t)
        .filter((p) => !f.isOn(centre, t, p) && f.pointsOn(t, p).every((q) => q === t || !points.includes(q)))
        .map((p): Triple => [circle, t, p]),
    ),
  );
}

export const tangentAndRadius: Theorem = {
  name: 'A tangent is perpendicular to the radius',
  stage: 'basic',
  state: (f, circle, t, p) => ({
    needs: touching(circle, t, p),
    gives: [rightAngle(f, f.circle(circle).centre, t, p)],
  }),
  match: tangentRays,
};

export const tangentByRightAngle: Theorem = {
  name: 'A perpendicular to a radius at its end is a tangent',
  stage: 'basic',
  state: (f, circle, t, p) => ({
    needs: [...onCircle(circle, t), rightAngle(f, f.circle(circle).centre, t, p)],
    gives: [tangent(circle, t, p)],
  }),
  match: (k, f) => linesWithOneContact(k, f).filter(([circle, t, p]) => k.isRight(f.circle(circle).centre, t, p)),
};

export const twoTangents: Theorem = {
  name: 'Two tangents from a point',
  stage: 'basic',
  state: (f, circle, p, s, t) => ({
    needs: [...touching(circle, s, p), ...touching(circle, t, p)],
    gives: [equalLengths(f, p, s, p, t), equal(sum(f.angle(s, p, t), ofArc(f, minorArc(circle, s, t))), 180)],
  }),
  match: (k, f) =>
    pairsOf(tangentSegments(k, f))
      .filter(([[circle, s, p], [other, t, q]]) => circle === other && p === q && s !== t)
      .map(([[circle, s, p], [, t]]) => [circle, p, s, t]),
};

/** The arc TA that lies in the angle between the chord TA and the tangent TP. */
function arcInAngle(f: Figure, circle: number, t: number, a: number, p: number): FigureArc | undefined {
  const { centre, points } = f.circle(circle);
  const others = points.filter((q) => q !== t && q !== a);
  const outside = others.find((q) => f.layout.onOppositeSides(t, a, p, q));
  if (outside !== undefined) return arcAvoiding(f, circle, t, outside, a);
  const inside = others.find((q) => f.layout.onSameSide(t, a, p, q));
  if (inside !== undefined) return otherArc(arcAvoiding(f, circle, t, inside, a));
  if (f.layout.onOppositeSides(t, a, p, centre)) return minorArc(circle, t, a);
  return f.layout.onSameSide(t, a, p, centre) ? otherArc(minorArc(circle, t, a)) : undefined;
}

export const tangentChordAngle: Theorem = {
  name: 'Angle between a tangent and a chord',
  stage: 'basic',
  state(f, circle, t, p, a) {
    const arc = arcInAngle(f, circle, t, a, p);
    return {
      needs: [...touching(circle, t, p), ...onCircle(circle, a)],
      layout: arc !== undefined,
      gives: arc ? [equal(f.angle(p, t, a), half(ofArc(f, arc)))] : [],
    };
  },
  match: (k, f) =>
    tangentRays(k, f).flatMap(([circle, t, p]) =>
      f.circle(circle).points.flatMap((a) => (k.drawing.joins(t, a) ? [[circle, t, p, a]] : [])),
    ),
};

const nearFirst = (f: Figure, p: number, a: number, b: number): Pair => (f.between(p, a, b) ? [a, b] : [b, a]);

export const twoSecants: Theorem = {
  name: 'Two secants from a point',
  stage: 'figure',
  state: (f, circle, p, a, b, c, d) => ({
    needs: [...onCircle(circle, a, b, c, d), between(p, a, b), between(p, c, d)],
    gives: [
      equal(times(f.length(p, a), f.length(p, b)), times(f.length(p, c), f.length(p, d))),
      equal(f.angle(b, p, d), half(minus(arcFacing(f, circle, b, a, d), arcFacing(f, circle, a, b, c)))),
    ],
  }),
  match: (k, f) =>
    [...meetingChords(k, f)]
      .filter(([, p, a, b]) => !f.between(a, p, b))
      .map(([circle, p, a, b, c, d]) => [circle, p, ...nearFirst(f, p, a, b), ...nearFirst(f, p, c, d)]),
};

export const tangentAndSecant: Theorem = {
  name: 'A tangent and a secant from a point',
  stage: 'basic',
  state: (f, circle, t, p, a, b) => ({
    needs: [...touching(circle, t, p), ...onCircle(circle, a, b), between(p, a, b)],
    gives: [
      equal(squared(f.length(p, t)), times(f.length(p, a), f.length(p, b))),
      equal(f.angle(t, p, b), half(minus(arcFacing(f, circle, t, a, b), arcFacing(f, circle, t, b, a)))),
    ],
  }),
  match: (k, f) =>
    tangentSegments(k, f).flatMap(([circle, t, p]) =>
      drawnChords(k)
        .filter(([other, a, b]) => other === circle && areDistinct(t, a, b) && f.collinear(p, a, b))
        .map(([, a, b]) => [circle, t, p, ...nearFirst(f, p, a, b)]),
    ),
};

export const circumscribedSides = property(
  'Sides of a circumscribed polygon are tangents',
  'circumscribed',
  (f, circle, ...corners) => [
    ...sidesOf(corners).map((side) => tangent(circle, ...side)),
    relation('incentre', f.circle(circle).centre, ...corners),
  ],
);

export const circumscribedByTangents: Theorem = {
  name: 'Definition of a circumscribed polygon',
  stage: 'ratio',
  state: (f, circle, ...corners) => ({
    needs: sidesOf(corners).map((side) => tangent(circle, ...side)),
    layout: f.layout.isConvex(corners) && f.layout.encloses(corners, f.circle(circle).centre),
    gives: [relation('circumscribed', circle, ...corners)],
  }),
  match: (k, f) =>
    k.all('tangent').length < 3
      ? []
      : f.circles.flatMap((_, circle) =>
          [...k.drawing.declared, ...k.drawing.triangles]
            .filter((corners) => k.has(tangent(circle, ...(corners as Pair))))
            .map((corners) => [circle, ...corners]),
        ),
};

export const pitot: Theorem = {
  name: "Pitot's theorem",
  stage: 'basic',
  state: (f, circle, a, b, c, d) => ({
    needs: [relation('circumscribed', circle, a, b, c, d)],
    gives: [equal(sum(f.length(a, b), f.length(c, d)), sum(f.length(b, c), f.length(d, a)))],
  }),
  match: (k) => k.all('circumscribed').filter((args) => args.length === 5),
};

/** The first circle is the larger one where they touch from inside. */
export const tangentCircles: Theorem = {
  name: 'Centres of tangent circles',
  stage: 'basic',
  state(f, first, second, t) {
    const [o, p] = [f.circle(first).centre, f.circle(second).centre];
    const isOutside = f.layout.isBetween(o, t, p);
    return {
      needs: [relation('tangentCircles', first, second), ...onCircle(first, t), ...onCircle(second, t)],
      layout: isOutside || f.layout.isBetween(o, p, t),
      gives: [equal(f.length(o, p), (isOutside ? sum : minus)(f.radius(first), f.radius(second)))],
    };
  },
  match: (k, f) =>
    k.all<Pair>('tangentCircles').flatMap(([first, second]) =>
      f.circle(first).points.flatMap((t) => [
        [first, second, t],
        [second, first, t],
      ]),
    ),
};
