import { type Box, boundsOf, centreOf, cornersOfBox } from '../geometry/boxes.ts';
import { bearing, type Position, polar } from '../geometry/plane.ts';
import { type Ink, Pen, type Shape } from '../overlay/pen.ts';
import { type Diagram, type FigureLine, FULL_TURN } from './diagram.ts';
import { boundsOfFigure } from './figure.ts';
import { type Label, placeLabels } from './labels/labels.ts';
import { DOT_RADIUS, Page } from './labels/page.ts';
import { COST_OF_POINTER } from './labels/pointers.ts';
import { outlineAt } from './lettering.ts';
import { drawMarks } from './marks.ts';
import { arrowhead, arrowheadLength, type Stroke } from './strokes.ts';
import { type Style, TEXT_COLOUR, TINT_COLOURS } from './styles.ts';

/** As shares of the width of the figure's strokes. */
const WIDTHS = { figure: 1, mark: 0.75, guide: 0.55 };
/** In ems: a dash and a blank. */
const DASHES = [0.36, 0.3];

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
  /** How many labels stand far from their parts. A larger figure may have fewer. */
  strained: number;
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
  const strained = labels.filter(({ cost }) => cost >= COST_OF_POINTER).length;
  return { diagram, style, strokes, labels, bounds, isClear: isClear && marks.fits, strained };
}

/** The shapes of a textbook's diagram, in the figure's own pixels. */
export function draw({ diagram, style, strokes, labels }: Layout): Shape[] {
  const { em } = style;
  const pen = new Pen({ x: 0, y: 0, zoom: 1 });
  const colours = { figure: style.strokeColour, mark: style.markColour, guide: TEXT_COLOUR };
  const inkOf = (role: Stroke['role']): Ink => ({
    stroke: colours[role],
    strokeWidth: WIDTHS[role] * style.strokeWidth,
  });
  const drawStrokes = (role: Stroke['role']): void => {
    const paths = (isSolid: boolean) =>
      strokes.filter((stroke) => stroke.role === role && Boolean(stroke.isSolid) === isSolid).map(({ path }) => path);
    pen.paths(paths(false), inkOf(role));
    pen.paths(paths(true), { fill: colours[role] }, true);
  };
  // A stroke ends inside its arrowhead, or it would blunt the tip.
  const pathOf = ({ from, to, arrowheads = [false, false] }: FigureLine): Position[] => [
    arrowheads[0] ? polar(from, arrowheadLength('figure', em) / 2, bearing(from, to)) : from,
    arrowheads[1] ? polar(to, arrowheadLength('figure', em) / 2, bearing(to, from)) : to,
  ];

  for (const { borders, colour } of diagram.tints)
    pen.paths(borders, { fill: TINT_COLOURS[colour], fillRule: 'evenodd' }, true);
  drawStrokes('guide');
  drawStrokes('mark');
  const dashes = { ...inkOf('figure'), strokeDashArray: DASHES.map((ems) => ems * em) };
  pen.paths(diagram.lines.filter(({ isDashed }) => isDashed).map(pathOf), dashes);
  pen.paths(diagram.lines.filter(({ isDashed }) => !isDashed).map(pathOf), inkOf('figure'));
  for (const arc of diagram.arcs)
    if (arc.sweep < FULL_TURN) pen.arc(arc, arc.start, arc.sweep, inkOf('figure'));
    else pen.ring(arc, inkOf('figure'));
  drawStrokes('figure');
  for (const point of diagram.points) if (point.hasDot) pen.dot(point, DOT_RADIUS * em, { fill: colours.figure });
  return [...pen.shapes, ...labels.map((label) => shapeOf(label, em))];
}

function shapeOf({ lettering, box }: Label, em: number): Shape {
  return typeof lettering === 'string'
    ? { kind: 'label', text: lettering, fill: TEXT_COLOUR, size: em, ...centreOf(box) }
    : { kind: 'path', data: outlineAt(lettering, centreOf(box), em), ink: { fill: TEXT_COLOUR } };
}
