import { drawingOf } from '../geometry/drawing.ts';
import { facesOf, holds } from '../regions/faces.ts';
import type { Pointer, Selection, Tool, ToolHost } from './tool.ts';
/** A click picks the face under it, or drops it again. */
export class RegionTool implements Tool {
  readonly #host: ToolHost;

  constructor(host: ToolHost) {
    this.#host = host;
  }

  down(pointer: Pointer): boolean {
    const index = facesOf(drawingOf(this.#host.figure())).findIndex((face) => holds(face, pointer));
    if (index >= 0) this.#host.select(withFaceToggled(this.#host.selection(), index));
    return index >= 0;
  }

  move(): void {}

  up(): void {}
}

export function withFaceToggled({ faces = [] }: Selection, index: number): Selection {
  return { points: [], faces: faces.includes(index) ? faces.filter((other) => other !== index) : [...faces, index] };
}
