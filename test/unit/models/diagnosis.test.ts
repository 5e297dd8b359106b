import { describe, expect, test, vi } from 'vitest';
import { answerKey } from '../../../src/core/grading/value.ts';
import { pointsIn, renameInLiteral } from '../../../src/core/language/rename.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { CAUSES } from '../../../src/core/runs/diagnosis/causes.ts';
import { explainWrongAnswer } from '../../../src/core/runs/diagnosis/diagnose.ts';
import { inOwnNames } from '../../../src/core/runs/diagnosis/own-names.ts';
import { asFormalization } from '../../../src/core/runs/evaluation/attempt.ts';
import { symbolicFeedback } from '../../../src/core/runs/evolution/feedback.ts';
import { solverInput } from '../../../src/core/solver/input.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { requireDataset } from '../../../src/engine/problems/datasets.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { problemKeys, readProblem } from '../../../src/engine/problems/problems.ts';
import { regrade } from '../../../src/engine/runs/evaluation/regrade.ts';
import { readEvolution } from '../../../src/engine/runs/evolution/lineage.ts';
import { readRows } from '../../../src/engine/runs/run-rows.ts';
import { lab } from '../../support/model-runs.ts';
import { AB, AC, GOAL, RIGHT_ANGLE, triangle } from '../audit/cases.ts';

// The legs are AB = 12 and AC = 5, so BC = 13.
const { formalization: labels } = triangle({});
const key = answerKey({ value: 13 });
const explain = (text, reply = '') =>
  explainWrongAnswer({
    key,
    question: 'If AB = 12, find BC.',
    labels,
    description: text === undefined ? undefined : { text, isAnnotated: true },
    reply,
  });

test.each([
  ['misused', [RIGHT_ANGLE, AB, AC, GOAL]],
  ['misused', [RIGHT_ANGLE, AC]],
  ['incomplete', [RIGHT_ANGLE, AB, GOAL]],
  ['malformed', [RIGHT_ANGLE, AB, 'Equals(LengthOf(Line(A, C)) is five', GOAL]],
  ['malformed', [RIGHT_ANGLE, AB, 'Measures(Line(A, C), 5)', GOAL]],
  ['other-value', [RIGHT_ANGLE, AB, AC.replace('5', '9'), GOAL]],
  ['contradictory', [RIGHT_ANGLE, AB, AC, AC.replace('5', '9'), GOAL]],
  ['misused', ['AB is perpendicular to AC, and AC = 5.']],
  ['unchecked', ['A pleasant triangle with a square corner.']],
])('a description is judged %s: %j', (cause, lines) => {
  expect(explain(lines.join('\n')).cause).toBe(cause);
});

describe('a description that invents its own names', () => {
  const named = (names, literals = [RIGHT_ANGLE, AB, AC, GOAL]) =>
    literals.map((text) => renameInLiteral(text, new Map([...names].map((name, index) => ['ABC'[index], name]))));
  const feedbackOn = (literals, question = 'Find the hypotenuse.') => {
    const truth = inOwnNames({ truth: asFormalization(named('ABC').join('\n'), labels), literals, question });
    const written = asFormalization(literals.join('\n'), truth);
    return symbolicFeedback(written, solve(solverInput(written)), truth, false);
  };

  test.each(['PQR', 'BCA', 'CPA', 'ABC'])('lacks nothing with the names %s', (names) => {
    expect(feedbackOn(named(names))).toEqual([]);
  });

  test('is told what it does lack, in its own names', () => {
    expect(feedbackOn(named('PQR', [RIGHT_ANGLE, AB, GOAL])).filter((line) => line.includes('ground truth'))).toEqual([
      'In the ground truth, but missing here: Equals(LengthOf(Line(P, R)), 5)',
    ]);
  });

  test("is not excused for mixing up the question's names", () => {
    expect(feedbackOn(named('ACB'), 'Find BC.').join()).toContain(`missing here: ${AB}`);
  });

  test('is not told that a fact is missing which only does not parse', () => {
    const feedback = feedbackOn([RIGHT_ANGLE, AB, 'Measures(Line(A, C), 5)', GOAL]).join('\n');
    expect(feedback).toContain('Measures');
    expect(feedback).not.toMatch(/missing|not in the ground truth/);
  });
});

