import { Resvg } from '@resvg/resvg-js';
import { type Picture, svgOf } from '../../core/drawing/picture.ts';

/** The same picture gives the same bytes. */
export function pngOf(picture: Picture): Buffer {
  const image = new Resvg(svgOf(picture), { font: { loadSystemFonts: false } }).render();
  // V8 does not see the megabyte that an image holds, and would let thousands pile up. It does see this copy, and collects in time.
  void image.pixels;
  return image.asPng();
}
