import { omit } from '../common/lists.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { facesOf } from '../regions/faces.ts';
import { ratePoint } from './confidence.ts';
import { traceFigure } from './figure/trace.ts';
import type { TracedFigure } from './figure/traced.ts';
import { inkOf } from './ink.ts';
import { readAreas } from './meaning/areas.ts';
import { readCaptions } from './meaning/captions.ts';
import { chosenPlaces, placesOfMarks, readMarks } from './meaning/marks.ts';
import { attachMeasures, measureTexts } from './meaning/measures.ts';
import { labelsOf, nameLines, namePoints } from './meaning/names.ts';
import { partsOf } from './meaning/parts.ts';
import { structureOf } from './meaning/structure.ts';
import { tintsOf } from './meaning/tints.ts';
import type { Observation } from './observe.ts';
import { NotADiagram } from './paper.ts';
import type { Reading } from './reading.ts';
import { asFormalization } from './reading.ts';

/** From what the networks saw to keypoints and literals. */
export function interpret(seen: Observation, traced: TracedFigure = traceFigure(seen)): Reading {
  const { texts, marks, em } = seen;
  if (traced.lines.length + traced.circles.length === 0)
    throw new NotADiagram('No line or circle was found in the image.');
  for (const point of traced.points) Object.assign(point, ratePoint(point, traced, texts, em));
  namePoints(traced, texts, em);
  const parts = partsOf(traced);
  const structure = structureOf(traced);
  const measures = attachMeasures(measureTexts(traced, parts, seen));
  const points = traced.points.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  const reading: Reading = {
    ...structure,
    points,
    labels: labelsOf(traced, points, seen, measures),
    literals: [
      ...structure.literals,
      ...readMarks(chosenPlaces(placesOfMarks(traced, parts, marks, em)), measures).map((mark) =>
        omit(mark, ['symbols']),
      ),
      ...measures.map(({ literal, ...measure }) => ({ ...omit(measure, ['part']), text: literal })),
      ...readCaptions(texts, points),
    ],
    namedLines: nameLines(traced, texts, em),
    texts,
    tints: [],
    page: { em, marks, ink: inkOf(seen.picture, em) },
  };
  const figure = asFormalization(reading);
  const faces = facesOf(drawingOf(figure));
  const tints = tintsOf(
    seen.picture,
    faces,
    [...texts, ...marks].map(({ box }) => box),
  );
  return { ...reading, tints, literals: [...reading.literals, ...readAreas(figure, faces, tints, texts)] };
}
