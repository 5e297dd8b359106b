import type { Sharp } from 'sharp';
import { NotADiagram } from '../../core/vision/paper.ts';
import type { Raster } from '../../core/vision/picture.ts';
import { imageFault } from '../images/ingest.ts';
import { openImage } from '../images/sharp.ts';

/** More pixels than this add time and no detail that the parser could use. */
const LONGEST_SIDE = 1600;

interface Decoded {
  picture: Raster;
  /** How many of the upright image's pixels one of the picture's is. */
  enlargement: number;
}

export async function decodePicture(bytes: Uint8Array): Promise<Decoded> {
  if (bytes.length === 0) throw new NotADiagram('The file is empty.');
  // Opened outside the `catch`: sharp failing to load is no fault of the file's.
  return decode(await openImage(bytes, { ignoreIcc: true })).catch((error) => {
    throw new NotADiagram(imageFault(error));
  });
}

async function decode(image: Sharp): Promise<Decoded> {
  const { autoOrient: upright } = await image.metadata();
  const { data, info } = await image
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
    .toColourspace('srgb')

    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  return {
    picture: { width, height, rgb: info.channels === 3 ? new Uint8Array(data) : flatten(data) },
    enlargement: Math.max(upright.width, upright.height) / Math.max(width, height),
  };
}

/** A diagram that was made for a dark slide would vanish on white. */
function isLightOnClear(rgba: Uint8Array): boolean {
  const pixels = rgba.length / 4;
  let clear = 0;
  for (let at = 3; at < rgba.length; at += 4) if ((rgba[at] as number) < 128) clear++;
  if (clear <= pixels / 2) return false;
  let dark = 0;
  for (let at = 0; at < rgba.length; at += 4) {
    const brightness = (rgba[at] as number) + (rgba[at + 1] as number) + (rgba[at + 2] as number);
    if ((rgba[at + 3] as number) >= 128 && brightness < 3 * 190) dark++;
  }
  return dark < 0.002 * (pixels - clear);
}

function flatten(rgba: Uint8Array): Uint8Array {
  const pixels = rgba.length / 4;
  const paper = isLightOnClear(rgba) ? 0 : 255;
  const rgb = new Uint8Array(3 * pixels);
  for (let pixel = 0; pixel < pixels; pixel++) {
    const cover = (rgba[4 * pixel + 3] as number) / 255;
    if (cover === 1) {
      rgb[3 * pixel] = rgba[4 * pixel] as number;
      rgb[3 * pixel + 1] = rgba[4 * pixel + 1] as number;
      rgb[3 * pixel + 2] = rgba[4 * pixel + 2] as number;
      continue;
    }
    for (let channel = 0; channel < 3; channel++)
      rgb[3 * pixel + channel] = Math.round(cover * (rgba[4 * pixel + channel] as number) + (1 - cover) * paper);
  }
  return rgb;
}
