import { areDistinct, pairsOf, type Quad } from '../../common/lists.ts';
import { equal, relation } from '../facts/claim.ts';
import { equalLengths, property, type Theorem } from './theorem.ts';

export const mirror = property('Definition of a reflection', 'reflection', (_, p, q, a, b) => [
  relation('perpendicularBisector', a, b, p, q),
]);

export const keepsAngles: Theorem = {
  name: 'A reflection keeps angles',
  stage: 'basic',
  state: (f, p, q, v, w) => ({
    needs: [relation('reflection', p, q, v, w)],
    gives: [equal(f.angle(p, v, w), f.angle(q, v, w)), equal(f.angle(p, w, v), f.angle(q, w, v))],
  }),
  match: (k, f) =>
    k.all<Quad>('reflection').flatMap(([p, q, a, b]) => pairsOf(f.pointsOn(a, b)).map((ends) => [p, q, ...ends])),
};

export const keepsDistances: Theorem = {
  name: 'A reflection keeps distances',
  stage: 'basic',
  state: (f, p, q, r, s, a, b) => ({
    needs: [relation('reflection', p, q, a, b), relation('reflection', r, s, a, b)],
    gives: [equalLengths(f, p, r, q, s), equalLengths(f, p, s, q, r)],
  }),
  match: (k) =>
    pairsOf(k.all<Quad>('reflection'))
      .map(([[p, q], other]) => [p, q, ...other])
      .filter((points) => areDistinct(...points)),
};

export const byPerpendicularBisector: Theorem = {
  name: 'The ends of a segment are mirror images in its perpendicular bisector',
  stage: 'basic',
  state: (_, p, q, a, b) => ({
    needs: [relation('perpendicularBisector', a, b, p, q)],
    gives: [relation('reflection', p, q, a, b)],
  }),
  match: (k) => k.wanted('reflection'),
};
