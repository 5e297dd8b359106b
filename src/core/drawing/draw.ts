import { type Box, centreOf } from '../geometry/boxes.ts';
import { bearing, type Position, polar } from '../geometry/plane.ts';
import { type Ink, Pen, type Shape } from '../overlay/pen.ts';
import { type FigureLine, FULL_TURN } from './diagram.ts';
import type { Label } from './labels/labels.ts';
import { DOT_RADIUS } from './labels/page.ts';
import type { Layout } from './layout.ts';
import { outlineAt } from './lettering.ts';
import type { Picture } from './picture.ts';
import { arrowheadLength, type Stroke } from './strokes.ts';
import { TEXT_COLOUR, TINT_COLOURS } from './styles.ts';

/** As shares of the width of the figure's strokes. */
const WIDTHS = { figure: 1, mark: 0.7, guide: 0.55 };
/** In ems: a dash and a blank. */
const DASHES = [0.34, 0.34];

/** The part of the diagram that is in the frame, which is widened to whole pixels. */
export function draw(layout: Layout, frame: Box): Picture {
  const [left, top] = [Math.floor(frame.left), Math.floor(frame.top)];
  const texts = layout.labels.map(({ text, box }) => ({
    text,
    box: {
      left: Math.floor(box.left - left),
      top: Math.floor(box.top - top),
      right: Math.ceil(box.right - left),
      bottom: Math.ceil(box.bottom - top),
    },
  }));
  return {
    shapes: shapesOf(layout),
    texts,
    left,
    top,
    width: Math.ceil(frame.right) - left,
    height: Math.ceil(frame.bottom) - top,
  };
}

function shapesOf({ diagram, style, strokes, labels }: Layout): Shape[] {
  const { em } = style;
  const pen = new Pen({ x: 0, y: 0, zoom: 1 });
  const colours = { figure: style.strokeColour, mark: style.markColour, guide: TEXT_COLOUR };
  const inkOf = (role: Stroke['role']): Ink => ({
    stroke: colours[role],
    strokeWidth: WIDTHS[role] * style.strokeWidth,
  });
  const pathsOf = (role: Stroke['role'], isSolid: boolean): Position[][] =>
    strokes.filter((stroke) => stroke.role === role && Boolean(stroke.isSolid) === isSolid).map(({ path }) => path);
  // A stroke ends inside its arrowhead, or it would blunt the tip.
  const pathOf = ({ from, to, arrowheads = [false, false] }: FigureLine): Position[] => [
    arrowheads[0] ? polar(from, arrowheadLength('figure', em) / 2, bearing(from, to)) : from,
    arrowheads[1] ? polar(to, arrowheadLength('figure', em) / 2, bearing(to, from)) : to,
  ];

  for (const { borders, colour } of diagram.tints)
    pen.paths(borders, { fill: TINT_COLOURS[colour], fillRule: 'evenodd' }, true);
  for (const role of ['guide', 'mark'] as const) pen.paths(pathsOf(role, false), inkOf(role));
  const dashes = { ...inkOf('figure'), strokeDashArray: DASHES.map((ems) => ems * em) };
  pen.paths(diagram.lines.filter(({ isDashed }) => isDashed).map(pathOf), dashes);
  pen.paths(diagram.lines.filter(({ isDashed }) => !isDashed).map(pathOf), inkOf('figure'));
  for (const arc of diagram.arcs)
    if (arc.sweep < FULL_TURN) pen.arc(arc, arc.start, arc.sweep, inkOf('figure'));
    else pen.ring(arc, inkOf('figure'));
  for (const role of ['guide', 'mark', 'figure'] as const)
    pen.paths(pathsOf(role, true), { fill: colours[role] }, true);
  for (const point of diagram.points) if (point.hasDot) pen.dot(point, DOT_RADIUS * em, { fill: colours.figure });
  return [...pen.shapes, ...labels.map((label) => shapeOf(label, em))];
}

function shapeOf({ lettering, box }: Label, em: number): Shape {
  return typeof lettering === 'string'
    ? { kind: 'label', text: lettering, fill: TEXT_COLOUR, size: em, ...centreOf(box) }
    : { kind: 'path', data: outlineAt(lettering, centreOf(box), em), ink: { fill: TEXT_COLOUR } };
}
