import { Resvg } from '@resvg/resvg-js';
import { type Picture, svgOf } from '../../core/drawing/picture.ts';

/** The same picture gives the same bytes. */
export function pngOf(picture: Picture): Buffer {
  return new Resvg(svgOf(picture), { font: { loadSystemFonts: false } }).render().asPng();
}
