import { centreOf, heightOf, widthOf } from './boxes.ts';
import type { Field } from './field.ts';
import type { Networks } from './networks.ts';
import { darknessIn, type Raster } from './picture.ts';
import type { Box } from './reading.ts';

/** In the order of `training/detector/vocabulary.py`. */
export const FAMILIES = ['text', 'perpendicular', 'bar', 'angle', 'parallel', 'arrow', 'head', 'dimension'] as const;
export type SymbolFamily = (typeof FAMILIES)[number];

const SIDE_MULTIPLE = 16;
const FINE_STRIDE = 2;
const STRIDE = 4;

export interface Maps {
  points: Field;
  lines: Field;
  circles: Field;
  /** One for each family. */
  centres: Field[];
  /** Four planes for each family: from a cell to its symbol's left, top, right and bottom. */
  extents: Float32Array;
  variants: Float32Array;
}

/** Runs the detector on an area, shrunk by `scale`.  */
export async function drawMaps(networks: Networks, picture: Raster, area: Box, scale: number): Promise<Maps> {
  const side = (length: number): number => Math.max(Math.ceil((length * scale) / SIDE_MULTIPLE), 4) * SIDE_MULTIPLE;
  const [width, height, centre] = [side(widthOf(area)), side(heightOf(area)), centreOf(area)];
  const origin = { x: centre.x - width / scale / 2, y: centre.y - height / scale / 2 };
  const canvas = { left: origin.x, top: origin.y, right: origin.x + width / scale, bottom: origin.y + height / scale };

  const outputs = await networks.detect(darknessIn(picture, canvas, width, height));

  const fields = (logits: Float32Array, stride: number): Field[] => {
    const size = { width: width / stride, height: height / stride };
    const cells = size.width * size.height;
    return Array.from({ length: logits.length / cells }, (_, plane) => ({
      ...size,
      origin,
      cell: stride / scale,
      values: logits.subarray(plane * cells, (plane + 1) * cells).map((logit) => 1 / (1 + Math.exp(-logit))),
    }));
  };
  const [points, lines, circles] = fields(outputs.fine, FINE_STRIDE) as [Field, Field, Field];

  return {
    points,
    lines,
    circles,
    centres: fields(outputs.centres, STRIDE),
    extents: outputs.extents,
    variants: outputs.variants,
  };
}
