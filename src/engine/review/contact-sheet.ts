import type { PictureFormat } from '../../core/common/chart.ts';
import { plainText } from '../../core/language/typeset.ts';
import { gapInBrief, inWorkingOrder } from '../../core/overlay/gaps.ts';
import { svgElements } from '../../core/overlay/svg.ts';
import { describeTileStanding, type TileLiteral, tileLiterals, tileShapes } from '../../core/overlay/tile.ts';
import { stateName } from '../../core/problem/review.ts';
import { openImage } from '../images/sharp.ts';
import { SVG_FONT, SvgPicture, wrapLines } from '../images/svg.ts';
import type { Workspace } from '../store/workspace.ts';
import type { ProblemTile } from './gallery.ts';

const COLUMNS = 4;
const DIAGRAM = { width: 340, height: 240 };
const PADDING = 8;
const SHOWN_GAPS = 4;
/** It has the signs of geometry, for which a line would otherwise change its font. */
const FONT = `'DejaVu Sans', ${SVG_FONT}`;
const LINE = { height: 14, characters: 46 };
const SIGNS: Partial<Record<TileLiteral['state'], string>> = { unsupported: '? ', removed: '− ', added: '+ ' };
const [GREY, RED] = ['#5c6472', '#c02828'];

/** The gallery as one picture. Each row is as high as its longest caption needs. */
export async function contactSheet(
  workspace: Workspace,
  tiles: ProblemTile[],
  format: PictureFormat,
): Promise<Uint8Array> {
  const sheet = new SvgPicture();
  let [top, bottom] = [0, 0];
  for (const [index, tile] of tiles.entries()) {
    if (index % COLUMNS === 0) top = bottom;
    const left = (index % COLUMNS) * DIAGRAM.width;
    const transform = `translate(${left} ${top})`;
    const elements = svgElements(tileShapes(tile, DIAGRAM), await dataAddress(workspace, tile));
    for (const { tag, attributes, text } of elements) sheet.add(tag, { ...attributes, transform }, text);
    let y = DIAGRAM.height;
    for (const [paragraph, style] of captionOf(tile))
      for (const line of wrapLines(paragraph, LINE.characters)) {
        y += LINE.height;
        sheet.add('text', { x: PADDING, y, 'font-size': 11, 'font-family': FONT, transform, ...style }, line);
      }
    bottom = Math.max(bottom, top + y + 2 * PADDING);
  }
  return sheet.finish(Math.min(COLUMNS, tiles.length) * DIAGRAM.width, bottom, format);
}

function captionOf(tile: ProblemTile): [text: string, style: Record<string, string>][] {
  const { problem, review, gaps } = tile;
  const literals = tileLiterals(tile).filter(({ state }) => state !== 'drawn');
  const head = [`${problem.split}/${problem.id}`, describeTileStanding(tile), stateName(review.state)];
  return [
    [head.join(' · '), { 'font-weight': 'bold' }],
    [plainText(problem.text), { fill: GREY }],
    [literals.map(({ math, state }) => (SIGNS[state] ?? '') + math).join('; '), {}],
    [
      inWorkingOrder(gaps ?? [])
        .slice(0, SHOWN_GAPS)
        .map(gapInBrief)
        .join(' '),
      { fill: RED },
    ],
  ];
}

/** A picture that is lost or broken leaves its labels on white. */
async function dataAddress(workspace: Workspace, { problem: { image } }: ProblemTile): Promise<string | undefined> {
  if (!image) return undefined;
  const size = {
    width: 2 * DIAGRAM.width,
    height: 2 * DIAGRAM.height,
    fit: 'inside',
    withoutEnlargement: true,
  } as const;
  return workspace.blobs
    .read(image.hash)
    .then(async (bytes) => (await openImage(bytes)).resize(size).png().toBuffer())
    .then(
      (png) => `data:image/png;base64,${png.toString('base64')}`,
      () => undefined,
    );
}
