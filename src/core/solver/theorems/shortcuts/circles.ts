import { type Pair, pairsOf, type Quad, sidesOf, type Triple, triplesOf, turns } from '../../../common/lists.ts';
import { halves } from '../../../relations/definitions.ts';
import { type Expression, half, minus, over, root, squared, sum, times } from '../../algebra/expression.ts';
import { equal, relation } from '../../facts/claim.ts';
import type { Knowledge } from '../../facts/knowledge.ts';
import { arcArgs, arcFrom, arcOf, type FigureArc, minorArc, ofArc } from '../../figure/arcs.ts';
import type { Figure } from '../../figure/figure.ts';
import { arcFacing, chordsOf, cyclicQuadrilateral, inscribedAngles } from '../arcs.ts';
import { chordsMetByRadii, drawnChords } from '../chords.ts';
import { sideLengths } from '../polygons.ts';
import { touching, twoTangents } from '../tangents.ts';
import { between, equalLengths, onCircle, parallel, polygon, rightAngle, shortcut, type Theorem } from '../theorem.ts';
import { equalSided } from './triangles.ts';

const centreOf = (f: Figure, circle: number): number => f.circle(circle).centre;
const minor = (f: Figure, ...chord: Triple): Expression => ofArc(f, minorArc(...chord));

export const equalRadii = shortcut(
  'Radii of a circle are equal',
  (f, circle, a, b) => ({
    needs: onCircle(circle, a, b),
    gives: [equalLengths(f, centreOf(f, circle), a, centreOf(f, circle), b)],
  }),
  (_, f) => chordsOf(f),
);

export const anglesOfTwoRadii = shortcut(
  'Two radii form an isosceles triangle, whose base angles are equal',
  (f, circle, a, b) => {
    const centre = centreOf(f, circle);
    return {
      needs: [...onCircle(circle, a, b), polygon(centre, a, b)],
      gives: [equal(f.angle(centre, a, b), f.angle(centre, b, a))],
    };
  },
  (k, f) =>
    chordsOf(f).filter(
      ([circle, a, b]) =>
        f.isTriangle(centreOf(f, circle), a, b) &&
        sidesOf([centreOf(f, circle), a, b]).every((side) => k.drawing.joins(...side)),
    ),
);

export const drawnDiameter = shortcut(
  'A diameter is twice the radius',
  (f, circle, a, b, p) => ({
    needs: [...onCircle(circle, a, b, p), between(a, centreOf(f, circle), b)],
    gives: [f.length(centreOf(f, circle), p), f.radius(circle)].map((radius) =>
      equal(f.length(a, b), times(2, radius)),
    ),
  }),
  (_, f) =>
    chordsOf(f)
      .filter(([circle, a, b]) => f.between(a, centreOf(f, circle), b))
      .flatMap((chord) => f.circle(chord[0]).points.map((p) => [...chord, p])),
);

export const chordThroughCentre = shortcut(
  'A chord through the centre is a diameter',
  (f, circle, a, b) => ({
    needs: [...onCircle(circle, a, b), between(a, centreOf(f, circle), b)],
    gives: [equal(f.length(a, b), f.ofCircle('diameter', circle))],
  }),
  (_, f) => chordsOf(f).filter(([circle]) => f.mentioned('diameter').some((each) => each.circle === circle)),
);

export const halfDiameter = shortcut(
  'A radius is half the diameter',
  (f, circle, p) => ({
    needs: onCircle(circle, p),
    gives: [equal(f.length(centreOf(f, circle), p), half(f.ofCircle('diameter', circle)))],
  }),
  (_, f) => f.mentioned('diameter').flatMap(({ circle = 0 }) => f.circle(circle).points.map((p) => [circle, p])),
);

/** The angle APB stands on the minor arc AB. */
const isOnMinorArc = (f: Figure, circle: number, a: number, p: number, b: number): boolean =>
  !f.collinear(a, centreOf(f, circle), b) && f.layout.onSameSide(a, b, p, centreOf(f, circle));

export const halfCentralAngle = shortcut(
  'An inscribed angle is half the central angle',
  (f, circle, a, p, b) => ({
    needs: onCircle(circle, a, p, b),
    layout: isOnMinorArc(f, circle, a, p, b),
    gives: [equal(f.angle(a, p, b), half(f.angle(a, centreOf(f, circle), b)))],
  }),
  inscribedAngles,
);

