import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReflection, withReader } from '../../../src/core/runs/evolution/reflection.ts';
import { readCorrection } from '../../../src/core/runs/formalizer/read-correction.ts';
import { readLiterals } from '../../../src/core/runs/formalizer/read-literals.ts';

const CASES = readFileSync('test/fixtures/model-replies.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const POLICY = 'Describe the figure. End with the goal.';

test.each(CASES.filter(({ role }) => role === 'formalizer'))('the literals in $id', ({ reply, expect: literals }) =>
  expect(readLiterals(reply)).toEqual(literals),
);

test.each([
  [
    '{"literals": ["Find(x)", "Equals(x, \\frac{1}{2})", "Equals(y, 2\\\\pi)"]}',
    ['Find(x)', 'Equals(x, \\frac{1}{2})', 'Equals(y, 2\\pi)'],
  ],
  ['```json\n{"literals": ["Find(x)", "Equals(x,', ['Find(x)']],
  ['Here they are:\n```\n1. Circle(O),\n- `Find(x)`\n```\nThat is all (I think).', ['Circle(O)', 'Find(x)']],
  ['Circle(O), Cirle(P); Find(x', ['Circle(O)', 'Cirle(P)', 'Find(x']],
  ['I cannot see the image.', []],
  ['Diagram:\n```\nCircle(O)\n```\nQuestion:\n```\nFind(x)\n```', ['Circle(O)', 'Find(x)']],
  ['```\nCircle(P)\nFind(x)\n```\nWait, it is O.\n```\nCircle(O)\nFind(x)\n```', ['Circle(O)', 'Find(x)']],
  ['Circle(O)\nFind(x)\n\nI removed these:\n- Circle(P)', ['Circle(O)', 'Find(x)']],
  ['From the original figure:\nCircle(O)\nGoal: Find(x)', ['Circle(O)', 'Find(x)']],
  ['{"literals": ["Find(x)"], "removed": ["Find(y)"]}\nBefore: {"literals": ["Find(y)"]}', ['Find(x)']],
  ['{"diagram": ["Circle(O)"],\n"goal": "Find(x)"}', ['Circle(O)', 'Find(x)']],
  ["{'literals': ['Line(A', B')', 'Find(x)']}", ["Line(A', B')", 'Find(x)']],
  ['LengthOf(Line(A, B)) = 5\nFind(x))', ['LengthOf(Line(A, B)) = 5', 'Find(x))']],
])('the literals in %j', (reply, literals) => expect(readLiterals(reply)).toEqual(literals));

test('keypoints and lines come from the object that has the answer', () => {
  const reply = `Previous: {"drop": ["Z"], "literals": ["Find(y)"]}
Now:
{"literals": ["Equals(x, \\sqrt{2})"], "lines": [["A", "B'"],], "points": [{"name": "B'", "x": "5", "y": 6}]}`;
  expect(readCorrection(reply)).toEqual({
    points: [{ name: "B'", x: 5, y: 6 }],
    drop: [],
    lines: [['A', "B'"]],
    literals: ['Equals(x, \\sqrt{2})'],
    unread: [],
  });
});

test.each(CASES.filter(({ role }) => role === 'reflector'))('the policy in $id', ({ reply }) =>
  expect(readReflection(reply).policy).toBe(POLICY),
);

test('neither a quoted description nor a policy that was cut off is a policy', () => {
  expect(readReflection('It wrote:\n```\nTriangle(A, B, C)\n```\nwhich is too little.').policy).toBeUndefined();
  expect(readReflection(`Why.\n<policy>\n${POLICY}`, true).policy).toBeUndefined();
  expect(readReflection(`Why.\n## New policy\n${POLICY}`, true).policy).toBeUndefined();
});

test('the reflector is told where a program reads the descriptions, and in which language', () => {
  expect(withReader('Reflect.', 'solver')).toMatch(/^Reflect\.\n\nA symbolic solver.*IsMidpointOf\(point/s);
  expect(withReader('Reflect.', 'jaccard')).toMatch(/compares.*IsMidpointOf\(point/s);
  expect(withReader('Reflect.', 'choice')).toBe('Reflect.');
});
