import { expect, test } from 'vitest';
import { agreeingWith } from '../../../src/core/vision/next-best.ts';
import { NOTHING_READ } from '../../../src/core/vision/reading.ts';
import { withQuestion } from '../../../src/core/vision/with-question.ts';

const PLACES = { A: [0, 100], B: [200, 100], V: [100, 100], C: [100, 0] };

/** A triangle with a point on its base. Each name is printed, and `V` could be an M. */
function readingWith(...literals: [string, number][]) {
  const points = Object.entries(PLACES).map(([name, [x, y]]) => ({
    name,
    x,
    y,
    confidence: 1,
    printed: { name, confidence: 0.9 },
  }));
  return {
    ...NOTHING_READ,
    points,
    lines: ['AB', 'AV', 'BV', 'AC', 'BC', 'CV'].map((ends) => ({ ends: [...ends], confidence: 1 })),
    literals: [['PointLiesOnLine(V, Line(A, B))', 1], ...literals].map(([text, confidence]) => ({ text, confidence })),
    labels: points.map(({ name }, index) => ({
      names: name === 'V' ? { V: 0.1, M: 3 } : { [name]: 0 },
      places: { [index]: 0 },
    })),
  };
}

const names = ({ points }) => points.map(({ name }) => name).join('');

test("the question's letters correct a misread name, where its relations hold", () => {
  expect(names(withQuestion(readingWith(), 'M is the midpoint of AB. Find CM.'))).toBe('ABMC');
  expect(names(withQuestion(readingWith(), 'Find CV.'))).toBe('ABVC');
});

test("a made-up name gives way to the question's, and is not guessed beside printed values", () => {
  const read = readingWith(['Equals(LengthOf(Line(A, C)), 5)', 1]);
  const bare = { ...read, labels: [], points: read.points.map(({ printed: _, ...point }) => point) };
  expect(names(withQuestion(bare, 'Find AB.'))).not.toMatch(/[AB]/);
});

test('a reading that contradicts the question gives way, unless it is sure and needed', () => {
  const kept = (question, ...literals) => agreeingWith(question, readingWith(...literals)).literals.length - 1;
  const misread = ['Equals(LengthOf(Line(A, V)), 1)', 0.99];
  expect(kept('V is the midpoint of AB, AB = 16. Find BV.', misread)).toBe(0);
  const whole = ['Equals(LengthOf(Line(A, B)), 16)', 0.99];
  expect(kept('V is the midpoint of AB. Find BV.', misread, whole)).toBe(2);
  expect(kept('V is the midpoint of AB. Find BV.', [misread[0], 0.3], whole)).toBe(1);
});
