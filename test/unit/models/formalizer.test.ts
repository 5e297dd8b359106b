import { describe, expect, test } from 'vitest';
import { formalize } from '../../../src/core/runs/formalizer/formalize.ts';
import { readLiterals } from '../../../src/core/runs/formalizer/read-literals.ts';
import { formalizeSchema } from '../../../src/core/runs/options.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { readFormalization } from '../../../src/engine/problems/formalizations.ts';
import { FORMALIZE_RUN } from '../../../src/engine/runs/formalizing/jobs.ts';
import { planFormalize } from '../../../src/engine/runs/formalizing/plan.ts';
import { inspectRow } from '../../../src/engine/runs/inspect.ts';
import { figureOf } from '../../support/figures.ts';
import { lab } from '../../support/model-runs.ts';

test.each([
  [
    '{"literals": ["Find(x)", "Equals(x, \\frac{1}{2})", "Equals(y, 2\\\\pi)"]}',
    ['Find(x)', 'Equals(x, \\frac{1}{2})', 'Equals(y, 2\\pi)'],
  ],
  ['```json\n{"literals": ["Find(x)", "Equals(x,', ['Find(x)']],
  ['Here they are:\n```\n1. Circle(O),\n- `Find(x)`\n```\nThat is all (I think).', ['Circle(O)', 'Find(x)']],
  ['Circle(O), Cirle(P); Find(x', ['Circle(O)', 'Cirle(P)', 'Find(x']],
  ['I cannot see the image.', []],
])('the literals in %j', (reply, literals) => expect(readLiterals(reply)).toEqual(literals));

describe('stages', () => {
  const GIVENS = ['Perpendicular(Line(A,B),Line(A,C))', 'Equals(Line(A,B),4)', 'Equals(Line(A,C),3)'];
  const diagram = figureOf(GIVENS, { A: [0, 0], B: [80, 0], C: [0, 60] }, ['AB', 'AC', 'BC']);
  diagram.literals.push({ text: 'Find(secret)', origin: 'text' });
  const GOOD = [...GIVENS, 'Find(LengthOf(Line(B,C)))'];
  const CLASHING = [...GOOD, 'Equals(Line(B,A),9)'];

  async function run(without, ...replies) {
    const questions = [];
    const ask = async (question) => ({
      call: 'c',
      truncated: false,
      text: JSON.stringify({ literals: replies[questions.push(question) - 1] ?? replies.at(-1) }),
    });
    const settings = { without, rounds: 2, prompts: { formalize: 'Formalize.', repair: 'Repair.' } };
    const result = await formalize({ text: 'Find BC.', image: 'hash', diagram }, settings, ask, async (input) =>
      solve(input),
    );
    return { ...result, questions, sent: JSON.stringify(questions.at(-1)?.messages) };
  }

  test("the solver's objection goes back to the model, whose repair stands", async () => {
    const { verdict, rounds, sent, formalization, questions } = await run([], CLASHING, GOOD);
    expect([verdict.value, rounds.map(({ objections }) => objections.length)]).toEqual([5, [0, 1, 0]]);
    expect(sent).toMatch(
      /"points":\[.*Draft, from the question:\\nFind\(LengthOf.*Repair\..*Equals\(Line\(A,B\),4\).*Equals\(Line\(B,A\),9\)/,
    );
    expect(sent).not.toContain('secret');
    expect(formalization.literals.map(({ origin }) => origin)).toEqual(['diagram', 'diagram', 'diagram', 'text']);
    expect(questions[0].shrink({ kind: 'too-long' })).toBeUndefined();
  });

  test('the rounds run out, and a long conversation can forget its oldest', async () => {
    const { verdict, questions } = await run([], CLASHING);
    expect([verdict.status, questions.length, questions[2].shrink({ kind: 'too-long' }).messages.length]).toEqual([
      'inconsistent',
      3,
      3,
    ]);
  });

  test('an empty reply leaves the draft standing', async () => {
    expect((await run([], [])).verdict.value).toBe(5);
  });

  test('each stage can be switched off', async () => {
    expect((await run(['annotation'], GOOD)).sent).not.toContain('"points"');
    expect((await run(['preformalization'], GOOD)).sent).not.toContain('Draft');
    expect((await run(['validation'], CLASHING)).questions).toHaveLength(1);
    expect(await run(['alignment'])).toMatchObject({ questions: [], verdict: { value: 5 } });
  });
});

test('a run stores its formalizations, its rounds and where its diagram literals came from', async () => {
  const echoDraft = ({ text }) => JSON.stringify({ literals: readLiterals(text.slice(text.indexOf('Question:'))) });
  const { engine, workspace, server, ended } = await lab(echoDraft);
  const plan = (more) =>
    planFormalize(workspace, formalizeSchema.parse({ dataset: 'sample', split: 'val', as: 'mine', ...more }));
  const report = await ended(engine.jobs.start(FORMALIZE_RUN, plan().config));
  const [row] = report.rows;
  expect(report).toMatchObject({ complete: true, config: { diagramOrigin: 'annotated' } });
  expect(row).toMatchObject({ id: 'right-triangle', outcome: 'right', jaccard: 1 });
  expect(readFormalization(workspace, row.key, 'mine').content.points).toHaveLength(3);
  expect(Object.values((await inspectRow(engine, report.id, row.key)).calls)).toMatchObject([
    { request: { response_format: { type: 'json_schema' } } },
  ]);
  expect(server.requests.filter(({ text }) => /Options|\bA\. /.test(text))).toEqual([]);
  expect(() => plan()).toThrow(/"mine" is taken/);
  expect(plan({ diagram: 'mine', as: 'again' }).config.diagramOrigin).toBe('annotated');
});
