import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { accountOf } from '../../../src/core/audit/account/account.ts';
import { gap } from '../../../src/core/audit/account/entries.ts';
import { formalize } from '../../../src/core/runs/formalizer/formalize.ts';
import { partsOfLines } from '../../../src/core/runs/formalizer/lines.ts';
import { readLiterals } from '../../../src/core/runs/formalizer/read-literals.ts';
import { intoView, viewOf } from '../../../src/core/runs/formalizer/view.ts';
import { formalizeSchema } from '../../../src/core/runs/options.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { NOTHING_READ } from '../../../src/core/vision/reading.ts';
import { contentOf, imageForModel } from '../../../src/engine/images/for-model.ts';
import { readFormalization } from '../../../src/engine/problems/formalizations.ts';
import { FORMALIZE_RUN } from '../../../src/engine/runs/formalizing/jobs.ts';
import { planFormalize } from '../../../src/engine/runs/formalizing/plan.ts';
import { inspectRow } from '../../../src/engine/runs/inspect.ts';
import { figureOf } from '../../support/figures.ts';
import { lab } from '../../support/model-runs.ts';

const CONTENT = { left: 0, top: 0, right: 80, bottom: 60 };

/** A reply is a list of literals, or the whole object. The last one is given again and again. */
async function converse({ text, diagram, without = [], gaps = undefined, rounds = 3 }, ...replies) {
  const questions = [];
  const ask = async (question) => {
    const reply = replies[questions.push(question) - 1] ?? replies.at(-1);
    return { call: 'c', truncated: false, text: JSON.stringify(Array.isArray(reply) ? { literals: reply } : reply) };
  };
  const result = await formalize(
    { text, picture: { image: 'hash', content: CONTENT }, diagram },
    { without, rounds, prompts: { formalize: 'Formalize.', repair: 'Repair.' } },
    {
      ask,
      solve: async (input) => solve(input),
      account: async (input) => ({ ...accountOf(input), ...(gaps && { gaps }) }),
    },
  );
  const objections = result.rounds.filter(({ call }) => call).map((round) => round.objections);
  return { ...result, questions, objections, sent: JSON.stringify(questions.at(-1)?.messages) };
}

const GIVENS = ['Perpendicular(Line(A,B),Line(A,C))', 'Equals(Line(A,B),4)', 'Equals(Line(A,C),3)'];
const GOOD = [...GIVENS, 'Find(LengthOf(Line(B,C)))'];
const CORNERS = { A: [0, 0], B: [80, 0], C: [0, 60] };
const TRIANGLE = { text: 'Find BC.', diagram: figureOf(GIVENS, CORNERS, ['AB', 'AC', 'BC']) };

