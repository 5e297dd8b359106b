import { type Box, boundsOf, cornersOfBox } from '../geometry/boxes.ts';
import type { Diagram } from './diagram.ts';
import { boundsOfFigure } from './figure.ts';
import { type Label, placeLabels } from './labels/labels.ts';
import { Page } from './labels/page.ts';
import { drawMarks } from './marks.ts';
import { arrowhead, type Stroke } from './strokes.ts';
import type { Style } from './styles.ts';

/** A diagram whose marks and labels have their places. */
export interface Layout {
  diagram: Diagram;
  style: Style;
  /** The marks, arrowheads and guides. */
  strokes: Stroke[];
  labels: Label[];
  /** The smallest box around all its ink. */
  bounds: Box;
  /** Whether every label has a place where it touches nothing and is plainly that of its part. */
  isClear: boolean;
}

export function layOut(diagram: Diagram, style: Style): Layout {
  const { em } = style;
  const marks = drawMarks(diagram, em);
  const heads = diagram.lines.flatMap(({ from, to, arrowheads = [] }) =>
    [
      { from: to, to: from },
      { from, to },
    ]
      .filter((_, end) => arrowheads[end])
      .map((ray) => arrowhead(ray, 'figure', em)),
  );
  const fixed = [...marks.strokes, ...heads];
  const { labels, isClear } = placeLabels(new Page(diagram, { ...marks, strokes: fixed }, em), style);
  const strokes = [...fixed, ...labels.flatMap(({ guides }) => guides)];
  const boxes = [boundsOfFigure(diagram), ...labels.map(({ box }) => box)];
  const bounds = boundsOf([...boxes.flatMap(cornersOfBox), ...strokes.flatMap(({ path }) => path)]);
  return { diagram, style, strokes, labels, bounds, isClear: isClear && marks.fits };
}
