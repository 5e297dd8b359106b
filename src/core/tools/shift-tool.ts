import { shiftAll } from '../editing/figure-edits.ts';
import { distance, type Position } from '../geometry/plane.ts';
import type { Formalization } from '../problem/formalization.ts';
import type { Pointer, Tool, ToolHost } from './tool.ts';

export const SHIFT_LABEL = 'Move all keypoints';

/** Drags every point at once, to correct the offset. */
export class ShiftTool implements Tool {
  readonly #host: ToolHost;
  #pressedAt: Position | undefined;

  constructor(host: ToolHost) {
    this.#host = host;
  }

  down(pointer: Pointer): boolean {
    this.#pressedAt = pointer;
    return true;
  }

  move(pointer: Pointer): void {
    if (this.#pressedAt) this.#host.preview({ figure: this.#shifted(this.#pressedAt, pointer) });
  }

  up(pointer: Pointer): void {
    const from = this.#pressedAt;
    this.#pressedAt = undefined;
    this.#host.preview({});
    if (from && distance(from, pointer) > 0) this.#host.commit(this.#shifted(from, pointer), SHIFT_LABEL);
  }

  #shifted(from: Position, to: Position): Formalization {
    return shiftAll(this.#host.figure(), { x: to.x - from.x, y: to.y - from.y });
  }
}
