import { expect, test } from 'vitest';
import { accountOf } from '../../../src/core/audit/account/account.ts';
import { freedomOf } from '../../../src/core/drawing/redraw/pose.ts';
import { redraw } from '../../../src/core/drawing/redraw/redraw.ts';
import { templateOf } from '../../../src/core/drawing/redraw/template.ts';
import { TINT_COLOURS } from '../../../src/core/drawing/styles.ts';
import { angleAt, distance } from '../../../src/core/geometry/plane.ts';
import { signedArea } from '../../../src/core/geometry/polygon.ts';
import { renameInLiteral } from '../../../src/core/language/rename.ts';
import { emptyFormalization } from '../../../src/core/problem/formalization.ts';
import { pngOf } from '../../../src/engine/images/diagram.ts';
import { drawnAndRead, plainFigure } from '../../support/diagrams.ts';

/** Draws an original, reads it with the diagram parser, and returns a way to redraw it with its literals edited. */
async function original(text: string, figure, literals: string[], tints = []) {
  const { formalization, reading } = await drawnAndRead(figure, literals, tints);
  const template = templateOf({ text, formalization, reading, account: accountOf({ text, formalization, reading }) });
  const redrawn = (edit = (each: string) => each, more = {}) => {
    const edited = formalization.literals.map((each) => ({ ...each, text: edit(each.text) }));
    const printed = template.printed.map((index) => edited[index].text);
    const result = redraw(template, { literals: edited, printed, changesLayout: false, seed: 1, ...more });
    return {
      ...result,
      at: Object.fromEntries(result.formalization?.points.map((point) => [point.name, point]) ?? []),
    };
  };
  return { template, redrawn };
}

const TRIANGLE = plainFigure({ A: [180, 80], B: [60, 320], c: [460, 320], d: [180, 320] }, 'AB BC AC AD');
TRIANGLE.lines[3].isDashed = true;
const triangle = await original(
  'Find AB.',
  TRIANGLE,
  [
    'PointLiesOnLine(D, Line(B, C))',
    'Perpendicular(Line(A, D), Line(D, C))',
    'Equals(LengthOf(Line(A, D)), 12)',
    'Equals(LengthOf(Line(B, D)), 6)',
    'Find(LengthOf(Line(A, B)))',
  ],
  [{ borders: [[0, 1, 3].map((index) => TRIANGLE.points[index])], colour: 'green' }],
);
const withNumbers = (height: number, part: number) => (text: string) =>
  text.replace(/12|6/, (old) => `${old === '12' ? height : part}`);
const textsOf = ({ picture }) => picture.texts.map(({ text }) => text).sort();

test('new numbers are drawn to scale, with what the original prints and no more', () => {
  const redrawn = triangle.redrawn(withNumbers(8, 15));
  const { A, B, C, D } = redrawn.at;
  expect((8 * distance(A, B)) / distance(A, D)).toBeCloseTo(17, 5);
  expect(redrawn.value).toBeCloseTo(17, 8);
  expect(angleAt(A, D, C)).toBeCloseTo(90, 5);
  expect([B.y === C.y, A.y < B.y, B.x < D.x, D.x < C.x]).toEqual([true, true, true, true]);
  expect(textsOf(redrawn)).toEqual(['15', '8', 'A', 'B']);
  expect(
    redrawn.picture.shapes.filter(({ ink }) => ink.strokeDashArray).map(({ data }) => data.split('M').length - 1),
  ).toEqual([1]);
});

test('a new layout keeps the goal, the tinted face and the new names, and a seed gives its own bytes', () => {
  const renaming = new Map([
    ['A', 'P'],
    ['B', 'A'],
  ]);
  const all = [1, 2, 3, 4, 5, 6, 7, 8, 1].map((seed) =>
    triangle.redrawn((text) => renameInLiteral(text, renaming), { renaming, changesLayout: true, seed }),
  );
  for (const each of all) {
    const { at, picture, isMoved } = each;
    expect([isMoved, textsOf(each)]).toEqual([true, ['12', '6', 'A', 'P']]);
    expect((6 * distance(at.P, at.A)) / distance(at.A, at.D)).toBeCloseTo(Math.sqrt(180), 5);
    const { data } = picture.shapes.find(({ ink }) => ink.fill === TINT_COLOURS.green);
    const corners = [...data.matchAll(/(-?[\d.]+) (-?[\d.]+)/g)].map(([, x, y]) => ({
      x: x - picture.left,
      y: y - picture.top,
    }));
    expect(corners.map((corner) => Object.keys(at).find((name) => distance(at[name], corner) < 1)).sort()).toEqual([
      'A',
      'D',
      'P',
    ]);
  }
  expect(new Set(all.map(({ at }) => Math.sign(signedArea([at.P, at.A, at.C])))).size).toBe(2);
  const bytes = all.map(({ picture }) => pngOf(picture).toString('base64'));
  expect([new Set(bytes).size, bytes[0] === bytes[8]]).toEqual([8, true]);
});

