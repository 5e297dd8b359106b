import { createHash } from 'node:crypto';
import type { Formalization } from '../../core/problem/formalization.ts';
import { BlobStore } from '../store/blobs.ts';
import { isUprightPng } from './display.ts';
import type { Pixels } from './ink.ts';
import { type OffsetFit, recoverOffset } from './offset.ts';
import { MAX_IMAGE_PIXELS, openImage } from './sharp.ts';

export interface StoredImage {
  hash: string;
  width: number;
  height: number;
  /** The same for two files that show the same picture. */
  pixelHash: string;
  /** An upright PNG with no clear pixel, which a model can be sent as it is. */
  isPlain: boolean;
}

export interface IngestInput {
  bytes: Uint8Array;
  /** The blob store's folder. */
  blobs: string;
  /** Points in a cropped frame, whose offset is wanted. */
  figure?: Formalization;
}

/** A worker's task: checks that the bytes are an image, stores them, and fits the figure to it. */
export async function ingestImage({
  bytes,
  blobs,
  figure,
}: IngestInput): Promise<{ image: StoredImage; fit?: OffsetFit } | { fault: string }> {
  const pixels = await decode(bytes);
  if (typeof pixels === 'string') return { fault: pixels };
  const { width, height, rgba } = pixels;
  const isPlain = !putOnWhite(rgba) && isUprightPng(Buffer.from(bytes));
  const pixelHash = createHash('sha1').update(`${width}x${height}`).update(rgba).digest('hex');
  const hash = await new BlobStore(blobs).put(bytes);
  return { image: { hash, width, height, pixelHash, isPlain }, fit: figure && recoverOffset(pixels, figure) };
}

/** The pixels, upright and on white, or a message if the image cannot be read. */
export async function opaquePixels(bytes: Uint8Array): Promise<Pixels | string> {
  const pixels = await decode(bytes);
  if (typeof pixels !== 'string') putOnWhite(pixels.rgba);
  return pixels;
}

/** The upright pixels, or a message if the image cannot be read. */
async function decode(bytes: Uint8Array): Promise<Pixels | string> {
  if (bytes.length === 0) return 'The file is empty.';
  // Opened outside the `try`: sharp failing to load is no fault of the file's.
  // Applying a colour profile would take longer than all the rest, and changes nothing that is measured here.
  const image = await openImage(bytes, { ignoreIcc: true });
  try {
    const raw = image.toColourspace('srgb').ensureAlpha().raw({ depth: 'uchar' });
    const { data, info } = await raw.toBuffer({ resolveWithObject: true });
    return { rgba: data, width: info.width, height: info.height };
  } catch (error) {
    return imageFault(error as Error);
  }
}

/** Why sharp could not decode a file, for the user. */
export function imageFault({ message }: Error): string {
  const [cause = ''] = message.split('\n');
  if (cause.includes('pixel limit')) return `It has over ${MAX_IMAGE_PIXELS / 1e6} million pixels.`;
  return `It is damaged or not an image (${cause.trim()}).`;
}

/** True if any pixel changed. Diagrams are nearly all opaque, so this is several times faster than sharp's `flatten`. */
function putOnWhite(rgba: Uint8Array): boolean {
  let hasChanged = false;
  for (let at = 3; at < rgba.length; at += 4) {
    const alpha = rgba[at] as number;
    if (alpha === 255) continue;
    for (let channel = at - 3; channel < at; channel++) {
      rgba[channel] = 255 - Math.round(((255 - (rgba[channel] as number)) * alpha) / 255);
    }
    rgba[at] = 255;
    hasChanged = true;
  }
  return hasChanged;
}
