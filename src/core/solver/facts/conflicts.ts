import { areDistinct, cornersOf, type Pair, pairsOf, type Quad } from '../../common/lists.ts';
import type { Figure } from '../figure/figure.ts';
import { onCircle, onLine } from '../theorems/theorem.ts';
import { type Claim, type Relation, relation } from './claim.ts';

/** Each list of relations makes this one impossible, where all in the list hold. */
export function conflictsWith(f: Figure, claim: Claim): Relation[][] {
  if (claim.kind !== 'relation') return [];
  const [a, b, c, d] = claim.args as Quad;
  switch (claim.name) {
    case 'polygon':
      return cornersOf(claim.args).flatMap((corner) =>
        areDistinct(...corner) ? [[relation('collinear', ...corner)]] : [],
      );
    case 'perpendicular':
      return [[...onLine(c, a, b), ...onLine(d, a, b)], [relation('parallel', a, b, c, d)]];
    case 'trapezoid':
      return [[relation('parallelogram', ...claim.args)]];
    case 'parallel': {
      // Parallels through one point may be one line that no literal has joined up.
      const shared = f.layout.sketches.length === 1 ? f.meet(a, b, c, d) : undefined;
      const isBent = shared !== undefined && [c, d].some((point) => f.isTriangle(a, b, point));
      return isBent ? [[...onLine(shared, a, b), ...onLine(shared, c, d)]] : [];
    }
    case 'onCircle': {
      const [circle, point] = claim.args as Pair;
      return pairsOf(f.circle(circle).points)
        .filter(([p, q]) => f.collinear(p, point, q))
        .map(([p, q]) => [...onCircle(circle, p, q), relation('collinear', point, p, q)]);
    }
    default:
      return [];
  }
}
