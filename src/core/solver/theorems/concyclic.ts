import { areDistinct, pairsOf, type Quad, triplesOf } from '../../common/lists.ts';
import { sum, times } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { equalLengths, onCircle, onLine, polygon, type Theorem } from './theorem.ts';

// Points on a circle whose centre has no name.

/** What holds of the angles under which P and Q see AB. Empty if the order does not say. */
export function seeing(f: Figure, a: number, b: number, p: number, q: number): Claim[] {
  const [first, second] = [f.angle(a, p, b), f.angle(a, q, b)];
  if (f.layout.onSameSide(a, b, p, q)) return [equal(first, second)];
  return f.layout.onOppositeSides(a, b, p, q) ? [equal(sum(first, second), 180)] : [];
}

/** Every way to take two of the points as a chord and two others to see it, followed by the rest. */
function chordsSeen(points: readonly number[]): number[][] {
  const without = (taken: readonly number[]): number[] => points.filter((point) => !taken.includes(point));
  return pairsOf(points).flatMap((chord) =>
    pairsOf(without(chord)).map((seers) => [...chord, ...seers, ...without([...chord, ...seers])]),
  );
}

const known = (k: Knowledge): number[][] => k.all('concyclic').flatMap(chordsSeen);

export const anglesOnChord: Theorem = {
  name: 'Angles on a chord of concyclic points',
  stage: 'basic',
  state: (f, a, b, p, q, ...rest) => ({
    needs: [relation('concyclic', a, b, p, q, ...rest)],
    gives: seeing(f, a, b, p, q),
  }),
  match: known,
};

export const productsOnChords: Theorem = {
  name: 'Lines through concyclic points are cut into equal products',
  stage: 'basic',
  state: (f, v, a, b, c, d, ...rest) => ({
    needs: [relation('concyclic', a, b, c, d, ...rest), ...onLine(v, a, b), ...onLine(v, c, d)],
    gives: [equal(times(f.length(v, a), f.length(v, b)), times(f.length(v, c), f.length(v, d)))],
  }),
  match: (k, f) =>
    known(k).flatMap((points) => {
      const v = f.meet(...(points as Quad));
      return v === undefined || points.includes(v) ? [] : [[v, ...points]];
    }),
};

export const centreOfThree: Theorem = {
  name: 'Three points fix the centre of their circle',
  stage: 'basic',
  state: (f, o, a, b, c, ...rest) => ({
    needs: [relation('concyclic', a, b, c, ...rest), equalLengths(f, o, a, o, b), equalLengths(f, o, a, o, c)],
    gives: rest.map((point) => equalLengths(f, o, point, o, a)),
  }),
  match: (k, f) =>
    k
      .all('concyclic')
      .flatMap((points) =>
        triplesOf(points).flatMap((three) =>
          f.points
            .filter((o) => !points.includes(o) && k.same(f.length(o, three[0]), f.length(o, three[1])))
            .map((o) => [o, ...three, ...points.filter((point) => !three.includes(point))]),
        ),
      ),
};

// The others are tried only where it is to be proved that points are concyclic.

export const amongMore: Theorem = {
  name: 'Some of a set of concyclic points are concyclic',
  stage: 'basic',
  state: (_, a, b, c, d, ...rest) => ({
    needs: [relation('concyclic', a, b, c, d, ...rest)],
    gives: [relation('concyclic', a, b, c, d)],
  }),
  match: (k) =>
    k.wanted('concyclic').flatMap((four) => k.all('concyclic').map((more) => [...new Set([...four, ...more])])),
};

export const onOneCircle: Theorem = {
  name: 'Points of one circle are concyclic',
  stage: 'basic',
  state: (_, circle, ...points) => ({ needs: onCircle(circle, ...points), gives: [relation('concyclic', ...points)] }),
  match: (k, f) => k.wanted('concyclic').flatMap((points) => f.circles.map((_, circle) => [circle, ...points])),
};

export const byCentre: Theorem = {
  name: 'Points at one distance from a centre are concyclic',
  stage: 'basic',
  state: (f, o, a, b, c, d) => ({
    needs: [b, c, d].map((point) => equalLengths(f, o, a, o, point)),
    gives: [relation('concyclic', a, b, c, d)],
  }),
  match: (k, f) =>
    k.wanted('concyclic').flatMap((four) => f.points.flatMap((o) => (areDistinct(o, ...four) ? [[o, ...four]] : []))),
};

export const byAngles: Theorem = {
  name: 'Points that see a segment under equal or supplementary angles are concyclic',
  stage: 'basic',
  state(f, a, b, p, q) {
    const angles = seeing(f, a, b, p, q);
    return {
      needs: [polygon(a, b, p), polygon(a, b, q), ...angles],
      layout: angles.length > 0,
      gives: [relation('concyclic', a, b, p, q)],
    };
  },
  match: (k) => k.wanted('concyclic').flatMap(chordsSeen),
};

export const byRightAngles: Theorem = {
  name: 'Right angles on one segment lie on the circle that has it as a diameter',
  stage: 'basic',
  state: (f, a, b, p, q) => ({
    needs: [equal(f.angle(a, p, b), 90), equal(f.angle(a, q, b), 90)],
    gives: [relation('concyclic', a, b, p, q)],
  }),
  match: byAngles.match,
};
