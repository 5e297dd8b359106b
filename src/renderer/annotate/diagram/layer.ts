import { StaticCanvas } from 'fabric';
import type { Size, Viewport } from '../../../core/canvas/viewport.ts';
import { Pen } from './pen.ts';

/** One fabric canvas that is painted again only when what it shows has changed. */
export class Layer {
  readonly #canvas: StaticCanvas;
  #shown = '';

  constructor(host: HTMLElement) {
    this.#canvas = new StaticCanvas(host.appendChild(document.createElement('canvas')), {
      renderOnAddRemove: false,
      skipOffscreen: false,
    });
  }

  resize(size: Size): void {
    this.#canvas.setDimensions(size);
    this.#shown = '';
  }

  /** `content` is all that `draw` depends on. */
  paint(viewport: Viewport, content: unknown, draw: (pen: Pen) => void): void {
    const signature = JSON.stringify([viewport, content], (_, value) => (value instanceof Map ? [...value] : value));
    if (signature === this.#shown) return;
    this.#shown = signature;
    const pen = new Pen(viewport);
    draw(pen);
    this.#canvas.remove(...this.#canvas.getObjects());
    this.#canvas.add(...pen.objects);
    // Even an empty canvas is blended into every frame.
    this.#canvas.getElement().hidden = pen.objects.length === 0;
    if (pen.objects.length > 0) this.#canvas.renderAll();
  }

  dispose(): void {
    const element = this.#canvas.getElement();
    void this.#canvas.dispose();
    element.remove();
  }
}
