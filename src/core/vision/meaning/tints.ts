import type { Triple } from '../../common/lists.ts';
import { median } from '../../common/numbers.ts';
import { type Box, distanceToBox } from '../../geometry/boxes.ts';
import { DEGREE, sweep } from '../../geometry/plane.ts';
import { clearanceOf, type Face, middleOf } from '../../regions/faces.ts';
import type { Colour, Tint } from '../../regions/shapes.ts';
import type { Raster } from '../picture.ts';
import { hatchedShare } from './hatching.ts';

/** A face is tinted from this difference to the paper on, in one of the three channels of 0 to 255. */
const LEAST_TINT = 14;
const LEAST_CHROMA = 12;
/** A face is filled in part if the share of its places with a tint is between these. Less is a speck or a highlight. */
const IN_PART = { from: 0.2, to: 0.88 };
const HATCHED_IN_PART = { from: 0.35, to: 0.75 };
/** As a share of the picture's longer side. In a face with less room, the strokes' own ink makes it look filled in part. */
const ROOMY = 0.06;
/** Where each colour's range of hues ends, in degrees. */
const HUES: [Colour, number][] = [
  ['red', 25],
  ['yellow', 70],
  ['green', 172],
  ['blue', 255],
  ['purple', 325],
  ['red', 360],
];

/**
 * The faces that are filled with a colour or hatched. If one is filled only in part, a stroke was missed, and what is
 * shaded cannot be told. There are then no tints at all, since some of them would pass for the whole.
 */
export function tintsOf(picture: Raster, faces: readonly Face[], symbols: readonly Box[]): Tint[] {
  const { width, height, rgb, paper = [255, 255, 255] } = picture;
  const tints: Tint[] = [];
  for (const face of faces) {
    const hatched = hatchedShare(picture, face, symbols);
    const colours = face.inside
      .filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height)
      .filter((place) => symbols.every((box) => distanceToBox(box, place) > 0))
      .map(({ x, y }) => 3 * (Math.floor(y) * width + Math.floor(x)))
      .map((at) => rgb.subarray(at, at + 3));
    const filled = colours.filter((colour) => paper.some((blank, at) => blank - (colour[at] as number) >= LEAST_TINT));
    const share = filled.length / colours.length;
    const isRoomy = clearanceOf(middleOf(face), face.borders) > ROOMY * Math.max(width, height);
    // In a small scan, close hatching is partly blurred into grey.
    if (hatched >= HATCHED_IN_PART.to || (hatched > HATCHED_IN_PART.from && share > 0.5))
      tints.push({ ...middleOf(face), colour: 'grey', isHatched: true });
    else if (isRoomy && (hatched > HATCHED_IN_PART.from || (share > IN_PART.from && share < IN_PART.to))) return [];
    else if (share > 0.5) {
      const usual = paper.map((_, channel) => median(filled.map((colour) => colour[channel] as number)));
      tints.push({ ...middleOf(face), colour: colourOf(usual as Triple) });
    }
  }
  return tints;
}

function colourOf([red, green, blue]: Triple): Colour {
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < LEAST_CHROMA) return 'grey';
  const hue = sweep(0, Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue)) / DEGREE;
  return HUES.find(([, end]) => hue < end)?.[0] ?? 'red';
}