describe('stages', () => {
  const diagram = {
    ...TRIANGLE.diagram,
    literals: [...TRIANGLE.diagram.literals, { text: 'Find(secret)', origin: 'text' }],
  };
  const run = (without, ...replies) => converse({ ...TRIANGLE, diagram, without, rounds: 2 }, ...replies);
  const CLASHING = [...GOOD, 'Equals(Line(B,A),9)'];

  test("the solver's objection goes back to the model, whose repair stands", async () => {
    const { verdict, rounds, sent, formalization, questions } = await run([], CLASHING, GOOD);
    expect([verdict.value, rounds.map(({ objections }) => objections.length)]).toEqual([5, [0, 1, 0]]);
    expect(sent).toMatch(
      /in green.*: A, B, C\..*Draft, from the question:\\nFind\(LengthOf.*Repair\..*Equals\(Line\(A,B\),4\).*Equals\(Line\(B,A\),9\)/,
    );
    expect(sent).not.toContain('secret');
    expect(formalization.literals.map(({ origin }) => origin)).toEqual(['diagram', 'diagram', 'diagram', 'text']);
    expect(questions[0].shrink({ kind: 'too-long' })).toBeUndefined();
  });

  test('the rounds run out, and a long conversation can forget its oldest', async () => {
    const { verdict, questions } = await run(
      [],
      ...['One', 'Two', 'Three', 'Four'].map((name) => [...GOOD, `${name}(A)`]),
    );
    expect([verdict.status, questions.length, questions[2].shrink({ kind: 'too-long' }).messages.length]).toEqual([
      'invalid',
      3,
      3,
    ]);
  });

  test('an empty reply leaves the draft standing', async () => {
    expect((await run([], [])).verdict.value).toBe(5);
  });

  test('each stage can be switched off', async () => {
    expect((await run(['annotation'], GOOD)).sent).toContain('Nothing was added');
    expect((await run(['preformalization'], GOOD)).sent).not.toMatch(/Draft|Lines/);
    expect((await run(['validation'], CLASHING)).questions).toHaveLength(1);
    expect(await run(['alignment'])).toMatchObject({ questions: [], verdict: { value: 5 } });
  });
});

describe('objections', () => {
  test('a reply that repeats, in whatever order, ends the conversation', async () => {
    const bad = [...GOOD, 'Nonsense(A)'];
    expect((await converse(TRIANGLE, bad, bad.toReversed())).questions).toHaveLength(2);
  });

  test('a contradiction is raised once, and not at all where the question states it', async () => {
    const clash = [...GOOD, 'Equals(Line(B,C),9)'];
    const printed = await converse(TRIANGLE, clash, [...clash, 'Triangle(A,B,C)']);
    expect(printed.objections).toEqual([[expect.stringContaining('keep them')], []]);
    const text = 'In triangle ABC, AB = 4, AC = 3 and BC = 9. Find the area of triangle ABC.';
    const literals = ['Triangle(A,B,C)', ...clash.slice(1, 3), clash[4], 'Find(AreaOf(Triangle(A,B,C)))'];
    const stated = await converse({ text, diagram: { ...TRIANGLE.diagram, literals: [] } }, literals);
    expect([stated.verdict.status, stated.objections]).toEqual(['inconsistent', [[]]]);
  });

  test('a literal that the solver cannot use is sent back, though the goal is proved', async () => {
    const { objections, verdict } = await converse(TRIANGLE, [...GOOD, 'Parallel(Line(k), Line(m))'], GOOD);
    expect([verdict.value, objections]).toEqual([5, [[expect.stringContaining('cannot be used')], []]]);
  });

  test('a given that is left out is sent back, but not to a model that reads without the draft', async () => {
    const problem = { ...TRIANGLE, text: 'Angle B is 37°. Find BC.' };
    expect((await converse(problem, GOOD)).objections).toEqual([[expect.stringMatching(/question says.*37/)], []]);
    expect((await converse({ ...problem, without: ['preformalization'] }, GOOD)).objections).toEqual([[]]);
  });

  test('beside words that the parser cannot read, only a number that the page lacks is doubted', async () => {
    const problem = { ...TRIANGLE, text: '在△ABC中，AB长4，AC长3，求BC的长' };
    const unsupported = (text) =>
      gap('unsupported', `Nothing says ${text}.`, { edits: [{ kind: 'remove', remove: { text, origin: 'diagram' } }] });
    const gaps = [gap('unread-clause', 'Unread.'), ...['Equals(Line(A,B),4)', 'Equals(Line(B,C),5)'].map(unsupported)];
    expect((await converse({ ...problem, gaps }, GOOD)).objections[0]).toEqual([
      'Check: Nothing says Equals(Line(B,C),5).',
    ]);
  });

  test('a proof on a stray or a missing keypoint is sent back', async () => {
    const gaps = ['C', 'Z'].map((name) => gap('keypoint', `No point at ${name}.`, { points: [name], confidence: 0.5 }));
    expect((await converse({ ...TRIANGLE, gaps }, GOOD)).objections[0]).toEqual([
      'Check: No point at C. The proof rests on this point.',
    ]);
    const lacking = { ...TRIANGLE, diagram: figureOf([], { A: [0, 0], B: [80, 0] }, ['AB']) };
    const { verdict, objections } = await converse(lacking, GOOD);
    expect([verdict.value, objections[0]]).toEqual([5, [expect.stringContaining('No keypoint is named C')]]);
  });

  test("a fold's point needs no keypoint", async () => {
    const fold = [...GIVENS, 'IsReflectionOf(G, A, Line(B,C))', 'Find(LengthOf(Line(B,G)))'];
    const { verdict, objections } = await converse({ ...TRIANGLE, text: 'Find BG.' }, fold);
    expect([verdict.value, objections]).toEqual([4, [[]]]);
  });
});

describe('the figure', () => {
  const at = (name, x, y) => ({ name, ...intoView(viewOf(CONTENT, [], undefined), { x, y }) });
  const placesOf = ({ points }) => Object.fromEntries(points.map(({ name, x, y }) => [name, [x, y]]));

  test('a long line is sent as its points, and comes back as the draft has it', async () => {
    const names = [...'ABCDEFG'];
    const diagram = {
      ...figureOf([], Object.fromEntries(names.map((name, index) => [name, [10 * index, 0]]))),
      ...partsOfLines([names], figureOf([])),
    };
    const { sent, formalization } = await converse(
      { text: '', diagram },
      { lines: [names.toReversed()], literals: ['Find(x)'] },
    );
    expect([diagram.literals.length, sent.includes('PointLiesOnLine')]).toEqual([35, false]);
    expect(formalization).toEqual({ ...diagram, literals: [...diagram.literals, { text: 'Find(x)', origin: 'text' }] });
  });

  test('an added point lands on its line, and a dropped one takes its lines with it', async () => {
    const diagram = figureOf(GIVENS, { ...CORNERS, P: [70, 50] }, ['AB', 'AC', 'BC', 'BP']);
    const lines = [['A', 'D', 'B'], ['A', 'C'], 'BC'];
    const { formalization } = await converse(
      { ...TRIANGLE, diagram },
      { points: [at('D', 40, 2)], drop: ['P'], lines, literals: GOOD },
    );
    expect(placesOf(formalization)).toEqual({ ...CORNERS, D: [40, 0] });
    expect(formalization.lines.map((ends) => ends.join('')).sort()).toEqual(['AB', 'AC', 'AD', 'BC', 'DB']);
    expect(formalization.literals[0].text).toBe('PointLiesOnLine(D, Line(A, B))');
  });

  test('a name that moves to a dropped point takes its place and its strokes', async () => {
    const diagram = figureOf([], { A: [0, 0], B: [80, 0], C: [30, 20], P: [0, 60] }, ['AB', 'AP', 'BP', 'CP']);
    diagram.circles = [{ center: 'P', radius: 9 }];
    const { formalization } = await converse(
      { ...TRIANGLE, diagram },
      { points: [at('C', 1, 59)], drop: ['P'], literals: GOOD },
    );
    expect(placesOf(formalization)).toEqual(CORNERS);
    expect(formalization).toMatchObject({ lines: TRIANGLE.diagram.lines, circles: [{ center: 'C', radius: 9 }] });
  });

  test('two points can swap, and an entry that cannot be read is named', async () => {
    const points = [at('B', 0, 60), at('C', 80, 0), { name: '1', x: 0, y: 0 }];
    const { formalization, objections } = await converse(TRIANGLE, { points, literals: GOOD });
    expect(placesOf(formalization)).toEqual({ A: [0, 0], C: [80, 0], B: [0, 60] });
    expect(objections[0]).toEqual([expect.stringMatching(/^In "points", .*"1"/)]);
  });

  test('the picture is trimmed, whitened and enlarged, and gets only the names that it lacks', async () => {
    const svg =
      '<svg width="400" height="300"><path d="M0 0H400V300H0" fill="#888"/><path d="M100 100h150v75z"/></svg>';
    const bytes = await sharp(Buffer.from(svg)).png().toBuffer();
    const content = await contentOf({ bytes });
    expect(content).toEqual({ left: 100, top: 100, right: 250, bottom: 175 });
    const [a, b] = [
      { name: 'A', x: 100, y: 100 },
      { name: 'B', x: 250, y: 175 },
    ];
    const view = viewOf(content, [a, b], { ...NOTHING_READ, points: [{ ...a, printed: { name: 'A' } }] });
    const { data, info } = await sharp(await imageForModel({ bytes, view }))
      .removeAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    const isGreen = (point) => {
      const { x, y } = intoView(view, point);
      const index = 3 * (Math.round(y) * info.width + Math.round(x));
      return data[index + 1] > data[index] + 100;
    };
    expect([info.width, data[0] > 250, isGreen(a), isGreen(b)]).toEqual([900, true, false, true]);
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
