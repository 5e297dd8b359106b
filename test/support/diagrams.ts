import { type Figure, wholeCircle } from '../../src/core/drawing/diagram.ts';
import { type Layout, layOut } from '../../src/core/drawing/layout.ts';
import { printedFor } from '../../src/core/drawing/printed.ts';
import { STYLES } from '../../src/core/drawing/styles.ts';
import { distance } from '../../src/core/geometry/plane.ts';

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
