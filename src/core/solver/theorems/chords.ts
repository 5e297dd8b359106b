import { areDistinct, pairsOf, type Triple } from '../../common/lists.ts';
import { type Expression, half, over, sin, squared, sum, times } from '../algebra/expression.ts';
import { type Claim, equal } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { minorArc, ofArc } from '../figure/arcs.ts';
import type { Figure } from '../figure/figure.ts';
import { arcFacing, chordsOf } from './arcs.ts';
import { halving } from './cevians.ts';
import { between, equalLengths, onCircle, perDrawing, polygon, rightAngle, type Theorem } from './theorem.ts';

export const drawnChords = perDrawing((drawing) => chordsOf(drawing.figure).filter(([, a, b]) => drawing.joins(a, b)));

const minor = (f: Figure, ...chord: Triple): Expression => ofArc(f, minorArc(...chord));

/** Circle, A, B, M: a chord that is no diameter, with a point that a segment joins to the centre. */
export function chordsMetByRadii(k: Knowledge, f: Figure): number[][] {
  return drawnChords(k).flatMap(([circle, a, b]) => {
    const { centre } = f.circle(circle);
    const feet = f.isOn(centre, a, b) ? [] : f.pointsBetween(a, b).filter((m) => k.drawing.joins(centre, m));
    return feet.map((m) => [circle, a, b, m]);
  });
}

export const perpendicularToChord: Theorem = {
  name: 'A perpendicular from the centre bisects a chord',
  stage: 'basic',
  state: (f, circle, a, b, m) => {
    const { centre } = f.circle(circle);
    return {
      needs: [...onCircle(circle, a, b), between(a, m, b), rightAngle(f, centre, m, a)],
      gives: [equalLengths(f, a, m, m, b), equal(f.angle(a, centre, m), f.angle(m, centre, b))],
    };
  },
  match: chordsMetByRadii,
};

export const bisectorOfChord: Theorem = {
  name: 'A radius that bisects a chord is perpendicular to it',
  stage: 'basic',
  state: (f, circle, a, b, m) => ({
    needs: [...onCircle(circle, a, b), polygon(f.circle(circle).centre, a, b), ...halving(f, a, m, b)],
    gives: [rightAngle(f, f.circle(circle).centre, m, a)],
  }),
  match: chordsMetByRadii,
};

type ChordMeasure = (f: Figure, ...chord: Triple) => Expression;
const lengthOfChord: ChordMeasure = (f, _, a, b) => f.length(a, b);
const distanceOfChord: ChordMeasure = (f, circle, a, b) => f.distance(f.circle(circle).centre, a, b);

/** In one circle or in congruent ones, chords that agree in one measure agree in the other. */
function equalChords(name: string, given: ChordMeasure, found: ChordMeasure): Theorem {
  const needsDistance = given === distanceOfChord || found === distanceOfChord;
  return {
    name,
    stage: 'basic',
    state(f, circle, a, b, other, c, d) {
      const congruent: Claim[] = circle === other ? [] : [equal(f.radius(circle), f.radius(other))];
      return {
        needs: [
          ...onCircle(circle, a, b),
          ...onCircle(other, c, d),
          ...congruent,
          equal(given(f, circle, a, b), given(f, other, c, d)),
        ],
        gives: [equal(found(f, circle, a, b), found(f, other, c, d))],
      };
    },
    match(k, f) {
      const chords = needsDistance ? chordsMetByRadii(k, f).map((args) => args.slice(0, 3) as Triple) : drawnChords(k);
      const measured =
        chords.length < 2 ? [] : chords.map((chord) => ({ chord, size: k.table.sample(given(f, ...chord)) }));
      return pairsOf(measured)
        .filter((both) => k.same(both[0].size, both[1].size))
        .map(([first, second]) => [...first.chord, ...second.chord]);
    },
  };
}

export const arcsOfEqualChords = equalChords('Equal chords have equal arcs', lengthOfChord, minor);
export const chordsOfEqualArcs = equalChords('Equal arcs have equal chords', minor, lengthOfChord);
export const equidistantChords = equalChords(
  'Chords equidistant from the centre are equal',
  distanceOfChord,
  lengthOfChord,
);
export const distancesOfEqualChords = equalChords(
  'Equal chords are equidistant from the centre',
  lengthOfChord,
  distanceOfChord,
);

export const chordLength: Theorem = {
  name: 'Length of a chord',
  isTrigonometric: true,
  stage: 'law',
  state: (f, circle, a, b) => ({
    needs: onCircle(circle, a, b),
    gives: [equal(f.length(a, b), times(2, f.radius(circle), sin(half(minor(f, circle, a, b)))))],
  }),
  match: (k, f) =>
    drawnChords(k).filter(
      ([circle, a, b]) => k.isKnown(minor(f, circle, a, b)) || k.hasRatio(f.length(a, b), f.radius(circle)),
    ),
};

