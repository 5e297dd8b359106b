import { type Box, centreOf, heightOf, widthOf } from '../geometry/boxes.ts';
import type { Position } from '../geometry/plane.ts';
import type { Heatmap } from './heatmap.ts';
import type { Networks } from './networks.ts';
import { darknessIn, type Planes, type Raster } from './picture.ts';

/** In the order of `training/detector/vocabulary.py`. */
export const FAMILIES = ['text', 'perpendicular', 'bar', 'angle', 'parallel', 'arrow', 'head', 'dimension'] as const;
export type SymbolFamily = (typeof FAMILIES)[number];

const SIDE_MULTIPLE = 16;
const FINE_STRIDE = 2;
const STRIDE = 4;
/** Most cells have a logit below this, and too little heat to be worth working out. */
const COLD = -4.5;

export interface Maps {
  points: Heatmap;
  lines: Heatmap;
  circles: Heatmap;
  /** One heatmap of symbols' centres for each of `FAMILIES`. */
  centres: Heatmap[];
  /** Four planes for each family: from a cell to its symbol's left, top, right and bottom. */
  extents: Float32Array;
  variants: Float32Array;
}

/** A part of the picture as the detector takes it. */
export interface Canvas {
  darkness: Planes;
  /** The picture's pixel at its top left corner. */
  origin: Position;
  scale: number;
}

/** The area, shrunk by `scale`. */
export function canvasOf(picture: Raster, area: Box, scale: number): Canvas {
  const side = (length: number): number => Math.max(Math.ceil((length * scale) / SIDE_MULTIPLE), 4) * SIDE_MULTIPLE;
  const [width, height, centre] = [side(widthOf(area)), side(heightOf(area)), centreOf(area)];
  const origin = { x: centre.x - width / scale / 2, y: centre.y - height / scale / 2 };
  const canvas = { left: origin.x, top: origin.y, right: origin.x + width / scale, bottom: origin.y + height / scale };
  return { darkness: darknessIn(picture, canvas, width, height), origin, scale };
}

/** Runs the detector. With `mirrored`, it sees the mirror image; the maps are turned back. */
export async function drawMaps(
  networks: Networks,
  { darkness, origin, scale }: Canvas,
  mirrored = false,
): Promise<Maps> {
  const { width, height } = darkness;
  const turned = (planes: Planes): Planes => (mirrored ? mirror(planes) : planes);
  const outputs = await networks.detect(turned(darkness));
  const planesOf = (values: Float32Array, stride: number): Planes =>
    turned({ width: width / stride, height: height / stride, values });
  const heatmaps = (logits: Float32Array, stride: number): Heatmap[] => {
    const { values, ...size } = planesOf(logits, stride);
    for (let index = 0; index < values.length; index++) {
      const logit = values[index] as number;
      values[index] = logit < COLD ? 0 : 1 / (1 + Math.exp(-logit));
    }
    const cells = size.width * size.height;
    return Array.from({ length: values.length / cells }, (_, plane) => ({
      ...size,
      origin,
      cell: stride / scale,
      values: values.subarray(plane * cells, (plane + 1) * cells),
    }));
  };
  const [points, lines, circles] = heatmaps(outputs.fine, FINE_STRIDE) as [Heatmap, Heatmap, Heatmap];
  const extents = planesOf(outputs.extents, STRIDE);
  return {
    points,
    lines,
    circles,
    centres: heatmaps(outputs.centres, STRIDE),
    extents: mirrored ? swapLeftAndRight(extents) : extents.values,
    variants: planesOf(outputs.variants, STRIDE).values,
  };
}

export function averageMaps(a: Maps, b: Maps): Maps {
  const mean = (ours: Float32Array, theirs: Float32Array): Float32Array => {
    const values = new Float32Array(ours.length);
    for (let index = 0; index < values.length; index++)
      values[index] = ((ours[index] as number) + (theirs[index] as number)) / 2;
    return values;
  };
  const blend = (ours: Heatmap, theirs: Heatmap): Heatmap => ({ ...ours, values: mean(ours.values, theirs.values) });
  return {
    points: blend(a.points, b.points),
    lines: blend(a.lines, b.lines),
    circles: blend(a.circles, b.circles),
    centres: a.centres.map((heatmap, family) => blend(heatmap, b.centres[family] as Heatmap)),
    extents: mean(a.extents, b.extents),
    variants: mean(a.variants, b.variants),
  };
}

function mirror({ width, height, values }: Planes): Planes {
  const turned = values.slice();
  for (let start = 0; start < turned.length; start += width) turned.subarray(start, start + width).reverse();
  return { width, height, values: turned };
}

function swapLeftAndRight({ width, height, values }: Planes): Float32Array {
  const cells = width * height;
  const swapped = values.slice();
  for (let left = 0; left < values.length; left += 4 * cells) {
    const right = left + 2 * cells;
    swapped.set(values.subarray(right, right + cells), left);
    swapped.set(values.subarray(left, left + cells), right);
  }
  return swapped;
}
