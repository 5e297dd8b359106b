import { expect, test } from 'vitest';
import { pairsOf } from '../../../src/core/common/lists.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { draw } from '../../../src/core/drawing/draw.ts';
import { svgOf } from '../../../src/core/drawing/picture.ts';
import { printedFor } from '../../../src/core/drawing/printed.ts';
import { STYLES } from '../../../src/core/drawing/styles.ts';
import { picturesToScale } from '../../../src/core/drawing/to-scale.ts';
import { centreOf, distanceToBox, overlap } from '../../../src/core/geometry/boxes.ts';
import { along, distance, distanceTo } from '../../../src/core/geometry/plane.ts';
import { encloses } from '../../../src/core/geometry/polygon.ts';
import { emptyFormalization } from '../../../src/core/problem/formalization.ts';
import { layoutOf, plainFigure } from '../../support/diagrams.ts';

const length = (ends: string, value) => `Equals(LengthOf(Line(${[...ends]})), ${value})`;
const angle = (corners: string, value) => `Equals(MeasureOf(Angle(${[...corners]})), ${value})`;
const labelOf = ({ labels }, text: string) => labels.find((label) => label.text === text);
const CEVIAN = plainFigure({ A: [150, 0], B: [0, 260], C: [400, 260], D: [150, 260] }, 'AB BC AC AD');

test('in a clear layout no label touches a stroke or another label, and each stands by its part', () => {
  const random = seededRandom(1);
  let clear = 0;
  for (let round = 0; round < 60; round++) {
    const [apex, foot] = [500 * random() - 50, 80 + 240 * random()];
    const figure = plainFigure(
      { A: [apex, 160 * random()], B: [0, 300], C: [400, 300], D: [foot, 300] },
      'AB BC AC AD',
    );
    const literals = [
      length('AB', '2x+15'),
      length('AD', '\\frac{7}{2}'),
      length('BC', '3\\sqrt{2}'),
      angle('ACB', 41),
    ];
    const layout = layoutOf(figure, literals, Object.values(STYLES)[round % 4]);
    if (!layout.isClear) continue;
    clear++;
    expect(layout.labels).toHaveLength(8);
    const ink = figure.lines.flatMap((line) => Array.from({ length: 401 }, (_, step) => along(line, step / 400)));
    for (const { box } of layout.labels)
      expect(Math.min(...ink.map((at) => distanceToBox(box, at)))).toBeGreaterThan(4);
    for (const [a, b] of pairsOf(layout.labels)) expect(overlap(a.box, b.box)).toBe(0);
    for (const point of figure.points) {
      const away = (each) => distanceToBox(labelOf(layout, point.name).box, each);
      expect(away(point)).toBe(Math.min(...figure.points.map(away)));
    }
    const { box, guides } = labelOf(layout, '41');
    expect(encloses(figure.points.slice(0, 3), guides.at(-1)?.path[0] ?? centreOf(box))).toBe(true);
  }
  expect(clear).toBeGreaterThan(50);
});

test('a length gets a dimension line if a point or a crossing divides its segment', () => {
  const layout = layoutOf(CEVIAN, [length('BC', 20), length('AC', 18)]);
  const tips = labelOf(layout, '20').guides.filter(({ isSolid }) => isSolid);
  expect(tips.map(({ path: [tip] }) => Math.round(tip.x) + 0).sort()).toEqual([0, 400]);
  expect(labelOf(layout, '18').guides).toEqual([]);
  const secant = plainFigure({ O: [0, 0], T: [0, 150], P: [400, 0] }, 'OP', 'OT');
  expect(labelOf(layoutOf(secant, [length('OP', 8)]), '8').guides).not.toEqual([]);
});

test('a text that its angle is too narrow for gets a pointer, and a divided angle an arc', () => {
  const narrow = plainFigure({ A: [0, 0], B: [400, 0], C: [400, -70] }, 'AB BC AC');
  const [tip] = labelOf(layoutOf(narrow, [angle('BAC', '2x+1')]), '2x + 1').guides.at(-1).path;
  expect(encloses(narrow.points, tip)).toBe(true);
  const arcs = (literal) => layoutOf(CEVIAN, [literal]).strokes.filter(({ role }) => role === 'mark');
  expect([arcs(angle('BAC', 74)).length, arcs(angle('BAD', 30)).length]).toEqual([1, 0]);
});

test('the dimension line of an edge runs outside the figure', () => {
  const { guides } = labelOf(layoutOf(CEVIAN, [length('BC', 20)]), '20');
  expect(Math.min(...guides.flatMap(({ path }) => path.map(({ y }) => y)))).toBeGreaterThan(260);
});

