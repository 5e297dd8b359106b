import { expect, test } from 'vitest';
import { takeOver, translated } from '../../../src/core/editing/take-over.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { translatePoints } from '../../../src/core/similarity/align.ts';
import { similarity, usualMode } from '../../../src/core/similarity/similarity.ts';
import { figureOf } from '../../support/figures.ts';

const length = (ends: string) => `Equals(LengthOf(Line(${ends})), y)`;
const OURS = figureOf([length('A, B')], { A: [0, 0], B: [200, 0], C: [0, 200] }, ['AB']);

function taken(theirs, isEdit = false) {
  const names = translatePoints(theirs, OURS, isEdit);
  return takeOver(OURS, translated(theirs.literals, names), theirs, names);
}

test('a literal arrives in our names, and not at all if we have it', () => {
  const theirs = figureOf([length('C, A'), length('B, C')], { C: [1, 0], A: [200, 1], B: [0, 199] });
  expect(usualMode(OURS, theirs)).toBe('aligned');
  expect(literalTexts(taken(theirs))).toEqual([length('A, B'), length('C, A')]);
});

test('a point of theirs that only shares a name with ours comes along as a new point', () => {
  const theirs = figureOf([length('A, B')], { A: [0, 0], B: [100, 200] }, ['AB']);
  expect(similarity(OURS, theirs, 'aligned').jaccard).toBe(0);
  expect(taken(theirs)).toMatchObject({
    literals: [{}, { text: length("A, B'") }],
    points: [{}, {}, {}, { name: "B'", x: 100, y: 200 }],
    lines: [
      ['A', 'B'],
      ['A', "B'"],
    ],
  });
});

test('a keypoint that was only moved since the source is the same point', () => {
  const source = figureOf([length('A, C')], { A: [0, 0], C: [150, 150] });
  expect(literalTexts(taken(source, true))).toContain(length('A, C'));
});