export const angleAtCircumcentre = shortcut(
  'On the circumcircle, an inscribed angle is half the central angle',
  (f, o, a, p, b) => ({
    needs: [relation('circumcentre', o, a, p, b)],
    layout: f.layout.onSameSide(a, b, p, o),
    gives: [equal(f.angle(a, p, b), half(f.angle(a, o, b)))],
  }),
  (k) =>
    k
      .all('circumcentre')
      .flatMap(([o, ...corners]) => (corners.length === 3 ? turns(corners).map((each) => [o as number, ...each]) : [])),
);

export const halfReflexAngle = shortcut(
  'An inscribed angle that intercepts a major arc is half the reflex central angle',
  (f, circle, a, p, b) => ({
    needs: onCircle(circle, a, p, b),
    layout: !f.collinear(a, centreOf(f, circle), b) && f.layout.onOppositeSides(a, b, p, centreOf(f, circle)),
    gives: [equal(f.angle(a, p, b), half(minus(360, f.angle(a, centreOf(f, circle), b))))],
  }),
  inscribedAngles,
);

export const cyclicExteriorAngle = shortcut(
  'Exterior angle of a cyclic quadrilateral',
  (f, circle, a, b, c, d, e) => ({
    needs: [...onCircle(circle, a, b, c, d), between(a, b, e)],
    layout: f.layout.onOppositeSides(a, c, b, d),
    gives: [equal(f.angle(c, b, e), f.angle(a, d, c))],
  }),
  (k, f) =>
    ([...cyclicQuadrilateral.match(k, f)] as [number, ...Quad][]).flatMap(([circle, a, b, c, d]) =>
      (
        [
          [a, b, c, d],
          [c, b, a, d],
          [a, d, c, b],
          [c, d, a, b],
        ] as Quad[]
      ).flatMap((corners) => {
        const beyond = f.beyond(corners[1], corners[0]);
        return beyond === undefined ? [] : [[circle, ...corners, beyond]];
      }),
    ),
);

export const arcsOfEqualLength = shortcut(
  'Equal arcs have equal measures',
  (f, ...args) => {
    const [one, other] = halves(args).map(arcFrom) as [FigureArc, FigureArc];
    return {
      needs: [equal(ofArc(f, one, 'arcLength'), ofArc(f, other, 'arcLength'))],
      layout: one.circle === other.circle,
      gives: [equal(ofArc(f, one), ofArc(f, other))],
    };
  },
  (_, f) => pairsOf(f.mentioned('arcLength').map((length) => arcArgs(arcOf(f, length)))).map((both) => both.flat()),
);

/** Circle, A, B, C, D: the minor arcs AB and CD are known to be equal. */
function equalArcs(k: Knowledge, f: Figure): [number, ...Quad][] {
  const chords = chordsOf(f).filter(([circle, a, b]) => !f.collinear(a, centreOf(f, circle), b));
  return pairsOf(chords)
    .filter(([one, other]) => one[0] === other[0] && k.same(minor(f, ...one), minor(f, ...other)))
    .map(([one, [, c, d]]) => [...one, c, d]);
}

export const centralAnglesOfEqualArcs = shortcut(
  'Equal arcs have equal central angles',
  (f, circle, a, b, c, d) => ({
    needs: [...onCircle(circle, a, b, c, d), equal(minor(f, circle, a, b), minor(f, circle, c, d))],
    gives: [equal(f.angle(a, centreOf(f, circle), b), f.angle(c, centreOf(f, circle), d))],
  }),
  equalArcs,
);

export const centralAnglesOfEqualChords = shortcut(
  'Equal chords have equal central angles',
  (f, circle, a, b, c, d) => ({
    needs: [...onCircle(circle, a, b, c, d), equalLengths(f, a, b, c, d)],
    gives: [equal(f.angle(a, centreOf(f, circle), b), f.angle(c, centreOf(f, circle), d))],
  }),
  equalArcs,
);

