import { type Box, heightOf, padded, widthOf } from '../geometry/boxes.ts';
import { withoutBorders } from './border.ts';
import { brightnessAt, type Raster } from './picture.ts';

const SMALLEST_SIDE = 32;
/** The shorter side may be this small, since a diagram of points on one line is very low. */
const THINNEST = 12;
const INK_CONTRAST = 45;
const SMOOTH_STEP = 6;
/** The share of pixels that resemble their neighbour is 0.9 in a drawing, 0.67 in a noisy scan, 0.5 in a photo. */
const LEAST_SMOOTH_SHARE = 0.62;
/** A scan with fewer pixels may be less smooth, since strokes take up more of it. */
const SMALL_SCAN = 30_000;
const MARGIN_SHARE = 0.04;
/** Of 255: ink is faint if the darkest of it differs from the paper by an amount between these. */
const FAINT = { from: 24, to: 120 };
/** This share of the pixels may be specks that are darker than the ink. */
const SPECKS = 0.002;

/** The image holds nothing that the parser could read; the message says why, for the user. */
export class NotADiagram extends Error {}

/** The picture with dark ink on light paper, and the part of it that is drawn on. */
export function findDrawing(original: Raster): { picture: Raster; area: Box } {
  const { width, height } = original;
  if (Math.max(width, height) < SMALLEST_SIDE || Math.min(width, height) < THINNEST)
    throw new NotADiagram(
      `The image is too small to read: ${width} × ${height} pixels. It needs ${SMALLEST_SIDE} × ${THINNEST}.`,
    );
  if (smoothShare(original) < LEAST_SMOOTH_SHARE - (width * height < SMALL_SCAN ? 0.2 : 0))
    throw new NotADiagram('The image looks like a photograph, not a drawing on plain paper. Crop it to the diagram.');
  const picture = inFullContrast(onLightPaper(withoutBorders(original)));
  const ink = inkBounds(picture);
  if (widthOf(ink) <= 0) throw new NotADiagram('The image is blank.');
  return { picture, area: padded(ink, MARGIN_SHARE * Math.max(widthOf(ink), heightOf(ink), 100)) };
}

/** The paper's colour is taken from the image's border, since a filled shape may cover the rest. */
function onLightPaper(picture: Raster): Raster {
  const { width, height } = picture;
  const rim = [
    ...Array.from({ length: width }, (_, x) => [x, (height - 1) * width + x]),
    ...Array.from({ length: height }, (_, y) => [y * width, y * width + width - 1]),
  ].flat();
  const typical = rim.sort((a, b) => brightnessAt(picture, a) - brightnessAt(picture, b))[rim.length >> 1] as number;
  const paper = brightnessAt(picture, typical);
  if (paper > 215) return { ...picture, paper: [...picture.rgb.subarray(3 * typical, 3 * typical + 3)] };
  const isDark = paper < 110;
  const gain = 255 / (isDark ? 255 - paper : paper);
  return { ...picture, rgb: picture.rgb.map((value) => Math.min(255, gain * (isDark ? 255 - value : value))) };
}

/** Faint ink is darkened, as where a picture that was drawn on a clear ground has been saved on black. */
function inFullContrast(picture: Raster): Raster {
  const pixels = picture.width * picture.height;
  const step = Math.ceil(Math.sqrt(pixels) / 200);
  const { rgb, paper = [255, 255, 255] } = picture;
  const blank = Math.min(...paper);
  const specks = Math.ceil((SPECKS * pixels) / step);
  const contrasts: number[] = [];
  let strong = 0;
  for (let at = 0; at < rgb.length; at += 3 * step) {
    const contrast = blank - Math.min(rgb[at] as number, rgb[at + 1] as number, rgb[at + 2] as number);
    if (contrast > FAINT.to && ++strong >= specks) return picture;
    if (contrast >= FAINT.from) contrasts.push(contrast);
  }
  const darkest = Uint8Array.from(contrasts).sort().at(-specks);
  if (!darkest) return picture;
  const darkened = (value: number): number => Math.min(Math.max(255 - ((blank - value) * 255) / darkest, 0), 255);
  return { width: picture.width, height: picture.height, rgb: rgb.map(darkened) };
}

function smoothShare(picture: Raster): number {
  const pixels = picture.width * picture.height;
  // The step grows with the image, so that an enlarged photograph is no smoother.
  const step = Math.ceil(Math.sqrt(pixels) / 200);
  let smooth = 0;
  for (let index = 0; index + step < pixels; index += step)
    if (Math.abs(brightnessAt(picture, index) - brightnessAt(picture, index + step)) < SMOOTH_STEP) smooth++;
  return (smooth * step) / pixels;
}

/** The box around all strokes. It looks for sharp edges, so that shadows and tinted paper do not count as ink. */
function inkBounds(picture: Raster): Box {
  const { width, height } = picture;
  const step = Math.max(2, Math.round(Math.sqrt(width * height) / 200));
  const bounds = { left: width, top: height, right: 0, bottom: 0 };
  const isEdge = (index: number): boolean => {
    const own = brightnessAt(picture, index);
    return (
      Math.abs(own - brightnessAt(picture, index + step)) >= INK_CONTRAST ||
      Math.abs(own - brightnessAt(picture, index + step * width)) >= INK_CONTRAST
    );
  };
  // Only the outermost edges of a row count, so it is searched from both ends.
  for (let y = 0; y + step < height; y++) {
    let left = 0;
    while (left + step < width && !isEdge(y * width + left)) left++;
    if (left + step >= width) continue;
    let right = width - step - 1;
    while (right + step > bounds.right && !isEdge(y * width + right)) right--;
    bounds.left = Math.min(bounds.left, left);
    bounds.top = Math.min(bounds.top, y);
    bounds.right = Math.max(bounds.right, right + step);
    bounds.bottom = y + step;
  }
  return bounds;
}
