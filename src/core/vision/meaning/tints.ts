import type { Triple } from '../../common/lists.ts';
import { median } from '../../common/numbers.ts';
import { DEGREE, sweep } from '../../geometry/plane.ts';
import { type Face, middleOf } from '../../regions/faces.ts';
import type { Colour, Tint } from '../../regions/shapes.ts';
import type { Raster } from '../picture.ts';

/** A face is tinted from this difference to the paper on, in one of the three channels of 0 to 255. */
const LEAST_TINT = 14;
const LEAST_CHROMA = 12;
/** Where each colour's range of hues ends, in degrees. */
const HUES: [Colour, number][] = [
  ['red', 25],
  ['yellow', 70],
  ['green', 172],
  ['blue', 255],
  ['purple', 325],
  ['red', 360],
];

/** The faces that are filled with a colour. Taking the median ignores the lettering inside them. */
export function tintsOf({ width, height, rgb, paper = [255, 255, 255] }: Raster, faces: readonly Face[]): Tint[] {
  return faces.flatMap((face) => {
    const pixels = face.inside
      .filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height)
      .map(({ x, y }) => 3 * (Math.floor(y) * width + Math.floor(x)));
    const colour = paper.map((blank, channel) => median(pixels.map((at) => rgb[at + channel] as number)) ?? blank);
    const isTinted = colour.some((value, channel) => (paper[channel] as number) - value >= LEAST_TINT);
    return isTinted ? [{ ...middleOf(face), colour: colourOf(colour as Triple) }] : [];
  });
}

function colourOf([red, green, blue]: Triple): Colour {
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < LEAST_CHROMA) return 'grey';
  const hue = sweep(0, Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue)) / DEGREE;
  return HUES.find(([, end]) => hue < end)?.[0] ?? 'red';
}