export const inscribedAnglesOfEqualArcs = shortcut(
  'Inscribed angles on equal arcs are equal',
  (f, circle, a, b, c, d, p, q) => ({
    needs: [...onCircle(circle, a, b, c, d, p, q), equal(arcFacing(f, circle, a, p, b), arcFacing(f, circle, c, q, d))],
    gives: [equal(f.angle(a, p, b), f.angle(c, q, d))],
  }),
  (k, f) =>
    equalArcs(k, f).flatMap(([circle, a, b, c, d]) => {
      const vertices = (...[from, to]: Pair): number[] =>
        f
          .circle(circle)
          .points.filter(
            (p) => k.drawing.joins(p, from) && k.drawing.joins(p, to) && isOnMinorArc(f, circle, from, p, to),
          );
      return vertices(a, b).flatMap((p) => vertices(c, d).map((q) => [circle, a, b, c, d, p, q]));
    }),
);

/** For the minor arc AB. The radius may be known as such, or as one of the two that are drawn. */
function byCentralAngle(
  name: string,
  kind: 'arcLength' | 'sectorArea',
  whole: (radius: Expression) => Expression,
): Theorem {
  return shortcut(
    name,
    (f, circle, a, b) => {
      const centre = centreOf(f, circle);
      const share = over(f.angle(a, centre, b), 360);
      return {
        needs: onCircle(circle, a, b),
        layout: f.isTriangle(a, centre, b),
        gives: [f.radius(circle), f.length(centre, a), f.length(centre, b)].map((radius) =>
          equal(ofArc(f, minorArc(circle, a, b), kind), times(share, whole(radius))),
        ),
      };
    },
    (_, f) =>
      f
        .mentioned(kind)
        .map((each) => arcOf(f, each))
        .map(({ circle, a, b }) => [circle, a, b]),
  );
}

export const arcByAngle = byCentralAngle(
  'An arc has the share of the circumference that its central angle has of 360°',
  'arcLength',
  (r) => times(2, Math.PI, r),
);
export const sectorByAngle = byCentralAngle(
  'A sector has the share of the circle that its central angle has of 360°',
  'sectorArea',
  (r) => times(Math.PI, squared(r)),
);

export const arcsAroundCircle = shortcut(
  'The arcs around a circle add up to 360°',
  (f, circle, a, b, c) => ({
    needs: onCircle(circle, a, b, c),
    gives: [
      equal(sum(arcFacing(f, circle, a, c, b), arcFacing(f, circle, b, a, c), arcFacing(f, circle, c, b, a)), 360),
    ],
  }),
  (_, f) =>
    f.circles.flatMap(({ points }, circle) =>
      triplesOf(points)
        .filter((three) => !f.collinear(...three))
        .map((three) => [circle, ...three]),
    ),
);

export const equalSidesInCircle = shortcut(
  'An inscribed polygon with equal sides divides the circle into equal arcs',
  (f, circle, isRegular, ...corners) => ({
    needs: [relation(isRegular ? 'regular' : 'equilateral', ...corners), ...onCircle(circle, ...corners)],
    layout: f.layout.isConvex(corners),
    gives: sidesOf(corners).map((side) => equal(minor(f, circle, ...side), 360 / corners.length)),
  }),
  (k, f) => f.circles.flatMap((_, circle) => equalSided(k).map((args) => [circle, ...args])),
);

/** `count` is the number of the polygon's sides, and `factor` the length of each in radii. */
function sideInCircle(name: string, count: number, factor: Expression): Theorem {
  return shortcut(
    name,
    (f, circle, isRegular, ...corners) => ({
      needs: [relation(isRegular ? 'regular' : 'equilateral', ...corners), ...onCircle(circle, ...corners)],
      layout: corners.length === count && f.layout.isConvex(corners),
      gives: sideLengths(f, corners).map((side) =>
        equal(side, factor === 1 ? f.radius(circle) : times(factor, f.radius(circle))),
      ),
    }),
    equalSidesInCircle.match,
  );
}

export const triangleInCircle = sideInCircle(
  'A radius and half a side of an inscribed equilateral triangle form a 30°-60°-90° triangle',
  3,
  root(3),
);
export const squareInCircle = sideInCircle(
  'Two radii and a side of an inscribed square form a 45°-45°-90° triangle',
  4,
  root(2),
);
export const hexagonInCircle = sideInCircle(
  'Two radii and a side of an inscribed regular hexagon form an equilateral triangle',
  6,
  1,
);

export const circleInTriangle = shortcut(
  'The radius of the circle inscribed in an equilateral triangle forms a 30°-60°-90° triangle with half a side',
  (f, circle, isRegular, a, b, c) => ({
    needs: [relation(isRegular ? 'regular' : 'equilateral', a, b, c), relation('circumscribed', circle, a, b, c)],
    gives: sideLengths(f, [a, b, c]).map((side) => equal(half(side), times(root(3), f.radius(circle)))),
  }),
  (k, f) => [...equalSidesInCircle.match(k, f)].filter(({ length }) => length === 5),
);

