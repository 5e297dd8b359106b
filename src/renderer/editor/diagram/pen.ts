import { Circle, type FabricObject, type FabricObjectProps, FabricText, Path } from 'fabric';
import { type Position, polar, type Ring } from '../../../core/geometry/plane.ts';
import { toScreen, type Viewport } from '../../../core/tools/viewport.ts';

export type Ink = Partial<FabricObjectProps>;

const PLAIN: Ink = { fill: '', objectCaching: false, strokeLineCap: 'round', strokeLineJoin: 'round' };

/** Makes fabric objects from image positions. Widths and labels keep their size on the screen at any zoom. */
export class Pen {
  readonly objects: FabricObject[] = [];
  readonly viewport: Viewport;

  constructor(viewport: Viewport) {
    this.viewport = viewport;
  }

  /** One object for all the paths, so that translucent ink does not darken where they overlap. */
  paths(paths: Position[][], ink: Ink, isClosed = false): void {
    const data = paths.map((path) => `M${path.map((place) => this.#at(place)).join('L')}${isClosed ? 'Z' : ''}`);
    this.#add(data.join(''), ink);
  }

  ring({ center, radius }: Ring, ink: Ink): void {
    this.dot(center, radius * this.viewport.zoom, ink);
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
    const { x, y } = toScreen(this.viewport, place);
    this.objects.push(new Circle({ ...PLAIN, left: x, top: y, radius: screenRadius, ...ink }));
  }

  label(text: string, place: Position, screenOffset: Position, fill: string): void {
    const { x, y } = toScreen(this.viewport, place);
    const halo: Ink = { stroke: '#fff', strokeWidth: 4, paintFirst: 'stroke' };
    const font = { fontSize: 14, fontWeight: 700, fontFamily: 'system-ui, sans-serif' };
    this.objects.push(
      new FabricText(text, {
        ...PLAIN,
        ...halo,
        ...font,
        fill,
        originX: 'left',
        left: x + screenOffset.x,
        top: y + screenOffset.y,
      }),
    );
  }

  #at(place: Position): string {
    const { x, y } = toScreen(this.viewport, place);
    return `${x.toFixed(2)} ${y.toFixed(2)}`;
  }

  #add(data: string, ink: Ink): void {
    if (data !== '') this.objects.push(new Path(data, { ...PLAIN, ...ink }));
  }
}
