import { expect, test } from 'vitest';
import { translatePoints } from '../../../src/core/compare/align.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { similarity, translated, usualMode } from '../../../src/core/similarity/similarity.ts';
import { takeOver } from '../../../src/core/similarity/take-over.ts';
import { figureOf } from '../../support/figures.ts';

const length = (ends: string) => `Equals(LengthOf(Line(${ends})), y)`;
const OURS = figureOf([length('A, B')], { A: [0, 0], B: [200, 0], C: [0, 200] }, ['AB']);

function taken(theirs, isEdit = false) {
  const names = translatePoints(theirs, OURS, { misplaced: isEdit ? 'named' : 'none' });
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

test('a point of ours without a position is theirs of that name only if the lines allow it', () => {
  const corners = { A: [0, 0], B: [200, 0], C: [0, 200], D: [200, 200] } as const;
  const ours = figureOf([length('A, E')], corners, ['AE', 'CE', 'DE']);
  const take = (theirs, onto = ours) => {
    const names = translatePoints(theirs, onto);
    return takeOver(onto, translated(theirs.literals, names), theirs, names);
  };
  const another = figureOf([length('B, E')], { ...corners, E: [150, 200] }, ['BE', 'CE', 'DE']);
  expect(literalTexts(take(another))).toEqual([length('A, E'), length("B, E'")]);
  expect(take(another).points.at(-1)).toEqual({ name: "E'", x: 150, y: 200 });
  expect(literalTexts(take(ours, another))).toEqual([length('B, E'), length("A, E'")]);

  const same = figureOf([length('C, E')], { ...corners, E: [50, 200] }, ['AE', 'CE']);
  expect(take(same).points.at(-1)).toEqual({ name: 'E', x: 50, y: 200 });
});
