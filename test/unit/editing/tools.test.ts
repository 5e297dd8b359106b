import { expect, test } from 'vitest';
import { drawingOf } from '../../../src/core/geometry/drawing.ts';
import { createTool } from '../../../src/core/tools/tools.ts';
import { fitted, toImage, toScreen, zoomed } from '../../../src/core/tools/viewport.ts';
import { figureOf } from '../../support/figures.ts';

/** The diagonals of a square, which cross at 50, 50. */
function canvas(name) {
  const state = {
    figure: figureOf([], { A: [0, 0], B: [100, 0], C: [100, 100], D: [0, 100], E: [200, 0] }, ['AC', 'BD']),
    selection: { points: [] },
    commits: [],
  };
  const tool = createTool(name, {
    figure: () => state.figure,
    selection: () => state.selection,
    select: (selection) => Object.assign(state, { selection }),
    preview: () => {},
    commit: (figure, label) => Object.assign(state, { figure, commits: [...state.commits, label] }),
  });
  const drag = (path, keys = {}) => {
    const pointers = path.map(([x, y]) => ({ x, y, reach: 8, ...keys }));
    tool.down(pointers[0]);
    for (const pointer of pointers) tool.move(pointer);
    tool.up(pointers.at(-1));
  };
  const at = (point) => state.figure.points.filter(({ name }) => name === point).flatMap(({ x, y }) => [x, y]);
  return { state, drag, click: (x, y, keys) => drag([[x, y]], keys), at };
}

test('a drag is one edit, and keeps the grip on the point', () => {
  const { state, drag, at } = canvas('select');
  drag([
    [202, 1],
    [210, 10],
    [222, 31],
  ]);
  expect([at('E'), state.commits]).toEqual([[220, 30], ['Move E']]);
});

test('a click that wobbles selects and moves nothing', () => {
  const { state, drag, click } = canvas('select');
  drag([
    [200, 0],
    [201, 1],
  ]);
  click(0, 0, { extend: true });
  expect([state.selection.points, state.commits]).toEqual([['E', 'A'], []]);
  click(20, 21);
  expect(state.selection).toEqual({ points: [], stroke: { kind: 'lines', index: 0 } });
});

test('a dragged point snaps to an intersection, unless Alt is held', () => {
  const { drag, at } = canvas('select');
  drag([
    [200, 0],
    [53, 48],
  ]);
  expect(at('E')).toEqual([50, 50]);
  drag(
    [
      [50, 50],
      [54, 48],
    ],
    { free: true },
  );
  expect(at('E')).toEqual([54, 48]);
});

test('a new point snaps to an intersection, then to a line', () => {
  const { click, at } = canvas('point');
  click(47, 52);
  click(21, 19);
  expect([at('F'), at('G')]).toEqual([
    [50, 50],
    [20, 20],
  ]);
});

test('a line takes two clicks or one drag, and makes the ends it lacks in the same edit', () => {
  const { state, click, drag } = canvas('line');
  click(1, 1);
  expect(state.commits).toEqual([]);
  click(99, 1);
  drag([
    [200, 0],
    [300, 300],
  ]);
  expect([state.figure.lines.slice(2), state.commits]).toEqual([
    [
      ['A', 'B'],
      ['E', 'F'],
    ],
    ['Draw line AB', 'Draw line EF'],
  ]);
});

test('one centre takes several circles, and their rims add no keypoints', () => {
  const { state, drag } = canvas('circle');
  drag([
    [200, 0],
    [230, 0],
  ]);
  drag([
    [200, 0],
    [101, 1],
  ]);
  expect(state.figure.circles).toEqual([
    { center: 'E', radius: 30 },
    { center: 'E', radius: 100 },
  ]);
  expect(state.figure.points).toHaveLength(5);
});

test('an arc runs clockwise from its start', () => {
  const { state, click } = canvas('arc');
  for (const [x, y] of [
    [0, 0],
    [100, 0],
    [0, 100],
  ])
    click(x, y);
  expect(drawingOf(state.figure).arcs).toMatchObject([{ radius: 100, start: 0, sweep: Math.PI / 2 }]);
});

test('the shift tool moves every point', () => {
  const { state, drag, at } = canvas('shift');
  drag([
    [30, 70],
    [35, 60],
  ]);
  expect([at('A'), at('E'), state.figure.offset]).toEqual([
    [5, -10],
    [205, -10],
    [5, -10],
  ]);
});

test('concentric circles without radii are told apart by their literals', () => {
  const on = ['PointLiesOnCircle(A,Circle(O,radius_0_0))', 'PointLiesOnCircle(B,Circle(O,radius_0_1))'];
  const figure = { ...figureOf(on, { O: [0, 0], A: [30, 0], B: [0, 70] }), circles: [{ center: 'O' }] };
  expect(drawingOf(figure).circles.map(({ radius }) => radius)).toEqual([30, 70]);
});

test('zooming keeps the place under the pointer, and fitting shows everything', () => {
  const view = fitted(
    [
      { x: -50, y: 0 },
      { x: 950, y: 400 },
    ],
    { width: 600, height: 600 },
  );
  expect(toScreen(view, { x: -50, y: 0 }).x).toBeGreaterThan(0);
  expect(toScreen(view, { x: 950, y: 0 }).x).toBeLessThan(600);
  const pointer = { x: 123, y: 77 };
  expect(toImage(zoomed(view, 4, pointer), pointer).x).toBeCloseTo(toImage(view, pointer).x);
});
