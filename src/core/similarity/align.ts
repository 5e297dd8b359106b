import { distance } from '../geometry/plane.ts';
import type { Renaming } from '../language/rename.ts';
import type { Keypoint } from '../model/formalization.ts';

const LEAST_REACH_PX = 10;
const REACH_AS_SHARE_OF_FIGURE = 0.04;

/**
 * Pairs points by position, closest first, and gives each of `ours` its partner's name. A point without a partner
 * keeps its name, primed if another point now has it.
 */
export function matchPoints(ours: readonly Keypoint[], theirs: readonly Keypoint[]): Renaming {
  const reach = Math.max(LEAST_REACH_PX, (REACH_AS_SHARE_OF_FIGURE * (diagonal(ours) + diagonal(theirs))) / 2);
  const pairs = ours
    .flatMap((our) => theirs.map((their) => ({ our: our.name, their: their.name, apart: distance(our, their) })))
    .filter(({ apart }) => apart <= reach)
    .sort((a, b) => a.apart - b.apart || Number(b.our === b.their) - Number(a.our === a.their));
  const matched = new Map<string, string>();
  const taken = new Set<string>();
  for (const { our, their } of pairs) {
    if (matched.has(our) || taken.has(their)) continue;
    matched.set(our, their);
    taken.add(their);
  }
  const inUse = new Set([...ours, ...theirs].map((point) => point.name));
  for (const name of taken) {
    if (matched.has(name)) continue;
    let primed = `${name}'`;
    while (inUse.has(primed)) primed += "'";
    inUse.add(primed);
    matched.set(name, primed);
  }
  return matched;
}

export function diagonal(points: readonly Keypoint[]): number {
  const extent = (axis: 'x' | 'y'): number => {
    const values = points.map((point) => point[axis]);
    return points.length === 0 ? 0 : Math.max(...values) - Math.min(...values);
  };
  return Math.hypot(extent('x'), extent('y'));
}