describe('the first false measure', () => {
  test.each([
    ['AB = 12 and AC = 7, so BC = 19.', 'AC = 7', 5],
    ['Thus $BC = \\sqrt{12^2 - 5^2} \\approx 10.9$.', '10.9', 13],
    ['**Step 2:** We know that \\( m\\angle BAC = 60^\\circ \\).', 'BAC', 90],
    ['The area of triangle ABC is 60 square units.', 'area', 30],
    ['AB + AC = 18', 'AB + AC', 17],
  ])('is found in %s', (reply, words, actual) => {
    const { falseMeasure } = explain(undefined, reply);
    expect(reply.slice(falseMeasure.from, falseMeasure.to)).toContain(words);
    expect(falseMeasure.actual).toBeCloseTo(actual);
  });

  test.each([
    'BC = \\sqrt{169} = 13, and angle ABC is about 23 degrees.',
    'If BC = 15, the triangle would not be right.',
    'BC = 13 or BC = -13.',
    'The sum of AB and AC is 17.',
    'The distance from A to BC is 4.6.',
    'Half of AB is 6, and 2AC = 10, and BC^2 = 169.',
    'Let D be the midpoint of BC. Then AD = 6.5.',
    'XY = 4.',
  ])('is not seen in %s', (reply) => {
    expect(explain(undefined, reply).falseMeasure).toBeUndefined();
  });
});

test('a run has the shares, and the reflector is told both', async () => {
  const { workspace, server, evaluate, experiment } = await lab(() => '');
  const lengthIn = (text) => /Find\(LengthOf\(Line\((\w), ?(\w)\)/.exec(text)?.slice(1).join('') ?? 'x';
  server.script = ({ text }) => `So ${lengthIn(text)} = 12345. <answer>12345</answer>`;
  const { causes, byLabels, rows } = await evaluate({ sample: 8, given: 'source', mode: 'completion' });
  expect(causes.map(({ name }) => name)).toEqual(
    expect.arrayContaining([CAUSES.misused, 'The reply states a false measure']),
  );
  expect(byLabels[0]).toMatchObject({
    name: 'Labels proved',
    total: rows.filter(({ diagnosis }) => diagnosis.isProved).length,
    accuracy: 0,
  });

  const { id } = await experiment('evolve', {
    objective: 'completion',
    iterations: 1,
    minibatch: 12,
    validationSize: 1,
    symbolicFeedback: true,
  });
  const reflection = server.requests.find(({ text }) => text.includes('<current>')).text;
  expect(readEvolution(workspace, id).status).toBe('done');
  expect(reflection).toContain('The first false measure in the reply is “x = 12345”');
  expect(reflection).toContain(CAUSES.unchecked);
});

test('an evolution does not tell the reflector that facts under other names are missing', async () => {
  const { workspace, server, experiment } = await lab(() => '');
  const options = { objective: 'completion', iterations: 1, minibatch: 19, validationSize: 1, symbolicFeedback: true };
  const problems = problemKeys(workspace, requireDataset(workspace, 'sample')).map((key) => ({
    ...readProblem(workspace, key),
    literals: literalTexts(readPart(workspace, key, 'source')),
  }));
  // Several problems have one question, so each gets a mark of its own.
  for (const { key, text } of problems)
    workspace.run('UPDATE problems SET text = ? WHERE key = ?', `${text} (#${key})`, key);
  let renamed = 0;
  server.script = ({ text }) => {
    if (text.includes('Facts of') || text.includes('<current>')) return '<answer>12345</answer>';
    const { literals, text: question } = problems.find(({ key }) => text.includes(`(#${key})`));
    const unlabelled = [...new Set(literals.flatMap(pointsIn))].filter((name) => !question.includes(name));
    renamed += unlabelled.length;
    return literals
      .map((each) => renameInLiteral(each, new Map(unlabelled.map((name) => [name, `${name}1`]))))
      .join('\n');
  };
  await experiment('evolve', { ...options, failures: 19 });
  const reflection = server.requests.find(({ text }) => text.includes('<current>')).text;
  expect(renamed).toBeGreaterThan(10);
  expect(reflection).toContain(CAUSES.misused);
  expect(reflection).not.toMatch(/missing here|not in the ground truth|No keypoint is named \w1/);
});

test('a check that fails costs only its own row, which names the cause', async () => {
  const { engine, workspace, evaluate } = await lab(() => '<answer>12345</answer>');
  const { id } = await evaluate({ sample: 3, mode: 'completion' });
  vi.spyOn(engine.batchPool, 'run').mockRejectedValueOnce(new Error('The worker crashed.'));
  await regrade({ workspace, pool: engine.batchPool }, id);
  expect(readRows(workspace, id).filter(({ diagnosis }) => !diagnosis)).toMatchObject([
    { outcome: 'wrong', message: 'The solver could not check this answer: The worker crashed.' },
  ]);
});

test("LaTeX's thin space ends no clause", () => {
  expect(explain(undefined, 'AB + \\,AC = 17').falseMeasure).toBeUndefined();
});
