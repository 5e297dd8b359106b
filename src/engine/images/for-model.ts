import type { Sharp } from 'sharp';
import type { Picture, View } from '../../core/chat/chat.ts';
import { type Box, boundsOf, cornersOfBox, heightOf, widthOf } from '../../core/geometry/boxes.ts';
import { intoView, sizeOf } from '../../core/runs/formalizer/view.ts';
import { labelDiagram } from './label.ts';
import { drawNames } from './names.ts';
import { openImage } from './sharp.ts';

/** Of 255. The noise of JPEG stays below this, and a pale tint does not. */
const LEAST_CONTRAST = 20;
/** The paper is the lightest shade, apart from specks. A darker picture is light ink on a dark ground. */
const PAPER_QUANTILE = 0.995;
const DARKEST_PAPER = 100;
/** Textbooks print in black, blue and red. */
const GREEN = '#008a00';
/** In pixels of the picture that is sent. */
const NAME_HEIGHT = 30;

/** A worker's task: a PNG, upright and on white. Older servers would turn a clear background black. */
export async function imageForModel({
  bytes,
  points,
  view,
}: { bytes: Uint8Array } & Omit<Picture, 'image'>): Promise<Uint8Array> {
  if (view) return drawView(bytes, view);
  if (points?.length) return labelDiagram({ bytes, points });
  return (await openImage(bytes)).flatten({ background: 'white' }).png({ compressionLevel: 3 }).toBuffer();
}

/** A worker's task: the part of an image that is not white, or all of a blank one. */
export async function contentOf({ bytes }: { bytes: Uint8Array }): Promise<Box> {
  const { data, info } = await (await onWhite(bytes)).greyscale().raw().toBuffer({ resolveWithObject: true });
  const box = { left: info.width, top: info.height, right: 0, bottom: 0 };
  for (let y = 0; y < info.height; y++) {
    for (let x = 0; x < info.width; x++) {
      if ((data[y * info.width + x] as number) > 255 - LEAST_CONTRAST) continue;
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x + 1);
      box.bottom = y + 1;
    }
  }
  return box.right > 0 ? box : { left: 0, top: 0, right: info.width, bottom: info.height };
}

/** Grey paper is made white. */
async function onWhite(bytes: Uint8Array): Promise<Sharp> {
  const flat = (await openImage(bytes)).flatten({ background: 'white' }).toColourspace('srgb');
  const shades = (await flat.clone().greyscale().raw().toBuffer()).sort();
  const paper = shades[Math.floor(PAPER_QUANTILE * shades.length)] as number;
  if (paper < DARKEST_PAPER || paper === 255) return flat;
  // A second pass, since sharp would brighten only after it has resized and extended.
  return openImage(
    await flat
      .linear(255 / paper)
      .png({ compressionLevel: 1 })
      .toBuffer(),
  );
}

async function drawView(bytes: Uint8Array, view: View): Promise<Uint8Array> {
  const { frame, added, others, texts } = view;
  const image = await onWhite(bytes);
  const { width, height } = (await image.metadata()).autoOrient;
  const beyond = {
    left: Math.max(0, -frame.left),
    top: Math.max(0, -frame.top),
    right: Math.max(0, frame.right - width),
    bottom: Math.max(0, frame.bottom - height),
  };
  // sharp extends after it has resized, whatever the order of the calls, so this takes two passes.
  const framed = await image
    .extract({
      left: frame.left + beyond.left,
      top: frame.top + beyond.top,
      width: widthOf(frame) - beyond.left - beyond.right,
      height: heightOf(frame) - beyond.top - beyond.bottom,
    })
    .extend({ ...beyond, background: 'white' })
    .png({ compressionLevel: 1 })
    .toBuffer();
  const enlarged = await (await openImage(framed))
    .resize({ ...sizeOf(view), fit: 'fill' })
    .png({ compressionLevel: 3 })
    .toBuffer();
  if (added.length === 0) return enlarged;
  return drawNames({
    bytes: enlarged,
    points: added.map((point) => ({ ...point, ...intoView(view, point) })),
    others: [...added, ...others].map((point) => intoView(view, point)),
    texts: texts.map((box) => boundsOf(cornersOfBox(box).map((corner) => intoView(view, corner)))),
    inset: { colour: GREEN, height: NAME_HEIGHT },
  });
}
