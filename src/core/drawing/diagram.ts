import type { Position, Ring, Segment } from '../geometry/plane.ts';
import type { Term } from '../language/term.ts';
import type { Keypoint } from '../problem/formalization.ts';
import type { Colour } from '../regions/shapes.ts';

export interface FigurePoint extends Keypoint {
  isNamed: boolean;
  hasDot: boolean;
}

export interface FigureLine extends Segment {
  isDashed?: boolean;
  arrowheads?: [atFrom: boolean, atTo: boolean];
}

/** Runs clockwise from the bearing `start`. Both are in radians. */
export interface Sweep {
  start: number;
  sweep: number;
}

/** A whole circle has a sweep of a full turn. */
export interface Arc extends Ring, Sweep {}

export interface Angle extends Sweep {
  vertex: Position;
}

/** The strokes and points of a diagram. It is exact, and in the picture's pixels. */
export interface Figure {
  points: FigurePoint[];
  lines: FigureLine[];
  arcs: Arc[];
  /** Each name stands at its line's `to`. */
  namedLines: (Segment & { name: string })[];
}

/** What a text or a mark speaks of. */
export type Part =
  | ({ kind: 'segment' } & Segment)
  | ({ kind: 'angle' } & Angle)
  | ({ kind: 'arc' } & Arc)
  | ({ kind: 'diameter' } & Ring)
  | { kind: 'region'; corners: Position[] };

export type AnglePart = Extract<Part, { kind: 'angle' }>;

export interface Text {
  part: Part;
  value: Term;
  /** A `name` is an angle's number or letter. */
  role: 'length' | 'degrees' | 'area' | 'name';
  /** Asks for an arc that shows which angle is meant. An angle that needs one gets it anyway. */
  hasArc?: boolean;
}

/** The members of one mark get the same number of ticks, arcs or arrows. */
export type Mark =
  | { kind: 'right-angle'; vertex: Position; sides: [number, number] }
  | { kind: 'equal'; parts: Part[] }
  | { kind: 'parallel'; lines: Segment[] };

export interface TintedFace {
  /** The outer border, then each hole's. */
  borders: Position[][];
  colour: Colour;
}

/** All that a diagram shows. Where its texts and marks go is left to `layOut`. */
export interface Diagram extends Figure {
  texts: Text[];
  marks: Mark[];
  tints: TintedFace[];
}

export const FULL_TURN = 2 * Math.PI;

export function wholeCircle({ center, radius }: Ring): Arc {
  return { center, radius, start: 0, sweep: FULL_TURN };
}
