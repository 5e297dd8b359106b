// Labels FormalGeo7K's training diagrams for `training/train.py --weak-labels`: the parser reads each, and the problem's
// conditions correct its names and lines. Usage: npm run weak-labels -- DATA FILE

import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { formalGeoCases, partsOfFormalGeo } from '../bench/formalgeo/cases.ts';
import { leastBy } from '../src/core/common/lists.ts';
import type { Box } from '../src/core/geometry/boxes.ts';
import { along, bearing, distance, type Position, polar, type Segment } from '../src/core/geometry/plane.ts';
import { type Formalization, literalTexts, pointNames } from '../src/core/problem/formalization.ts';
import { interpret } from '../src/core/vision/interpret.ts';
import { visibleFacts } from '../src/core/vision/naming/facts.ts';
import { inNamesOfFigure } from '../src/core/vision/naming/figure-names.ts';
import { type Observation, observe } from '../src/core/vision/observe.ts';
import { NotADiagram } from '../src/core/vision/paper.ts';
import { darknessAt } from '../src/core/vision/picture.ts';
import type { Label, ReadPoint, ReadText, TextKind } from '../src/core/vision/reading.ts';
import { indexOfLargest } from '../src/core/vision/symbols.ts';
import { loadNetworks } from '../src/engine/vision/networks.ts';
import { decodePicture } from '../src/engine/vision/picture.ts';

interface Shape {
  kind: string;
  outline: number[][];
  label: string;
}

const TEXT_KINDS: Record<TextKind, string> = {
  point: 'point',
  length: 'len',
  degree: 'degree',
  angle: 'angle',
  line: 'line',
  area: 'area',
  other: '',
};
const COUNTS = ['', 'double ', 'triple ', 'quad '];
const SURE = 0.85;

const shape = (kind: string, places: Position[], label = ''): Shape => ({
  kind,
  outline: places.map(({ x, y }) => [x, y]),
  label,
});
const boxed = (kind: string, { left, top, right, bottom }: Box, label = ''): Shape =>
  shape(
    kind,
    [
      { x: left, y: top },
      { x: right, y: bottom },
    ],
    label,
  );

function inkedShare({ picture }: Observation, segment: Segment): number {
  const places = Array.from({ length: 30 }, (_, step) => along(segment, (step + 1) / 31));
  const normal = bearing(segment.from, segment.to) + Math.PI / 2;
  return (
    places.filter((place) => [-0.7, 0, 0.7].some((side) => darknessAt(picture, polar(place, side, normal)) > 0.2))
      .length / places.length
  );
}

function labelled(seen: Observation, figure: Formalization): { whole: boolean; shapes: Shape[] } {
  const reading = inNamesOfFigure(interpret(seen), figure);
  const at = new Map(reading.points.map((point) => [point.name, point]));
  const facts = visibleFacts(
    literalTexts(figure).filter((text) => text.startsWith('PointLiesOn')),
    [],
    reading,
  );
  const fits = facts.every(
    ({ names, cost }) =>
      names.every((name) => at.has(name)) && cost(names.map((name) => at.get(name) as ReadPoint)).cost < 2,
  );
  const named = pointNames(figure);
  if (!fits || ![...named].every((name) => at.has(name))) return { whole: false, shapes: [] };

  const asLabels = seen.texts.filter(({ names = {} }) => Object.keys(names).length > 0);
  const names = new Map<ReadText, string>();
  reading.points.forEach(({ name, printed }, index) => {
    const costOf = ({ names, places }: Label): number => (places[index] ?? Infinity) + (names[name] ?? 7);
    const label = printed && named.has(name) ? leastBy(reading.labels ?? [], costOf) : undefined;
    const text =
      label && (label.places[index] ?? Infinity) < 2 ? asLabels[reading.labels?.indexOf(label) ?? -1] : undefined;
    // FormalGeo7K has its own letters for names with a prime or an index.
    if (
      text &&
      (text.kind !== 'point' || text.text.length === 1 || text.confidence < 0.5) &&
      (text.text === name || text.confidence < 0.97)
    )
      names.set(text, name);
  });
  const texts = seen.texts.map((text) =>
    boxed(
      `text-${TEXT_KINDS[names.has(text) ? 'point' : text.kind]}`,
      text.box,
      names.get(text) ?? (text.kind === 'angle' && text.confidence > 0.95 ? text.text : ''),
    ),
  );

  // An annotator's auxiliary line is in the conditions, but not in the picture.
  const segments = [...reading.lines.map(({ ends }) => ends), ...figure.lines].map(([a, b]) => ({
    from: at.get(a) as ReadPoint,
    to: at.get(b) as ReadPoint,
  }));
  const lines = segments.filter(
    (segment, index) =>
      distance(segment.from, segment.to) > 0 && inkedShare(seen, segment) > (index < reading.lines.length ? 0.35 : 0.9),
  );
  const points = reading.points.filter((point) => !point.implied && (named.has(point.name) || point.confidence > 0.5));
  const marks = seen.marks.filter(({ confidence }) => confidence > 0.55);
  return {
    whole:
      seen.texts.every((text) => names.has(text) || text.confidence > SURE) &&
      reading.circles.length === figure.circles.length &&
      reading.points.every(({ name, confidence }) => named.has(name) || confidence >= 0.6) &&
      marks.every(({ family }) => family === 'perpendicular' || family === 'angle'),
    shapes: [
      ...texts,
      ...points.map((point) => shape('points', [point, point, point, point])),
      ...lines.map(({ from, to }) => shape('lines', [from, from, to, to])),
      ...reading.circles.map(({ center, radius }) =>
        shape(
          'circles',
          Array.from({ length: 25 }, (_, step) => polar(at.get(center) as ReadPoint, radius, (step * Math.PI) / 12)),
        ),
      ),
      ...marks.map(({ family, variants, box }) => boxed((COUNTS[indexOfLargest(variants)] ?? '') + family, box)),
    ],
  };
}

const [data, file] = process.argv.slice(2).map((path) => resolve(path));
if (!data || !file) throw new Error('Usage: npm run weak-labels -- DATA FILE');
const { training } = await partsOfFormalGeo(data, formalGeoCases(data));
const tally = { whole: 0, texts: 0 };
writeFileSync(file, '');
for (const { image, formalization } of training) {
  try {
    const { whole, shapes } = labelled(
      await observe(await loadNetworks(), (await decodePicture(readFileSync(image))).picture),
      formalization,
    );
    if (shapes.length > 0) appendFileSync(file, `${JSON.stringify({ image, whole, shapes })}\n`);
    tally.whole += Number(whole);
    tally.texts += shapes.filter(({ label }) => label).length;
  } catch (error) {
    if (!(error instanceof NotADiagram)) throw error;
  }
}
console.log(`Of ${training.length} diagrams, ${tally.whole} are labelled whole. ${tally.texts} texts are transcribed.`);
