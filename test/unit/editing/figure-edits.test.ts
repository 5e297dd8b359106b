import { expect, test } from 'vitest';
import {
  deletePoints,
  mergePoints,
  nextPointName,
  placePoint,
  renamePoint,
  shiftAll,
} from '../../../src/core/editing/figure-edits.ts';
import { setLiterals } from '../../../src/core/editing/literal-edits.ts';
import { suggestLiterals } from '../../../src/core/editing/suggestions.ts';
import { describeCollapsed } from '../../../src/core/language/collapse.ts';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { literalTexts, unplacedNames } from '../../../src/core/problem/formalization.ts';
import { solverInput } from '../../../src/core/solver/input.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { figureOf } from '../../support/figures.ts';

const POINTS = { A: [0, 0], B: [100, 0], C: [0, 100], D: [50, 1] };

test.each([
  ["Equals( LengthOf(Line(A,A')) ,A)", "Equals( LengthOf(Line(P1,A')) ,A)"],
  ['Find(AreaOf(Triangle(A,B,C))) // A', 'Find(AreaOf(Triangle(P1,B,C))) // A'],
  ['Find(Line(AB))', 'Find(Line(P1B))'],
  ['Parallel(Line(A,B', 'Parallel(Line(P1,B'],
])('renaming A in %s', (before, after) => {
  expect(literalTexts(renamePoint(figureOf([before], POINTS), 'A', 'P1'))).toEqual([after]);
});

test('a short form is written out when the new name would blur it', () => {
  expect(literalTexts(renamePoint(figureOf(['Find(AB)'], POINTS), 'B', 'far'))).toEqual([
    'Find(LengthOf(Line(A, far)))',
  ]);
});

test('a name that is taken or ill-formed, and a position that is no number, are refused', () => {
  const figure = figureOf([], POINTS);
  expect(() => renamePoint(figure, 'A', 'B')).toThrow(/Merge/);
  expect(() => renamePoint(figure, 'A', 'A,B')).toThrow(/cannot name/);
  expect(() => placePoint(figure, 'A', { x: Number.NaN, y: 0 })).toThrow(/number/);
  expect(() => placePoint(figure, 'A', { x: 1e307, y: 0 })).toThrow(/too far/);
});

test('merging keeps the target in place and drops what has become a repeat', () => {
  const merged = mergePoints(
    figureOf(['Find(Line(C,D))', 'Find(Line(C,B))', 'Circle(D)'], POINTS, ['CD', 'BC', 'BD']),
    'D',
    'B',
  );
  expect(literalTexts(merged)).toEqual(['Find(Line(C,B))', 'Circle(B)']);
  expect(merged.lines).toEqual([['C', 'B']]);
  expect(merged.points.map(({ name, x }) => [name, x])).toEqual([
    ['A', 0],
    ['B', 100],
    ['C', 0],
  ]);
});

test("a deleted point's literals stay, and its name is not given out again", () => {
  const figure = deletePoints(figureOf(['Circle(A)'], POINTS, ['AB', 'BC']), ['A']);
  expect([figure.lines, unplacedNames(figure), nextPointName(figure)]).toEqual([[['B', 'C']], ['A'], 'E']);
});

test('moving all points moves the offset with them', () => {
  const { points, offset } = shiftAll(figureOf([], POINTS), { x: 7, y: -2 });
  expect([points[1], offset]).toEqual([{ name: 'B', x: 107, y: -2 }, [7, -2]]);
});

test("one origin's literals keep their places among the other's", () => {
  const literals = ['d1', 't1', 'd2', 't2'].map((text) => ({ text, origin: text[0] === 'd' ? 'diagram' : 'text' }));
  const figure = { ...figureOf([]), literals };
  expect(literalTexts(setLiterals(figure, 'diagram', ['x', 'y', 'z']))).toEqual(['x', 't1', 'y', 'z', 't2']);
  expect(literalTexts(setLiterals(figure, 'text', []))).toEqual(['d1', 'd2']);
});

test('suggestions parse, and begin with what the picture shows', () => {
  const figure = figureOf([], { ...POINTS, E: [9, 50], F: [70, 70] }, ['AB']);
  expect(suggestLiterals(figure, ['A', 'B', 'D'])[0].text).toBe('PointLiesOnLine(D, Line(A, B))');
  expect(suggestLiterals(figure, ['A', 'B', 'C']).some(({ text }) => text.startsWith('PointLiesOn'))).toBe(false);
  const all = [1, 2, 3, 4, 5, 6].flatMap((count) => suggestLiterals(figure, [...'ABCDEF'].slice(0, count)));
  expect(all.filter(({ text }) => parseLiteral(text).term).length).toBe(all.length);
});

test('a keypoint cannot take the name of a variable, and a merge says which literals collapse', () => {
  const figure = figureOf(['Equals(LengthOf(Line(A, B)), 2theta)', 'PointLiesOnLine(B, Line(E, C))', 'Find(x)']);
  for (const name of ['x', 'y']) expect(() => renamePoint(figure, 'A', name)).toThrow(/read as a variable/);
  const said = (dropped) => describeCollapsed(literalTexts(figure), literalTexts(mergePoints(figure, dropped, 'B')));
  expect([said('E'), said('A')]).toEqual([
    expect.stringContaining('Line(B, C)'),
    expect.stringContaining('Line(B, B)'),
  ]);
  expect(solve(solverInput(figureOf(['Equals(x, 1)', 'PointLiesOnCircle(B, Circle(B))', 'Find(x)']))).status).toBe(
    'invalid',
  );
});
