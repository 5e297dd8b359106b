import { bearing, type Position, polar, type Segment } from '../geometry/plane.ts';

/** A line through some places. A `guide` is a thin one that belongs to a text: a pointer or a dimension line. */
export interface Stroke {
  path: Position[];
  role: 'figure' | 'mark' | 'guide';
  /** A filled polygon, such as an arrowhead. */
  isSolid?: boolean;
}

/** In ems. */
const ARROWHEADS = {
  figure: { length: 0.6, wing: 0.2 },
  mark: { length: 0.66, wing: 0.26 },
  guide: { length: 0.42, wing: 0.13 },
};

export const arrowheadLength = (role: Stroke['role'], em: number): number => ARROWHEADS[role].length * em;

/** Its tip is at `to`. */
export function arrowhead({ from, to }: Segment, role: Stroke['role'], em: number): Stroke {
  const back = bearing(to, from);
  const base = polar(to, arrowheadLength(role, em), back);
  const [left, right] = [1, -1].map((side) => polar(base, ARROWHEADS[role].wing * em, back + (side * Math.PI) / 2));
  return { path: [to, left as Position, right as Position, to], role, isSolid: true };
}

/** A short stroke across the direction `heading`. */
export function crossStroke(middle: Position, heading: number, half: number, role: Stroke['role']): Stroke {
  return { path: [half, -half].map((away) => polar(middle, away, heading + Math.PI / 2)), role };
}

export function segmentsOf({ path }: Pick<Stroke, 'path'>): Segment[] {
  return path.slice(1).map((to, index) => ({ from: path[index] as Position, to }));
}
