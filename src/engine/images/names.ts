import { median } from '../../core/common/numbers.ts';
import { type Box, boxAround, centreOf, heightOf, overlap } from '../../core/geometry/boxes.ts';
import { distance, nearest, type Position } from '../../core/geometry/plane.ts';
import type { Keypoint } from '../../core/problem/formalization.ts';
import { GLYPH_ADVANCE, GLYPH_HEIGHT, lettering } from './lettering.ts';
import { openImage } from './sharp.ts';

const DIRECTIONS = 16;
const INK_CONTRAST = 60;

export interface NamesRequest {
  bytes: Uint8Array;
  points: Keypoint[];
  /** Where the picture has text. */
  texts: Box[];
  /** All its points, so that a name stands nearest to its own. */
  others: Position[];
  /** For names that are not to pass for print, in a picture that has its margin already. */
  inset?: { colour: string; height: number };
}

/** A worker's task: the diagram with a margin, and each name where it covers the least ink. */
export async function drawNames({ bytes, points, texts, others, inset }: NamesRequest): Promise<Uint8Array> {
  const flat = (await openImage(bytes)).flatten({ background: 'white' }).toColourspace('srgb').removeAlpha();
  const { data, info } = await flat.clone().greyscale().raw().toBuffer({ resolveWithObject: true });
  const heights = texts.map(heightOf);
  const colour = inset?.colour ?? 'black';
  const height = inset?.height ?? Math.max(7, 0.6 * (median(heights) ?? Math.sqrt(info.width * info.height) / 11));
  const scale = height / GLYPH_HEIGHT;
  const margin = inset ? 0 : Math.ceil(2.6 * height);
  const brightness = (x: number, y: number): number =>
    x < 0 || y < 0 || x >= info.width || y >= info.height ? 255 : (data[y * info.width + x] as number);
  const taken = [...texts];

  const costOf = (box: Box, point: Position): number => {
    const pixels: number[] = [];
    for (let y = Math.floor(box.top); y < box.bottom; y++)
      for (let x = Math.floor(box.left); x < box.right; x++) pixels.push(brightness(x, y));
    const ground = Math.max(...pixels);
    const centre = centreOf(box);
    const away = distance(centre, point);
    const isNearerAnother = others.some((other) => distance(other, point) > 3 && distance(other, centre) < 1.15 * away);
    const coversText = taken.some((other) => overlap(other, box) > 0);
    const isCutOff = Math.min(box.left, box.top, info.width - box.right, info.height - box.bottom) < 0;
    return (
      (80 * pixels.filter((each) => each < ground - INK_CONTRAST).length) / pixels.length +
      away / height +
      3 * Number(isNearerAnother) +
      20 * Number(coversText || (inset !== undefined && isCutOff))
    );
  };
  const names = points.map((point) => {
    const width = (point.name.length * GLYPH_ADVANCE - 1.5) * scale;
    const boxes = [0.85, 1.15, 1.5, 1.9, 2.4, 2.9].flatMap((reach) =>
      Array.from({ length: DIRECTIONS }, (_, step): Box => {
        const angle = (2 * Math.PI * step) / DIRECTIONS;
        const x = point.x + Math.cos(angle) * (reach * height + Math.max(width - height, 0) / 2);
        const y = point.y + Math.sin(angle) * reach * height;
        return boxAround({ x, y }, width / 2 + scale, height / 2 + scale);
      }),
    );
    const box = nearest(boxes, (each) => costOf(each, point), Infinity) as Box;
    taken.push(box);
    return `<circle cx="${point.x}" cy="${point.y}" r="${0.9 * scale}" fill="${colour}" stroke="none"/><g transform="translate(${box.left + scale} ${box.top + scale}) scale(${scale})">${lettering(point.name)}</g>`;
  });
  const overlay = `<svg xmlns="http://www.w3.org/2000/svg" width="${info.width + 2 * margin}" height="${info.height + 2 * margin}"><g transform="translate(${margin} ${margin})" fill="none" stroke="${colour}" stroke-width=".7" stroke-linecap="round" stroke-linejoin="round">${names.join('')}</g></svg>`;
  return flat
    .extend({ top: margin, bottom: margin, left: margin, right: margin, background: 'white' })
    .composite([{ input: Buffer.from(overlay) }])
    .png()
    .toBuffer();
}