test('the piece of a side between two unnamed feet has a dimension line, or it would seem to be the whole side', () => {
  const guidesWith = (feet) => {
    const figure = plainFigure(
      { A: [0, 200], B: [420, 200], C: [300, 50], D: [120, 50], [feet[0]]: [120, 200], [feet[1]]: [300, 200] },
      'AB BC CD AD DE CF',
    );
    return labelOf(layoutOf(figure, [length('EF', 12)]), '12').guides;
  };
  expect(guidesWith('ef')).not.toEqual([]);
  expect(guidesWith('EF')).toEqual([]);
});

test('the text of an arc stays out of an angle that it could be taken for', () => {
  const places = { O: [0, 0], a: [145, -38], b: [145, 38], p: [235, 0] };
  const figure = plainFigure(places, 'PA PB', 'OA');
  const radius = figure.arcs[0].radius;
  const { box } = labelOf(layoutOf(figure, ['Equals(MeasureOf(Arc(A, B)), 29)']), '29');
  expect(box.right).toBeLessThan(radius);
});

test('parts that are equal through a third get the same ticks, and one square serves two lines', () => {
  const square = plainFigure({ A: [0, 0], B: [300, 0], C: [300, 300], D: [0, 300] }, 'AB BC CD DA');
  const equal = (a: string, b: string) => length(a, `LengthOf(Line(${[...b]}))`);
  const literals = [
    equal('AB', 'BC'),
    equal('CD', 'DA'),
    equal('CB', 'CD'),
    angle('DAB', 90),
    'Perpendicular(Line(B, A), Line(A, D))',
  ];
  const { strokes } = layoutOf(square, literals);
  const ticksOn = (line) =>
    strokes.filter(({ path }) => path.length === 2 && distanceTo(line, along({ from: path[0], to: path[1] }, 0.5)) < 1);
  expect(square.lines.map((line) => ticksOn(line).length)).toEqual([1, 1, 1, 1]);
  expect(strokes).toHaveLength(5);
});

test('a central angle without drawn sides is printed at its arc, and what no label can say is reported', () => {
  const chord = plainFigure({ O: [0, 0], A: [-120, 90], B: [120, 90] }, 'AB', 'OA');
  const { box } = labelOf(layoutOf(chord, [angle('AOB', 106)]), '106');
  expect(box.top).toBeGreaterThan(150);
  const unprintable = [
    angle('OAB', 37),
    length('AB', 'Add(LengthOf(Line(O, A)), 3)'),
    'Tangent(Line(A, B), Circle(O))',
  ];
  expect(printedFor(unprintable, chord).unprintable).toEqual(unprintable);
  expect(printedFor([length('AB', 'x'), length('BA', 'x'), length('AB', 8)], chord).unprintable).toEqual([
    length('AB', 8),
  ]);
});

test('a picture has only outlines, so no font of the machine shows in it', () => {
  const layout = layoutOf(CEVIAN, [length('AC', 'x^2'), angle('ABC', '\\theta')]);
  const picture = draw(layout, layout.bounds);
  expect(picture.texts.map(({ text }) => text)).toEqual(['x²', 'θ', 'A', 'B', 'C', 'D']);
  expect(svgOf(picture)).not.toMatch(/<text|font|NaN/);
});

test('figures to scale share one scale, and keep every name, even of points that coincide or in another script', () => {
  const figure = (far: number) => ({
    points: [
      { name: 'A', x: 0, y: 0 },
      { name: '甲', x: far, y: 0 },
      { name: 'point_3', x: 0, y: 0 },
    ],
    circles: [],
    value: far,
  });
  const pictures = picturesToScale([figure(10), figure(20)], { ...emptyFormalization(), lines: [['A', '甲']] });
  expect(pictures.map(({ drawing: { lines } }) => distance(lines[0].from, lines[0].to))).toEqual([180, 360]);
  expect(pictures[0].picture.width).toBe(pictures[1].picture.width);
  expect(pictures[0].picture.texts.map(({ text }) => text)).toEqual(['A', '甲', 'point_3']);
  expect(picturesToScale([], emptyFormalization())).toEqual([]);
});

test('a measure keeps away from a lone dot, which would read as its degree sign', () => {
  for (const x of [150, 160, 170, 180]) {
    const half = Math.sqrt(150 ** 2 - (260 - x) ** 2);
    const figure = plainFigure({ O: [260, 190], A: [x, 190 - half], B: [x, 190 + half] }, 'AB', 'OA');
    const { labels, style } = layoutOf(figure, ['Equals(LengthOf(Line(A, B)), 6x + 14)']);
    const { box } = labels.find(({ text }) => text === '6x + 14');
    expect(distanceToBox(box, { x: 260, y: 190 })).toBeGreaterThanOrEqual(0.8 * style.em);
  }
});
