import { pairsOf, type Quad, type Triple } from '../../common/lists.ts';
import { type Expression, isQuantity, sin, sum } from '../algebra/expression.ts';
import { equal, relation } from '../facts/claim.ts';
import type { Figure } from '../figure/figure.ts';
import { lineAngle, measuredLines } from '../figure/line-angles.ts';
import { raysAlong } from './lines.ts';
import { parallelPairs } from './parallels.ts';
import { parallel, type Theorem } from './theorem.ts';

// These tie the angle between two lines, which is at most 90°, to the angles between their rays.

const ofLines = (f: Figure, ...[a, v, b]: Triple): Expression => lineAngle(f, v, a, v, b);

/** The angles at the point where two lines meet. */
function anglesOf(f: Figure, [a, b, c, d]: Quad): Triple[] {
  const v = f.meet(a, b, c, d);
  return v === undefined
    ? []
    : raysAlong(f, v, a, b).flatMap((p) => raysAlong(f, v, c, d).map((q): Triple => [p, v, q]));
}

const measuredAngles = (f: Figure): Triple[] => measuredLines(f).flatMap((lines) => anglesOf(f, lines));

function bySize(name: string, side: 'below' | 'above'): Theorem {
  return {
    name,
    stage: 'basic',
    state(f, a, v, b) {
      const [angle, between] = [f.angle(a, v, b), ofLines(f, a, v, b)];
      if (!isQuantity(angle)) return { needs: [], layout: false, gives: [] };
      return {
        needs: [{ kind: 'bound', quantity: angle, side, limit: 90 }],
        gives: [side === 'below' ? equal(between, angle) : equal(sum(between, angle), 180)],
      };
    },
    match: (_, f) => measuredAngles(f),
  };
}

export const acute = bySize('An acute angle is the angle between its lines', 'below');
export const obtuse = bySize('An obtuse angle is the supplement of the angle between its lines', 'above');

export const right: Theorem = {
  name: 'A right angle is the angle between its lines',
  stage: 'basic',
  state: (f, a, v, b) => ({ needs: [equal(f.angle(a, v, b), 90)], gives: [equal(ofLines(f, a, v, b), 90)] }),
  match: (_, f) => measuredAngles(f),
};

export const sameSine: Theorem = {
  name: 'The angles that two lines form have the same sine',
  stage: 'basic',
  state: (f, a, v, b) => ({ needs: [], gives: [equal(sin(f.angle(a, v, b)), sin(ofLines(f, a, v, b)))] }),
  match: (k, f) =>
    measuredAngles(f).filter((angle) => k.isKnown(ofLines(f, ...angle)) && !k.isKnown(f.angle(...angle))),
};

export const ofEqualAngles: Theorem = {
  name: 'Equal or supplementary angles lie between lines that meet at the same angle',
  stage: 'basic',
  state(f, a, v, b, c, w, d, isSupplement) {
    const [one, other] = [f.angle(a, v, b), f.angle(c, w, d)];
    return {
      needs: [isSupplement ? equal(sum(one, other), 180) : equal(one, other)],
      gives: [equal(ofLines(f, a, v, b), ofLines(f, c, w, d))],
    };
  },
  match: (_, f) =>
    pairsOf(measuredLines(f).flatMap((lines) => anglesOf(f, lines).slice(0, 1))).flatMap((both) =>
      [0, 1].map((isSupplement) => [...both.flat(), isSupplement]),
    ),
};

export const ofPerpendiculars: Theorem = {
  name: 'Perpendicular lines meet at 90°',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [relation('perpendicular', a, b, c, d)],
    gives: [equal(lineAngle(f, a, b, c, d), 90)],
  }),
  match: (_, f) => measuredLines(f),
};

export const ofParallelLines: Theorem = {
  name: 'The angle between parallels is 0°',
  stage: 'basic',
  state: (f, a, b, c, d) => ({ needs: [parallel(a, b, c, d)], gives: [equal(lineAngle(f, a, b, c, d), 0)] }),
  match: ofPerpendiculars.match,
};

export const perpendicularByAngle: Theorem = {
  name: 'Lines that meet at 90° are perpendicular',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [equal(lineAngle(f, a, b, c, d), 90)],
    gives: [relation('perpendicular', a, b, c, d)],
  }),
  match: ofPerpendiculars.match,
};

export const ofParallels: Theorem = {
  name: 'Parallels make the same angle with a line',
  stage: 'basic',
  state: (f, a, b, p, q, c, d) => ({
    needs: [parallel(a, b, p, q)],
    layout: f.meet(p, q, c, d) !== undefined,
    gives: [equal(lineAngle(f, a, b, c, d), lineAngle(f, p, q, c, d))],
  }),
  match: (k, f) =>
    measuredLines(f)
      .flatMap(([a, b, c, d]): Quad[] => [
        [a, b, c, d],
        [c, d, a, b],
      ])
      .flatMap(([a, b, c, d]) =>
        parallelPairs(k)
          .filter(([from, to, p, q]) => f.lineKey(from, to) === f.lineKey(a, b) && f.meet(p, q, c, d) !== undefined)
          .map((lines) => [...lines, c, d]),
      ),
};
