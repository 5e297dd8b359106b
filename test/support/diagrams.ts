import { type Figure, wholeCircle } from '../../src/core/drawing/diagram.ts';
import { draw } from '../../src/core/drawing/draw.ts';
import { type Layout, layOut } from '../../src/core/drawing/layout.ts';
import { printedFor } from '../../src/core/drawing/printed.ts';
import { STYLES } from '../../src/core/drawing/styles.ts';
import { distance } from '../../src/core/geometry/plane.ts';
import { emptyFormalization } from '../../src/core/problem/formalization.ts';
import { pngOf } from '../../src/engine/images/diagram.ts';
import { readDiagram } from '../../src/engine/vision/task.ts';

/** `lines` is like `'AB BC'`, and `circle` a centre and a point on it. Points in lower case have no printed name. */
export function plainFigure(places: Record<string, [number, number]>, lines: string, circle = ''): Figure {
  const points = Object.entries(places).map(([name, [x, y]]) => ({
    name: name.toUpperCase(),
    x,
    y,
    isNamed: name === name.toUpperCase(),
    hasDot: name === circle[0],
  }));
  const at = (name: string) => points.find((point) => point.name === name);
  const [center, rim] = [...circle].map(at);
  return {
    points,
    lines: lines.split(' ').map(([from, to]) => ({ from: at(from), to: at(to) })),
    arcs: center ? [wholeCircle({ center, radius: distance(center, rim) })] : [],
    namedLines: [],
  };
}

export function layoutOf(figure: Figure, literals: string[], style = STYLES.workbook, tints = []): Layout {
  const { texts, marks } = printedFor(literals, figure);
  return layOut({ ...figure, texts, marks, tints }, style);
}

/** Draws a figure that prints the literals, and reads the picture with the diagram parser. */
export async function drawnAndRead(figure: Figure, literals: string[], tints = []) {
  const png = pngOf(
    draw(layoutOf(figure, literals, STYLES.workbook, tints), { left: 0, top: 0, right: 520, bottom: 380 }),
  );
  const nameAt = (place) => figure.points.find((point) => distance(point, place) === 0).name;
  const formalization = {
    ...emptyFormalization(),
    points: figure.points.map(({ name, x, y }) => ({ name, x, y })),
    lines: figure.lines.map(({ from, to }) => [nameAt(from), nameAt(to)]),
    circles: figure.arcs.map(({ center }) => ({ center: nameAt(center) })),
    literals: literals.map((each) => ({ text: each, origin: each.startsWith('Find') ? 'text' : 'diagram' })),
  };
  return { formalization, reading: await readDiagram({ bytes: png }) };
}
