import { Circle, FabricImage, type FabricObject, FabricText, Path, StaticCanvas } from 'fabric';
import { Pen, type Shape } from '../../../core/overlay/pen.ts';
import type { Size, Viewport } from '../../../core/tools/viewport.ts';

export interface Scene {
  viewport: Viewport;
  /** All that `draw` depends on. */
  content: unknown;
  draw(pen: Pen): void;
  picture?: ImageBitmap;
}

interface Sheet {
  canvas: StaticCanvas;
  /** Identifies the scene that is painted on it. */
  signature: string;
}

function signatureOf({ viewport, content }: Scene): string {
  return JSON.stringify([viewport, content], (_, value) => (value instanceof Map ? [...value] : value));
}

/** A fabric canvas that is painted only when its scene has changed, and a hidden one for the scene expected next. */
export class Layer {
  readonly #host: HTMLElement;
  #size: Size = { width: 0, height: 0 };
  #front: Sheet;
  #back: Sheet | undefined;

  constructor(host: HTMLElement) {
    this.#host = host.appendChild(document.createElement('div'));
    this.#front = this.#newSheet();
  }

  resize(size: Size): void {
    this.#size = size;
    for (const sheet of this.#sheets()) {
      // fabric would draw the old scene again, whose picture may have been closed since.
      sheet.canvas.remove(...sheet.canvas.getObjects());
      sheet.canvas.setDimensions(size);
      sheet.signature = '';
    }
  }

  show(scene: Scene): void {
    const signature = signatureOf(scene);
    if (this.#front.signature === signature) return;
    if (this.#back?.signature === signature) [this.#front, this.#back] = [this.#back, this.#front];
    else paint(this.#front, scene, signature);
    // Even an empty canvas is blended into every frame.
    for (const { canvas } of this.#sheets())
      canvas.getElement().hidden = canvas !== this.#front.canvas || canvas.isEmpty();
  }

  prepare(scene: Scene): void {
    this.#back ??= this.#newSheet();
    paint(this.#back, scene, signatureOf(scene));
  }

  dispose(): void {
    for (const { canvas } of this.#sheets()) void canvas.dispose();
    this.#host.remove();
  }

  #sheets(): Sheet[] {
    return this.#back ? [this.#front, this.#back] : [this.#front];
  }

  #newSheet(): Sheet {
    const element = Object.assign(this.#host.appendChild(document.createElement('canvas')), { hidden: true });
    return {
      canvas: new StaticCanvas(element, { ...this.#size, renderOnAddRemove: false, skipOffscreen: false }),
      signature: '',
    };
  }
}

function paint(sheet: Sheet, { viewport, draw, picture }: Scene, signature: string): void {
  if (sheet.signature === signature) return;
  const { canvas } = sheet;
  const pen = new Pen(viewport);
  draw(pen);
  canvas.remove(...canvas.getObjects());
  canvas.add(...pen.shapes.flatMap((shape) => objectOf(shape, picture, viewport) ?? []));
  if (!canvas.isEmpty()) canvas.renderAll();
  sheet.signature = signature;
}

const PLAIN = { fill: '', objectCaching: false, strokeLineCap: 'round', strokeLineJoin: 'round' } as const;
const LETTERING = {
  stroke: '#fff',
  strokeWidth: 4,
  paintFirst: 'stroke',
  fontWeight: 700,
  fontFamily: 'system-ui, sans-serif',
} as const;

function objectOf(shape: Shape, picture: ImageBitmap | undefined, { zoom }: Viewport): FabricObject | undefined {
  if (shape.kind === 'path') return new Path(shape.data, { ...PLAIN, ...shape.ink });
  const place = { ...PLAIN, left: shape.x, top: shape.y };
  if (shape.kind === 'dot') return new Circle({ ...place, radius: shape.radius, ...shape.ink });
  if (shape.kind === 'label')
    return new FabricText(shape.text, { ...place, ...LETTERING, fontSize: shape.size, fill: shape.fill });
  if (!picture) return undefined;
  const scale = shape.width / picture.width;
  // fabric's types do not know bitmaps, but all it does with one is drawImage.
  return new FabricImage(picture as never, {
    ...place,
    originX: 'left',
    originY: 'top',
    scaleX: scale,
    scaleY: scale,
    imageSmoothing: zoom < 6,
  });
}
