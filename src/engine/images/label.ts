import type { Keypoint } from '../../core/problem/formalization.ts';
import { GLYPH_ADVANCE, GLYPH_HEIGHT, lettering } from './lettering.ts';
import { openImage } from './sharp.ts';

const SCALE = 2.6;
const GAP = 5;

/** A worker's task: the diagram with red keypoints and blue names, like Geometry3K's `img_diagram_point.png`. */
export async function labelDiagram({ bytes, points }: { bytes: Uint8Array; points: Keypoint[] }): Promise<Uint8Array> {
  const image = await openImage(bytes);
  const { width, height } = (await image.metadata()).autoOrient;
  const names = points.map(({ name, x, y }) => {
    const left = Math.min(x + GAP, width - name.length * GLYPH_ADVANCE * SCALE);
    const above = y - GAP - GLYPH_HEIGHT * SCALE;
    return `<g transform="translate(${left} ${above < 1 ? y + GAP : above}) scale(${SCALE})">${lettering(name)}</g>`;
  });
  const dots = points.map(({ x, y }) => `<circle cx="${x}" cy="${y}" r="3.5"/>`);
  const overlay = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <g fill="none" stroke="blue" stroke-width=".65" stroke-linecap="round" stroke-linejoin="round">${names.join('')}</g>
    <g fill="red">${dots.join('')}</g></svg>`;
  return image
    .flatten({ background: 'white' })
    .toColourspace('srgb')
    .composite([{ input: Buffer.from(overlay) }])
    .removeAlpha()
    .png()
    .toBuffer();
}