export const hypotenuseIsDiameter: Theorem = {
  name: 'An inscribed right angle stands on a diameter',
  stage: 'basic',
  state: (f, circle, a, b, p) => ({
    needs: [...onCircle(circle, a, b, p), rightAngle(f, a, p, b)],
    gives: [equal(f.length(a, b), times(2, f.radius(circle)))],
  }),
  match: (k, f) =>
    chordsOf(f).flatMap(([circle, a, b]) =>
      f
        .circle(circle)
        .points.filter((p) => k.drawing.joins(p, a) && k.drawing.joins(p, b) && k.isRight(a, p, b))
        .map((p) => [circle, a, b, p]),
    ),
};

/** Circle, P, A, B, C, D: two chords whose lines meet at P. */
export function* meetingChords(k: Knowledge, f: Figure): Generator<[number, number, number, number, number, number]> {
  for (const [[circle, a, b], [other, c, d]] of pairsOf(drawnChords(k))) {
    const p = circle === other ? f.meet(a, b, c, d) : undefined;
    if (p !== undefined && areDistinct(p, a, b, c, d)) yield [circle, p, a, b, c, d];
  }
}

const crossing = (circle: number, p: number, a: number, b: number, c: number, d: number): Claim[] => [
  ...onCircle(circle, a, b, c, d),
  between(a, p, b),
  between(c, p, d),
];

export const intersectingChords: Theorem = {
  name: 'Intersecting chords theorem',
  stage: 'figure',
  state: (f, circle, p, a, b, c, d) => ({
    needs: crossing(circle, p, a, b, c, d),
    gives: [equal(times(f.length(p, a), f.length(p, b)), times(f.length(p, c), f.length(p, d)))],
  }),
  match: meetingChords,
};

export const angleOfChords: Theorem = {
  name: 'Angle between intersecting chords',
  stage: 'figure',
  state: (f, circle, p, a, b, c, d) => ({
    needs: crossing(circle, p, a, b, c, d),
    gives: [
      equal(f.angle(a, p, c), half(sum(arcFacing(f, circle, a, b, c), arcFacing(f, circle, b, a, d)))),
      equal(f.angle(a, p, d), half(sum(arcFacing(f, circle, a, b, d), arcFacing(f, circle, b, a, c)))),
    ],
  }),
  match: (k, f) => [...meetingChords(k, f)].filter(([, p, a, b]) => f.between(a, p, b)),
};

export const powerOfPoint: Theorem = {
  name: 'Power of a point',
  stage: 'law',
  state(f, circle, p, a, b) {
    const isInside = f.between(a, p, b);
    const squares = [squared(f.length(f.circle(circle).centre, p)), squared(f.radius(circle))] as const;
    const [smaller, larger] = isInside ? squares : [squares[1], squares[0]];
    return {
      needs: [...onCircle(circle, a, b), isInside ? between(a, p, b) : between(p, a, b)],
      gives: [equal(sum(smaller, times(f.length(p, a), f.length(p, b))), larger)],
    };
  },
  *match(k, f) {
    for (const [circle, a, b] of drawnChords(k)) {
      const { centre } = f.circle(circle);
      for (const p of f.isOn(centre, a, b) ? [] : f.pointsOn(a, b)) {
        if (p === a || p === b || !k.drawing.original.joins(centre, p) || k.isRight(centre, p, a)) continue;
        yield f.between(p, b, a) ? [circle, p, b, a] : [circle, p, a, b];
      }
    }
  },
};

/** Circle, then the corners, for each quadrilateral in a circle with this many of its six distances unknown. */
function cyclicQuadrilaterals(k: Knowledge, f: Figure, unknowns: number): number[][] {
  return f.circles.flatMap(({ points }, circle) =>
    (points.length < 4 ? [] : k.drawing.quadrilaterals)
      .filter((corners) => corners.every((corner) => points.includes(corner)))
      .filter((corners) => pairsOf(corners).filter((ends) => !k.isKnown(f.length(...ends))).length === unknowns)
      .map((corners) => [circle, ...corners]),
  );
}

export const ptolemy: Theorem = {
  name: "Ptolemy's theorem",
  stage: 'law',
  isTrigonometric: true,
  state(f, circle, a, b, c, d) {
    const length = f.length.bind(f);
    const sides = sum(times(length(a, b), length(c, d)), times(length(b, c), length(d, a)));
    return {
      needs: onCircle(circle, a, b, c, d),
      layout: f.layout.onOppositeSides(a, c, b, d),
      gives: [equal(times(length(a, c), length(b, d)), sides)],
    };
  },
  match: (k, f) => [1, 2].flatMap((unknowns) => cyclicQuadrilaterals(k, f, unknowns)),
};

export const cyclicDiagonals: Theorem = {
  name: 'Ratio of the diagonals of a cyclic quadrilateral',
  stage: 'law',
  isTrigonometric: true,
  state(f, circle, a, b, c, d) {
    const at = (v: number, p: number, q: number): Expression => times(f.length(v, p), f.length(v, q));
    const ratio = over(sum(at(a, b, d), at(c, b, d)), sum(at(b, a, c), at(d, a, c)));
    return {
      needs: onCircle(circle, a, b, c, d),
      layout: f.layout.onOppositeSides(a, c, b, d),
      gives: [equal(over(f.length(a, c), f.length(b, d)), ratio)],
    };
  },
  match: (k, f) => cyclicQuadrilaterals(k, f, 2),
};
