import { pairsOf, sidesOf } from '../common/lists.ts';
import { type Position, polar, type Ring } from './plane.ts';
/** Positive where the corners run clockwise on an image. */
export function signedArea(corners: readonly Position[]): number {
  return sidesOf(corners).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0) / 2;
}

export function encloses(corners: readonly Position[], { x, y }: Position): boolean {
  let isInside = false;
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length] as Position;
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) isInside = !isInside;
  });
  return isInside;
}

export function crossesItself(corners: readonly Position[]): boolean {
  const parts = ([a, b]: Position[], ends: Position[]): boolean =>
    ends.reduce((product, end) => product * signedArea([a, b, end] as Position[]), 1) < 0;
  return pairsOf(sidesOf(corners)).some(
    ([one, other]) => !one.some((end) => other.includes(end)) && parts(one, other) && parts(other, one),
  );
}

const ARC_STEP = Math.PI / 30;

/** Places along an arc, from its start up to but without its end. A negative `turn` runs anticlockwise. */
export function alongArc({ center, radius }: Ring, start: number, turn: number): Position[] {
  const steps = Math.ceil(Math.abs(turn) / ARC_STEP);
  return Array.from({ length: steps }, (_, step) => polar(center, radius, start + (turn * step) / steps));
}
