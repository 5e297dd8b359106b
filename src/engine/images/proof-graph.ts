import type { PictureFormat } from '../../core/common/chart.ts';
import type { Position } from '../../core/geometry/plane.ts';
import { layOut } from '../../core/solver/proof/graph-layout.ts';
import type { ProofStep } from '../../core/solver/verdict.ts';
import { SvgPicture, wrapLines } from './svg.ts';

const FILLS = { given: '#eef1f4', figure: '#ffffff', derived: '#e7f0fb', goal: '#dcf3e4' };
/** The width of a character of a statement, on the generous side. */
const CHARACTER = 7.6;
/** These fonts have the symbols of geometry. */
const MATH_FONT = "'DejaVu Sans', 'Segoe UI Symbol', 'Lucida Grande', sans-serif";

/** A worker's task: the graph that the window shows, with its statements as plain text. */
export function drawProofGraph({ proof, format }: { proof: ProofStep[]; format: PictureFormat }): Uint8Array {
  const picture = new SvgPicture();
  const { width, height, nodes, edges } = layOut(proof);
  for (const { path } of edges) {
    const { x, y } = path.at(-1) as Position;
    picture.add('polyline', {
      points: path.map((point) => `${point.x},${point.y}`).join(' '),
      fill: 'none',
      stroke: '#768390',
    });
    picture.add('path', { d: `M${x} ${y}l-3.5 -7h7z`, fill: '#768390' });
  }
  for (const { kind, caption, statement, x, y, ...size } of nodes) {
    const top = y - size.height / 2;
    picture.add('rect', {
      x: x - size.width / 2,
      y: top,
      width: size.width,
      height: size.height,
      rx: 6,
      fill: FILLS[kind],
      stroke: '#768390',
    });
    picture.add('text', { x, y: top + 16, 'font-size': 11, 'text-anchor': 'middle', fill: '#59636e' }, caption);
    for (const [index, line] of wrapLines(statement.text, (size.width - 8) / CHARACTER).entries())
      picture.add(
        'text',
        { x, y: top + 37 + 19 * index, 'font-size': 13, 'font-family': MATH_FONT, 'text-anchor': 'middle' },
        line,
      );
  }
  return picture.finish(Math.ceil(width), Math.ceil(height), format);
}
