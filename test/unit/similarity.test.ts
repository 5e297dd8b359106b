import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shiftAll } from '../../src/core/editing/figure-edits.ts';
import { histogramOf } from '../../src/core/similarity/histogram.ts';
import { inFrameOf, SIMILARITY_MODES, similarity } from '../../src/core/similarity/similarity.ts';
import { DATA, HAS_DATA, NO_DATA } from '../support/data.ts';
import { figureOf } from '../support/figures.ts';

const jaccard = (ours, theirs, mode = 'canonical') => similarity(figureOf(ours), figureOf(theirs), mode).jaccard;

describe('canonical', () => {
  test.each([
    ['Parallelogram(A,B,C,D)', 'Parallelogram(C,B,A,D)'],
    ['Parallel(Line(A,B),Line(C,D))', 'Parallel(Line(D,C),Line(B,A))'],
    ['Equals(Angle(A,B,C),54)', 'Equals(54.0,MeasureOf(Angle(C,B,A)))'],
    ['Equals(Line(A,B),2(x+1))', 'Equals(Add(2,Mul(x,2)),LengthOf(Line(B,A)))'],
    ['Equals(x,6\\frac{1}{2})', 'Equals(x,6.5)'],
    ['Equals(x,\\sqrt{12})', 'Equals(x,2\\sqrt{3})'],
    ['Find(HalfOf(x))', 'Determine(x/2)'],
    ['Find(MeasureOf(angle 4))', 'Find(Angle(4))'],
    ['PointLiesOnCircle(A,Circle(O,radius_0_0))', 'PointLiesOnCircle(A,Circle(O,radius_3_1))'],
    ['PointLiesOnCircle(A,Circle(O,radius_0_0))', 'PointLiesOnCircle(A,Circle(O))'],
    ['Similar(Triangle(A,B,C),Triangle(D,E,F))', 'Similar(Triangle(E,D,F),Triangle(B,A,C))'],
    ['IsMidpointOf(Point(M),Line(A,B))', 'IsMidpointOf(M,Line(B,A))'],
  ])('%s says the same as %s', (a, b) => expect(jaccard([a], [b])).toBe(1));

  test.each([
    ['Parallelogram(A,B,C,D)', 'Parallelogram(A,C,B,D)'],
    ['Similar(Triangle(A,B,C),Triangle(D,E,F))', 'Similar(Triangle(A,B,C),Triangle(E,D,F))'],
    ['Equals(Angle(A,B,C),54)', 'Equals(Angle(B,A,C),54)'],
    ['Equals(Line(A,B),x-3)', 'Equals(Line(A,B),3-x)'],
    ['Find(RatioOf(x,y))', 'Find(RatioOf(y,x))'],
    ['Find(MeasureOf(Arc(A,B)))', 'Find(LengthOf(Arc(A,B)))'],
    ['Circle(O,3)', 'Circle(O,4)'],
    ['Equals(x,', 'Equals(y,'],
  ])('%s differs from %s', (a, b) => expect(jaccard([a], [b])).toBe(0));

  const onOneLine = ['PointLiesOnLine(B,Line(A,C))', 'PointLiesOnLine(C,Line(A,D))'];
  test.each([
    ['Equals(Angle(P,A,B),30)', 'Equals(Angle(P,A,D),30)', 1],
    ['Equals(Angle(P,D,B),30)', 'Equals(Angle(P,D,C),30)', 1],
    ['Equals(Angle(P,B,A),30)', 'Equals(Angle(P,B,C),30)', 0.5],
    ['Perpendicular(Line(A,B),Line(P,B))', 'Perpendicular(Line(B,P),Line(C,D))', 1],
    ['Equals(Line(A,B),3)', 'Equals(Line(A,C),3)', 0.5],
  ])('on one line, %s against %s scores %d', (a, b, score) =>
    expect(jaccard([...onOneLine, a], [...onOneLine, b])).toBe(score),
  );

  test('concentric circles stay apart, whatever their placeholders are called', () => {
    const on = (...radii) =>
      radii.map((radius, index) => `PointLiesOnCircle(${'ABC'[index]},Circle(O,radius_0_${radius}))`);
    expect(jaccard(on(0, 0, 1), on(1, 1, 0))).toBe(1);
    expect(jaccard(on(0, 0, 1), on(0, 1, 1))).toBe(0.5);
  });

  test('bare lines and points, blanks and repeats are not counted', () => {
    expect(jaccard(['Line(A,B)', 'Point(A)', '', 'Find(x)', 'Find( x )'], ['Find(x)'])).toBe(1);
    expect(jaccard([], [])).toBe(1);
  });
});

test('raw ignores white space and nothing else', () => {
  const result = similarity(figureOf(['Find( x )', 'Line(A,B)']), figureOf(['Find(x)', 'Line(B,A)']), 'raw');
  expect(result).toMatchObject({ jaccard: 1 / 3, missing: [{ text: 'Line(B,A)' }], extra: [{ text: 'Line(A,B)' }] });
});

describe('aligned', () => {
  const ours = figureOf(['Equals(Angle(A,B,C),30)'], { A: [0, 0], B: [100, 0], C: [0, 100] });

  test('matches points by position, and names what is missing in our names', () => {
    const theirs = figureOf(['Equals(Angle(B,Q,A),30)', 'Find(Line(Q,A))'], { B: [2, 1], Q: [99, 3], A: [1, 98] });
    expect(similarity(ours, theirs, 'canonical').jaccard).toBe(0);
    expect(similarity(ours, theirs, 'aligned')).toMatchObject({ jaccard: 0.5, missing: [{ text: 'Find(Line(B,C))' }] });
  });

  test('a far point does not pass for the one that took its name', () => {
    const theirs = figureOf(['Equals(Angle(A,B,C),30)'], { A: [0, 0], P: [100, 0], B: [300, 300], C: [0, 100] });
    expect(similarity(ours, theirs, 'aligned').missing).toMatchObject([{ text: "Equals(Angle(A,B',C),30)" }]);
  });

  test('correcting the offset is no change from the source', () => {
    const shifted = shiftAll(ours, { x: 100, y: 0 });
    expect(similarity(shifted, ours, 'aligned').jaccard).toBe(0);
    expect(similarity(shifted, inFrameOf(shifted, ours), 'aligned').jaccard).toBe(1);
  });
});

test('only exactly 1 is in the last bin', () => {
  expect(histogramOf([0, 0.3, 0.99, 1])).toEqual([1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1]);
});

test('every real formalization scores exactly 1 against itself', ({ skip }) => {
  skip(!HAS_DATA, NO_DATA);
  const folder = join(DATA, 'geometry3k/train');
  const imperfect = readdirSync(folder).filter((id) => {
    const forms = JSON.parse(readFileSync(join(folder, id, 'logic_form.json'), 'utf8'));
    const figure = figureOf([...forms.diagram_logic_form, ...forms.dissolved_text_logic_form], forms.point_positions);
    return SIMILARITY_MODES.some((mode) => similarity(figure, structuredClone(figure), mode).jaccard !== 1);
  });
  expect(imperfect).toEqual([]);
});
