import { drawingOf } from '../geometry/drawing.ts';
import { facesOf } from '../regions/faces.ts';
import { shapesOf } from '../regions/shapes.ts';
import { traceFigure } from './figure/trace.ts';
import { readAreas } from './meaning/areas.ts';
import { readMarks } from './meaning/marks.ts';
import { attachMeasures } from './meaning/measures.ts';
import { labelsOf, nameLines, namePoints } from './meaning/names.ts';
import { partsOf } from './meaning/parts.ts';
import { structureOf } from './meaning/structure.ts';
import { tintsOf } from './meaning/tints.ts';
import type { Observation } from './observe.ts';
import { NotADiagram } from './paper.ts';
import type { Reading } from './reading.ts';
import { asFormalization } from './reading.ts';

/** From what the networks saw to keypoints and literals. */
export function interpret(seen: Observation): Reading {
  const { texts, marks, em } = seen;
  const sketch = traceFigure(seen);
  if (sketch.lines.length + sketch.circles.length === 0)
    throw new NotADiagram('No line or circle was found in the image.');
  namePoints(sketch, texts, em);
  const parts = partsOf(sketch);
  const structure = structureOf(sketch);
  const measures = attachMeasures(sketch, parts, seen);
  const points = sketch.points.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  const reading: Reading = {
    ...structure,
    points,
    labels: labelsOf(sketch, points, seen, measures),
    literals: [
      ...structure.literals,
      ...readMarks(sketch, parts, marks, measures, em),
      ...measures.map(({ literal, asAngle, otherwise, confidence }) => ({
        text: literal,
        asAngle,
        otherwise,
        confidence,
      })),
    ],
    namedLines: nameLines(sketch, texts, em),
    texts,
    tints: [],
  };
  const figure = asFormalization(reading);
  const faces = facesOf(drawingOf(figure));
  const tints = tintsOf(seen.picture, faces);
  return { ...reading, tints, literals: [...reading.literals, ...readAreas(figure, shapesOf(faces, tints), texts)] };
}