test('a sliver is rejected, and so are numbers that no figure has', () => {
  expect(triangle.redrawn(withNumbers(40, 1)).rejected).toBe('crowded');
  expect(triangle.redrawn((text) => text.replace(/^Find.*/, 'Equals(LengthOf(Line(A, B)), 5)')).rejected).toBe(
    'no-figure',
  );
});

test('a thin figure will do only where a roomy one is not asked for', () => {
  const rejected = [0, 1].map((roominess) => triangle.redrawn(withNumbers(12, 3), { roominess }).rejected);
  expect(rejected).toEqual([undefined, 'crowded']);
});

test('a line that only looks tangent stays so, with a dot where it touches', async () => {
  const figure = plainFigure({ O: [200, 170], T: [200, 300], P: [470, 300], Q: [60, 300] }, 'PQ OP', 'OT');
  const { template, redrawn } = await original('Find OT.', figure, [
    'PointLiesOnCircle(T, Circle(O))',
    'PointLiesOnLine(T, Line(P, Q))',
    'Equals(MeasureOf(Angle(O, P, T)), 26)',
  ]);
  expect(template.outline.points.find(({ name }) => name === 'T').hasDot).toBe(true);
  for (const seed of [1, 2, 3]) {
    const { at } = redrawn((text) => text.replace('26', '35'), { changesLayout: true, seed });
    expect(angleAt(at.O, at.T, at.P)).toBeCloseTo(90, 4);
  }
});

test('grey is drawn only if the question speaks of shading', async () => {
  const page = await drawnAndRead(
    TRIANGLE,
    [],
    [{ borders: [[0, 1, 3].map((index) => TRIANGLE.points[index])], colour: 'grey' }],
  );
  const tintsFor = (text: string) => templateOf({ text, ...page, account: accountOf({ text, ...page }) }).tints.length;
  expect(['Find AB.', 'Find the shaded area.'].map(tintsFor)).toEqual([0, 1]);
});

test('a part of a circle stays that part, also in a mirror', async () => {
  const figure = plainFigure({ O: [260, 280], A: [60, 280], B: [460, 280], C: [380, 120] }, 'AB AC BC', 'OA');
  figure.arcs = [{ ...figure.arcs[0], start: Math.PI, sweep: Math.PI }];
  const { redrawn } = await original('Find angle B.', figure, [
    ...['A', 'B', 'C'].map((name) => `PointLiesOnCircle(${name}, Circle(O))`),
    'PointLiesOnLine(O, Line(A, B))',
    'Equals(MeasureOf(Angle(C, A, B)), 27)',
    'Find(MeasureOf(Angle(A, B, C)))',
  ]);
  for (const seed of [1, 2, 3, 4]) {
    const { picture, at } = redrawn((text) => text.replace('27', '35'), { changesLayout: true, seed });
    expect(angleAt(at.A, at.B, at.C)).toBeCloseTo(55, 5);
    const arcs = picture.shapes.flatMap(({ data }) => /A\S+ \S+ 0 (\d)/.exec(data)?.[1] ?? []);
    expect(arcs).toEqual(['0', '0']);
  }
});

test('rays keep their arrowheads', async () => {
  const figure = plainFigure({ a: [40, 280], b: [480, 280], c: [380, 70], o: [240, 280] }, 'AB OC');
  figure.lines[0].arrowheads = [true, true];
  figure.lines[1].arrowheads = [false, true];
  const { template } = await original('Find x.', figure, [
    'PointLiesOnLine(O, Line(A, B))',
    'Equals(MeasureOf(Angle(B, O, C)), 56)',
  ]);
  expect(template.outline.lines.map(({ ends }) => ends.map(({ hasArrowhead }) => hasArrowhead))).toEqual([
    [true, true],
    [false, true],
  ]);
});

test.each([
  ['In the right triangle shown below, the vertical angles are equal. Find x.', true, true],
  ['∠C is the right angle of the right △ ABC.', true, true],
  ['Point D lies above line AB.', true, false],
  ['A ladder leans against a wall.', true, false],
  ['Find the height of the tree.', true, false],
  ['Find the area of the triangle on the right.', false, false],
  ['Rotate △ABC counterclockwise about A.', false, false],
  ['点D在点C的左侧', false, false],
])('"%s" may be mirrored: %s, and turned: %s', (question, mayMirror, mayTurn) => {
  expect(freedomOf(question, emptyFormalization())).toEqual({ mayMirror, mayTurn });
});
