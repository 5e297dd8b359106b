import type { StrokeId } from '../geometry/drawing.ts';
import type { Position } from '../geometry/plane.ts';
import type { Formalization } from '../problem/formalization.ts';

export interface Selection {
  /** In the order they were picked. */
  points: string[];
  stroke?: StrokeId;
  /** Indices into the figure's faces. */
  faces?: number[];
}

export const NOTHING_SELECTED: Selection = { points: [] };

/** In image pixels. `reach` is how near counts as on, which depends on the zoom. */
export interface Pointer extends Position {
  reach: number;
  /** Shift: add to the selection. */
  extend?: boolean;
  /** Alt: do not snap. */
  free?: boolean;
}

/** What a gesture shows before it is committed. */
export interface Preview {
  figure?: Formalization;
  snappedTo?: Position | undefined;
}

/** All that a tool may see and do. The window and the tests each give it one. */
export interface ToolHost {
  figure(): Formalization;
  /** Where the diagram parser sees points. Points snap to them. */
  detected?(): readonly Position[];
  selection(): Selection;
  select(selection: Selection): void;
  preview(preview: Preview): void;
  /** One undo step. */
  commit(figure: Formalization, label: string): void;
}

/** A state machine that holds a gesture in progress and nothing else: dropping it cancels the gesture. */
export interface Tool {
  /** False if the press is on nothing, so that the view may pan. */
  down(pointer: Pointer): boolean;
  move(pointer: Pointer): void;
  up(pointer: Pointer): void;
}
