import { cornersOf, pairsOf, type Quad, sidesOf, turns } from '../../../common/lists.ts';
import { half, over, sum } from '../../algebra/expression.ts';
import { equal, relation } from '../../facts/claim.ts';
import { linearPair } from '../lines.ts';
import {
  alternateAngles,
  correspondingAngles,
  intercepts,
  parallelByConsecutiveAngles,
  triangleProportionality,
} from '../parallels.ts';
import { between, equalLengths, parallel, shortcut } from '../theorem.ts';

export const halfSegment = shortcut(
  'A midpoint halves its segment',
  (f, m, a, b) => ({
    needs: [relation('midpoint', m, a, b)],
    gives: [a, b].map((end) => equal(f.length(end, m), half(f.length(a, b)))),
  }),
  (k) => k.all('midpoint'),
);

export const otherHalfAngle = shortcut(
  'A bisector halves its angle',
  (f, p, a, v, b) => ({
    needs: [relation('bisects', p, a, v, b)],
    gives: [a, b].map((end) => equal(f.angle(end, v, p), half(f.angle(a, v, b)))),
  }),
  (k) => k.all<Quad>('bisects'),
);

export const anglesOnLine = shortcut(
  'Angles on a straight line',
  (f, v, a, b, p, q) => ({
    needs: [between(a, v, b)],
    layout: f.layout.onSameSide(a, b, p, q) && f.layout.isInside(p, a, v, q),
    gives: [equal(sum(f.angle(a, v, p), f.angle(p, v, q), f.angle(q, v, b)), 180)],
  }),
  (k, f) =>
    [...Map.groupBy(linearPair.match(k, f), (args) => `${args.slice(0, 3)}`).values()]
      .flatMap(pairsOf)
      .flatMap(([one, other]) => [
        [...one, ...other.slice(3)],
        [...other, ...one.slice(3)],
      ]),
);

export const fourAnglesAroundPoint = shortcut(
  'Four angles around a point',
  (f, v, a, b, c, d) => ({
    needs: [],
    layout: cornersOf([a, b, c, d]).every(([before, ray, after]) => f.layout.onOppositeSides(v, ray, before, after)),
    gives: [equal(sum(...sidesOf([a, b, c, d]).map(([one, other]) => f.angle(one, v, other))), 360)],
  }),
  (k, f) =>
    f.points.flatMap((v) => {
      const rays = k.drawing.rays(v);
      if (rays.length !== 4) return [];
      return turns(rays.slice(1)).map((others) => [v, rays[0] as number, ...others]);
    }),
);

export const alternateExteriorAngles = shortcut(
  'Alternate exterior angles',
  (f, a, p, q, b, r, s) => ({
    needs: [parallel(a, p, q, b), between(r, p, q), between(p, q, s)],
    layout: f.layout.onOppositeSides(p, q, a, b),
    gives: [equal(f.angle(a, p, r), f.angle(b, q, s))],
  }),
  (k, f) =>
    ([...alternateAngles.match(k, f)] as Quad[]).flatMap(([a, p, q, b]) => {
      const [r, s] = [f.beyond(p, q), f.beyond(q, p)];
      return r === undefined || s === undefined ? [] : [[a, p, q, b, r, s]];
    }),
);

export const parallelByCorrespondingAngles = shortcut(
  'Converse of corresponding angles',
  (f, a, p, q, b, r) => {
    const { layout, gives } = correspondingAngles.state(f, a, p, q, b, r);
    return { needs: [between(r, p, q), ...gives], layout, gives: [parallel(a, p, q, b)] };
  },
  (k, f) =>
    ([...parallelByConsecutiveAngles.match(k, f)] as Quad[])
      .flatMap((zigzag) => [zigzag, zigzag.toReversed() as Quad])
      .flatMap(([a, p, q, b]) => {
        const r = f.beyond(p, q);
        return r === undefined ? [] : [[a, p, q, b, r]];
      }),
);

export const proportionalToSides = shortcut(
  'A parallel to a side divides the other two sides in proportion',
  (f, a, d, b, e, c) => ({
    needs: triangleProportionality.state(f, a, d, b, e, c).needs,
    gives: [
      equal(over(f.length(a, d), f.length(a, b)), over(f.length(a, e), f.length(a, c))),
      equal(over(f.length(d, b), f.length(a, b)), over(f.length(e, c), f.length(a, c))),
    ],
  }),
  triangleProportionality.match,
);

export const equalIntercepts = shortcut(
  'Parallels that cut equal segments from one transversal cut equal segments from any other',
  (f, a, b, c, p, q, r) => ({
    needs: [...intercepts.state(f, a, b, c, p, q, r).needs, equalLengths(f, a, b, b, c)],
    gives: [equalLengths(f, p, q, q, r)],
  }),
  (k, f) => [...intercepts.match(k, f)].flatMap((points) => [points, [...points.slice(3), ...points.slice(0, 3)]]),
);
