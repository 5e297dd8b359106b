import { deletePoints, movePoints, placePoint } from '../editing/figure-edits.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { distance, type Position } from '../geometry/plane.ts';
import type { Formalization, Keypoint } from '../problem/formalization.ts';
import { pointAt, snap, strokeAt } from './snap.ts';
import { NOTHING_SELECTED, type Pointer, type Tool, type ToolHost } from './tool.ts';

/** A click that wobbles by less than this share of the reach moves nothing. */
const WOBBLE = 0.35;

type State = { name: 'idle' } | { name: 'pointing' | 'dragging'; point: Keypoint; pressedAt: Position };

export class SelectTool implements Tool {
  readonly #host: ToolHost;
  #state: State = { name: 'idle' };

  constructor(host: ToolHost) {
    this.#host = host;
  }

  down(pointer: Pointer): boolean {
    const drawing = drawingOf(this.#host.figure());
    const point = pointAt(drawing, pointer, pointer.reach);
    const { points } = this.#host.selection();
    if (!point) {
      const stroke = strokeAt(drawing, pointer, pointer.reach / 2);
      if (!pointer.extend) this.#host.select(stroke ? { points: [], stroke } : NOTHING_SELECTED);
      return false;
    }
    const isSelected = points.includes(point.name);
    if (pointer.extend) {
      this.#host.select({
        points: isSelected ? points.filter((name) => name !== point.name) : [...points, point.name],
      });
      return true;
    }
    if (!isSelected) this.#host.select({ points: [point.name] });
    this.#state = { name: 'pointing', point, pressedAt: pointer };
    return true;
  }

  move(pointer: Pointer): void {
    const state = this.#state;
    if (state.name === 'idle') return;
    if (distance(state.pressedAt, pointer) > WOBBLE * pointer.reach) state.name = 'dragging';
    if (state.name === 'dragging') this.#host.preview(this.#dragged(state.point, state.pressedAt, pointer));
  }

  up(pointer: Pointer): void {
    this.move(pointer);
    const state = this.#state;
    this.#state = { name: 'idle' };
    if (state.name === 'pointing') this.#host.select({ points: [state.point.name] });
    if (state.name !== 'dragging') return;
    this.#host.preview({});
    const { figure } = this.#dragged(state.point, state.pressedAt, pointer);
    this.#host.commit(figure, `Move ${this.#host.selection().points.join(', ')}`);
  }

  #dragged(point: Keypoint, pressedAt: Position, pointer: Pointer): { figure: Formalization; snappedTo?: Position } {
    const figure = this.#host.figure();
    const { points } = this.#host.selection();
    const by = { x: pointer.x - pressedAt.x, y: pointer.y - pressedAt.y };
    if (points.length > 1 || pointer.free) return { figure: movePoints(figure, points, by) };
    // The point's own strokes move with it, so it must not snap to them.
    const others = drawingOf(deletePoints(figure, points));
    const at = { x: point.x + by.x, y: point.y + by.y };
    const snappedTo = snap(others, at, pointer.reach, false, this.#host.detected?.());
    return { figure: placePoint(figure, point.name, snappedTo ?? at), snappedTo };
  }
}
