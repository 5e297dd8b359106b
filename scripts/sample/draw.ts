// Writes resources/sample. Run it with Node 24.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { wholeCircle } from '../../src/core/drawing/diagram.ts';
import { draw } from '../../src/core/drawing/draw.ts';
import { layOut } from '../../src/core/drawing/layout.ts';
import type { Picture } from '../../src/core/drawing/picture.ts';
import { printedFor } from '../../src/core/drawing/printed.ts';
import { STYLES } from '../../src/core/drawing/styles.ts';
import { drawingOf } from '../../src/core/geometry/drawing.ts';
import { numericValue } from '../../src/core/grading/written-number.ts';
import { formalizeClauses } from '../../src/core/parsers/clauses/formalize.ts';
import { choiceIndex } from '../../src/core/problem/fields.ts';
import { type Formalization, type Keypoint, literalTexts } from '../../src/core/problem/formalization.ts';
import { exchangeRecord } from '../../src/engine/datasets/formats/exchange/record.ts';
import { withOrigin } from '../../src/engine/datasets/formats/figure-fields.ts';
import { pngOf } from '../../src/engine/images/diagram.ts';
import { packagePath } from '../../src/engine/store/paths.ts';
import { LINES_AND_TRIANGLES } from './lines-and-triangles.ts';
import { distance, type Vector } from './plane.ts';
import { QUADRILATERALS_AND_CIRCLES } from './quadrilaterals-and-circles.ts';
import type { Sketch } from './sketch.ts';

const ROOM: Vector = [520, 380];
const MARGIN = 56;
const STYLE = { ...STYLES.textbook, em: 26 };

interface Scaled {
  points: Keypoint[];
  width: number;
  height: number;
}

/** Scales the sketch into the room and turns y downwards. */
function scaled({ points, structure }: Sketch): Scaled {
  const [, centreName = '', , rimName = ''] = structure.find((clause) => clause.includes('odot'))?.split(' ') ?? [];
  const [centre, rim] = [points[centreName], points[rimName]];
  const radius = centre && rim ? distance(centre, rim) : 0;
  const extent = (axis: 0 | 1): Vector => {
    const ofCircle = centre ? [centre[axis] - radius, centre[axis] + radius] : [];
    const values = [...Object.values(points).map((point) => point[axis]), ...ofCircle];
    return [Math.min(...values), Math.max(...values)];
  };
  const [[left, right], [bottom, top]] = [extent(0), extent(1)];
  const scale = Math.min(ROOM[0] / (right - left), ROOM[1] / (top - bottom));
  const pixel = (length: number): number => Math.round((MARGIN + length * scale) * 10) / 10;
  return {
    points: Object.entries(points).map(([name, [x, y]]) => ({ name, x: pixel(x - left), y: pixel(top - y) })),

    width: Math.round(pixel(right - left) + MARGIN),
    height: Math.round(pixel(top - bottom) + MARGIN),
  };
}

/** Every point has a name and a dot, and the diagram's literals other than incidences are printed. */
function pictureOf(diagram: Formalization, width: number, height: number): Picture {
  const { lines, circles } = drawingOf(diagram);
  const points = diagram.points.map((point) => ({ ...point, isNamed: true, hasDot: true }));
  const figure = { points, lines, arcs: circles.map(wholeCircle), namedLines: [] };
  const { texts, marks } = printedFor(literalTexts(diagram), figure);
  const withArcs = texts.map((text) => ({ ...text, hasArc: true }));
  const layout = layOut({ ...figure, texts: withArcs, marks, tints: [] }, STYLE);
  if (!layout.isClear) throw new Error(`The labels of ${literalTexts(diagram).join(', ')} do not fit.`);
  return draw(layout, { left: 0, top: 0, right: width, bottom: height });
}

function withPlantedFault(truth: Formalization, { planted }: Sketch): Formalization {
  if (!planted) return truth;
  if ('add' in planted) return { ...truth, literals: [...withOrigin('diagram', [planted.add]), ...truth.literals] };
  if ('mistype' in planted) {
    return {
      ...truth,
      literals: truth.literals.map((each) => ({ ...each, text: each.text.replace(...planted.mistype) })),
    };
  }
  const moved = ({ name, x, y }: Keypoint): Keypoint => ({
    name,
    x: Math.round(x + planted.by[0]),
    y: Math.round(y + planted.by[1]),
  });
  return { ...truth, points: truth.points.map((point) => (point.name === planted.move ? moved(point) : point)) };
}

async function drawProblem(sketch: Sketch, folder: string): Promise<string> {
  const { id, split, text, choices, answer } = sketch;
  const { points, width, height } = scaled(sketch);
  const diagram = {
    ...formalizeClauses({ structure: sketch.structure, semantics: sketch.marks }).formalization,
    points,
  };
  const image = `images/${id}.png`;
  await writeFile(join(folder, image), pngOf(pictureOf(diagram, width, height)));

  const truth = { ...diagram, literals: [...diagram.literals, ...withOrigin('text', sketch.says)] };
  const choiceValues = choices.map(numericValue);
  const key = { choices, choiceValues, answer, value: choiceValues[choiceIndex(answer)] ?? null };
  const problem = { id, split, text, ...key, shapes: [sketch.shape], goals: [sketch.goal] };
  return `${JSON.stringify(exchangeRecord(problem, withPlantedFault(truth, sketch), image))}\n`;
}

const folder = packagePath('resources/sample');
await rm(join(folder, 'images'), { recursive: true, force: true });
await mkdir(join(folder, 'images'), { recursive: true });
const sketches = [...LINES_AND_TRIANGLES, ...QUADRILATERALS_AND_CIRCLES];
const records = await Promise.all(sketches.map((sketch) => drawProblem(sketch, folder)));
await writeFile(join(folder, 'problems.jsonl'), records.join(''));
