import { type Box, cornersOfBox, padded } from '../geometry/boxes.ts';
import { type Position, polar, type Ring } from '../geometry/plane.ts';
import { type Size, toScreen, type Viewport } from '../tools/viewport.ts';

export interface Ink {
  fill?: string;
  fillRule?: 'evenodd';
  stroke?: string;
  strokeWidth?: number;
  strokeDashArray?: number[];
  opacity?: number;
}

/** In the screen's pixels. A dot and a label are centred on `x` and `y`, and a picture has its top left there. */
export type Shape =
  | { kind: 'path'; data: string; ink: Ink }
  | ({ kind: 'dot'; radius: number; ink: Ink } & Position)
  | ({ kind: 'label'; text: string; fill: string; size: number } & Position)
  | ({ kind: 'picture' } & Position & Size);

export const LABEL_SIZE = 14;

/** Makes shapes from image positions, for a canvas or an SVG. Widths and labels keep their size at any zoom. */
export class Pen {
  readonly shapes: Shape[] = [];
  readonly viewport: Viewport;
  /** Below 1, dots, widths and labels are smaller, as a small picture needs them. */
  readonly weight: number;

  constructor(viewport: Viewport, weight = 1) {
    this.viewport = viewport;
    this.weight = weight;
  }

  picture({ width, height }: Size): void {
    const { x, y, zoom } = this.viewport;
    this.shapes.push({ kind: 'picture', x, y, width: width * zoom, height: height * zoom });
  }

  /** One shape for all the paths, so that translucent ink does not darken where they overlap. */
  paths(paths: Position[][], ink: Ink, isClosed = false): void {
    const data = paths.map((path) => `M${path.map((place) => this.#at(place)).join('L')}${isClosed ? 'Z' : ''}`);
    this.#add(data.join(''), ink);
  }

  boxes(boxes: readonly Box[], screenMargin: number, ink: Ink): void {
    const margin = (this.weight * screenMargin) / this.viewport.zoom;
    this.paths(
      boxes.map((box) => cornersOfBox(padded(box, margin))),
      ink,
      true,
    );
  }

  ring({ center, radius }: Ring, ink: Ink): void {
    this.dot(center, (radius * this.viewport.zoom) / this.weight, ink);
  }

  /** Clockwise from `start`. With `isSector` it is closed through the centre. */
  arc({ center, radius }: Ring, start: number, sweep: number, ink: Ink, isSector = false): void {
    const rim = (angle: number): string => this.#at(polar(center, radius, angle));
    const size = radius * this.viewport.zoom;
    this.#add(
      `M${rim(start)}A${size} ${size} 0 ${Number(sweep > Math.PI)} 1 ${rim(start + sweep)}${isSector ? `L${this.#at(center)}Z` : ''}`,
      ink,
    );
  }

  dot(place: Position, screenRadius: number, ink: Ink): void {
    const radius = this.weight * screenRadius;
    this.shapes.push({ kind: 'dot', ...toScreen(this.viewport, place), radius, ink: this.#weighted(ink) });
  }

  label(text: string, place: Position, screenOffset: Position, fill: string): void {
    const { x, y } = toScreen(this.viewport, place);
    const size = this.weight * LABEL_SIZE;
    this.shapes.push({ kind: 'label', text, fill, size, x: x + screenOffset.x, y: y + screenOffset.y });
  }

  #at(place: Position): string {
    const { x, y } = toScreen(this.viewport, place);
    return `${x.toFixed(2)} ${y.toFixed(2)}`;
  }

  #add(data: string, ink: Ink): void {
    if (data !== '') this.shapes.push({ kind: 'path', data, ink: this.#weighted(ink) });
  }

  #weighted(ink: Ink): Ink {
    return ink.strokeWidth ? { ...ink, strokeWidth: this.weight * ink.strokeWidth } : ink;
  }
}