export const parallelChords = shortcut(
  'Parallel chords cut off equal arcs and chords',
  (f, circle, a, b, c, d) => ({
    needs: [...onCircle(circle, a, b, c, d), parallel(a, b, c, d)],
    layout: f.layout.isConvex([a, b, c, d]),
    gives: [equal(minor(f, circle, b, c), minor(f, circle, a, d)), equalLengths(f, b, c, a, d)],
  }),
  (k) =>
    (k.all('parallel').length > 0 ? pairsOf(drawnChords(k)) : [])
      .filter(([[circle, a, b], [other, c, d]]) => circle === other && k.has(parallel(a, b, c, d)))
      .flatMap(([one, [, c, d]]) => [
        [...one, c, d],
        [...one, d, c],
      ]),
);

/** Circle, A, B, M: the right angle at M may be known on either side. */
const fromBothEnds = (k: Knowledge, f: Figure): Quad[] =>
  (chordsMetByRadii(k, f) as Quad[]).flatMap(([circle, a, b, m]): Quad[] => [
    [circle, a, b, m],
    [circle, b, a, m],
  ]);

export const halfChord = shortcut(
  'A perpendicular from the centre halves a chord',
  (f, circle, a, b, m) => ({
    needs: [...onCircle(circle, a, b), between(a, m, b), rightAngle(f, centreOf(f, circle), m, a)],
    gives: [a, b].flatMap((end) => [
      equal(f.length(end, m), half(f.length(a, b))),
      equal(f.angle(end, centreOf(f, circle), m), half(f.angle(a, centreOf(f, circle), b))),
    ]),
  }),
  fromBothEnds,
);

/** M and N are the feet of the perpendiculars from the centre on the chords AB and CD. */
function ofTwoChords(name: string, areChordsGiven: boolean): Theorem {
  return shortcut(
    name,
    (f, circle, a, b, m, c, d, n) => {
      const centre = centreOf(f, circle);
      const [chords, distances] = [equalLengths(f, a, b, c, d), equalLengths(f, centre, m, centre, n)];
      const feet = [between(a, m, b), rightAngle(f, centre, m, a), between(c, n, d), rightAngle(f, centre, n, c)];
      return {
        needs: [...onCircle(circle, a, b, c, d), ...feet, areChordsGiven ? chords : distances],
        gives: [areChordsGiven ? distances : chords],
      };
    },
    (k, f) =>
      pairsOf(fromBothEnds(k, f))
        .filter(([one, other]) => one[0] === other[0] && one[3] !== other[3])
        .map(([one, other]) => [...one, ...other.slice(1)]),
  );
}

export const chordsAtOneDistance = ofTwoChords('Chords at the same distance from the centre are equal', false);
export const equalChordsDistance = ofTwoChords('Equal chords lie at the same distance from the centre', true);

export const halfArc = shortcut(
  'A diameter perpendicular to a chord bisects its arc',
  (f, circle, a, b, m, p) => {
    const centre = centreOf(f, circle);
    const parts = [a, b].map((end) => minor(f, circle, end, p)) as [Expression, Expression];
    return {
      needs: [...onCircle(circle, a, b, p), between(a, m, b), rightAngle(f, centre, m, a)],
      layout: f.collinear(centre, m, p),
      gives: [
        equal(...parts),
        ...(f.between(centre, m, p) ? parts.map((each) => equal(each, half(minor(f, circle, a, b)))) : []),
      ],
    };
  },
  (k, f) => chordsMetByRadii(k, f).flatMap((args) => f.circle(args[0] as number).points.map((p) => [...args, p])),
);

export const bisectedTangents = shortcut(
  'The line to the centre bisects the angle between two tangents',
  (f, circle, p, s, t) => ({
    needs: [...touching(circle, s, p), ...touching(circle, t, p)],
    gives: [
      equal(f.angle(s, p, centreOf(f, circle)), f.angle(t, p, centreOf(f, circle))),
      ...[s, t].map((end) => equal(f.angle(end, p, centreOf(f, circle)), half(f.angle(s, p, t)))),
    ],
  }),
  twoTangents.match,
);
