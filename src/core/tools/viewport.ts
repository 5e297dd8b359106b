import { boundsOf } from '../geometry/boxes.ts';
import type { Position } from '../geometry/plane.ts';

/** Screen position = image position × zoom + (x, y). */
export interface Viewport extends Position {
  zoom: number;
}

export interface Size {
  width: number;
  height: number;
}

const LEAST_ZOOM = 0.02;
const MOST_ZOOM = 32;
const MOST_FITTED_ZOOM = 4;
/** This leaves room for the toolbar and for the labels of points at the edge. */
const MARGIN = { width: 104, height: 52 };
const EMPTY_VIEW = { left: 0, top: 0, right: 400, bottom: 300 };

export function toImage({ x, y, zoom }: Viewport, screen: Position): Position {
  return { x: (screen.x - x) / zoom, y: (screen.y - y) / zoom };
}

export function toScreen({ x, y, zoom }: Viewport, image: Position): Position {
  return { x: image.x * zoom + x, y: image.y * zoom + y };
}

/** What is under `anchor` on the screen stays there. */
export function zoomed(viewport: Viewport, factor: number, anchor: Position): Viewport {
  return placing(toImage(viewport, anchor), anchor, viewport.zoom * factor);
}

export function fitted(places: readonly Position[], { width, height }: Size, margin = MARGIN): Viewport {
  const { left, top, right, bottom } = places.length > 0 ? boundsOf(places) : EMPTY_VIEW;
  const zoom = Math.min(
    Math.max(1, width - margin.width) / (right - left),
    Math.max(1, height - margin.height) / (bottom - top),
  );
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  // A figure without an image may be given in any unit, however small.
  const isTiny = Math.max(right - left, bottom - top) < 50;
  return placing(middle, { x: width / 2, y: height / 2 }, isTiny ? zoom : Math.min(zoom, MOST_FITTED_ZOOM));
}

function placing(image: Position, screen: Position, wanted: number): Viewport {
  const zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, wanted));
  return { zoom, x: screen.x - image.x * zoom, y: screen.y - image.y * zoom };
}
