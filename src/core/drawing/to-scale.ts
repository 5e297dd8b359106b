import { sidesOf } from '../common/lists.ts';
import { boundsOf, boxAround, cornersOfBox, heightOf, padded, widthOf } from '../geometry/boxes.ts';
import { type Drawing, drawingOf } from '../geometry/drawing.ts';
import type { FigureParts } from '../language/figure-parts.ts';
import { partsOfLiteral } from '../language/parts.ts';
import { Pen } from '../overlay/pen.ts';
import { drawHighlight } from '../overlay/scene.ts';
import { type Formalization, literalTexts } from '../problem/formalization.ts';
import type { FigureToScale } from '../solver/verdict.ts';
import { wholeCircle } from './diagram.ts';
import { draw } from './draw.ts';
import { layOut } from './layout.ts';
import type { Picture } from './picture.ts';
import { STYLES } from './styles.ts';

/** In pixels: the longer side of the figures, and the margin round their labels. */
const SIZE = 360;
const MARGIN = 10;
/** The picture is shown at about half its size, so a highlighter is that much wider. */
const HIGHLIGHT_WEIGHT = 1.7;

export interface PictureToScale {
  picture: Picture;
  /** Where its points and circles are. */
  drawing: Drawing;
}

/** The solver's figures with the names of their points. All get one scale and one frame, so that equal lengths look equal. */
export function picturesToScale(figures: readonly FigureToScale[], formalization: Formalization): PictureToScale[] {
  const lines = strokesOf(formalization);
  const drawingAt = ({ points, circles }: FigureToScale, zoom: number): Drawing =>
    drawingOf({
      ...formalization,
      points: points.map(({ name, x, y }) => ({ name, x: zoom * x, y: zoom * y })),
      lines,
      circles: circles.map(({ center, radius }) => ({ center, radius: zoom * radius })),
      arcs: [],
    });
  const extent = boundsOf(
    figures
      .map((figure) => drawingAt(figure, 1))
      .flatMap(({ points, circles }) => [
        ...points.values(),
        ...circles.flatMap(({ center, radius }) => cornersOfBox(boxAround(center, radius))),
      ]),
  );
  const zoom = SIZE / (Math.max(widthOf(extent), heightOf(extent)) || 1);
  const laid = figures
    .filter(({ points }) => points.length > 0)
    .map((figure) => {
      const drawing = drawingAt(figure, zoom);
      const points = [...drawing.points.values()].map((point) => ({ ...point, isNamed: true, hasDot: true }));
      const strokes = { lines: drawing.lines, arcs: drawing.circles.map(wholeCircle), namedLines: [] };
      return { drawing, layout: layOut({ points, ...strokes, texts: [], marks: [], tints: [] }, STYLES.textbook) };
    });
  const frame = padded(boundsOf(laid.flatMap(({ layout }) => cornersOfBox(layout.bounds))), MARGIN);
  return laid.map(({ drawing, layout }) => ({ drawing, picture: draw(layout, frame) }));
}

/** With a highlighter under these parts. */
export function highlighted({ picture, drawing }: PictureToScale, parts: FigureParts): Picture {
  const pen = new Pen({ x: 0, y: 0, zoom: 1 }, HIGHLIGHT_WEIGHT);
  drawHighlight(pen, drawing, parts);
  return { ...picture, shapes: [...pen.shapes, ...picture.shapes] };
}

/** Without drawn lines, the segments that the literals name give the figure its shape. */
function strokesOf(formalization: Formalization): [string, string][] {
  if (formalization.lines.length > 0) return formalization.lines;
  return literalTexts(formalization)
    .map((text) => partsOfLiteral(text, []))
    .flatMap(({ segments, angles, polygons }) => [
      ...[...segments, ...angles].flatMap((names) => sidesOf(names).slice(0, -1)),
      ...polygons.flatMap((corners) => sidesOf(corners)),
    ]);
}
