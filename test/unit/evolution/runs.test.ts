import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawSample, randomStream } from '../../../src/core/common/random.ts';
import { mean } from '../../../src/core/grading/statistics.ts';
import { emptyFormalization } from '../../../src/core/problem/formalization.ts';
import { evaluationSchema, evolveSchema } from '../../../src/core/runs/options.ts';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { saveProfile } from '../../../src/engine/models/profiles.ts';
import { editFields, markProblem, writePart } from '../../../src/engine/problems/revisions.ts';
import { planEvaluation } from '../../../src/engine/runs/evaluation/plan.ts';
import { EVOLVE_RUN } from '../../../src/engine/runs/evolution/evolve-run.ts';
import { readEvolution } from '../../../src/engine/runs/evolution/lineage.ts';
import { planEvolution } from '../../../src/engine/runs/evolution/plan.ts';
import { requirePolicy } from '../../../src/engine/runs/policies/library.ts';
import { planTrial, TRIAL_JOB } from '../../../src/engine/runs/policies/trial.ts';
import { resumeRun } from '../../../src/engine/runs/resume.ts';
import { Workspace } from '../../../src/engine/store/workspace.ts';
import { geoform, startGeoform } from '../../support/cli.ts';
import { DATA, HAS_DATA, NO_DATA } from '../../support/data.ts';
import { scratchFolder } from '../../support/engine.ts';
import { lab, profileFor, serverFor } from '../../support/model-runs.ts';
import { fail } from '../../support/model-server.ts';
import { GOOD_ADVICE, policySensitiveModels } from '../../support/scripted-models.ts';

async function evolving(records) {
  const { engine, workspace, server } = await lab(() => '');
  if (records) {
    const path = join(scratchFolder(), 'set.jsonl');
    writeFileSync(path, records.map((record) => JSON.stringify(record)).join('\n'));
    await engine.jobs.start(IMPORT_JOB, { path, name: 'set' }).finished;
  }
  const models = policySensitiveModels(workspace.folder);
  server.script = models;
  const plan = (request) =>
    planEvolution(workspace, evolveSchema.parse({ dataset: records ? 'set' : 'sample', iterations: 3, ...request }));
  const ended = ({ id, finished }) => finished.catch(() => {}).then(() => readEvolution(workspace, id));
  return {
    engine,
    workspace,
    server,
    models,
    plan,
    ended,
    evolve: (request) => ended(engine.jobs.start(EVOLVE_RUN, plan(request).config)),
  };
}

const problem = (split, name, text = `Question ${split}-${name}.`) => ({
  id: `${split}-${name}`,
  split,
  text,
  choices: ['1', '2', '3', '4'],
  answer: 'B',
});
const SET = [
  ...['train', 'val', 'test'].flatMap((split) => [...'abcdefghijkl'].map((name) => problem(split, name))),
  problem('train', 'leak', 'Question  test-a.'),
];
const isReflection = ({ text }) => text.includes('<current>');

test('no test problem reaches any request of the search, nor does its duplicate', async () => {
  const { server, plan, evolve } = await evolving(SET);
  const { config, usage } = await evolve({ holdOut: 3 });
  const heldOut = SET.filter((_, index) => config.test.includes(21 + index));
  expect([heldOut.length, usage.calls]).toEqual([3, server.requests.length]);
  expect(
    server.requests.filter(({ text }) => text.includes('test-') || heldOut.some((each) => text.includes(each.text))),
  ).toEqual([]);
  expect(plan().config.duplicates).toEqual([{ id: 'train-leak', split: 'train', of: 'test-a' }]);
  expect(plan({ holdOut: 3, seed: 9 }).config.test).toEqual(config.test);
  expect(() => plan({ validationSplit: 'test' })).toThrow(/test problems cannot enter/);
});

test('the final report comes after the last reflection, and counts the uses of the test split', async () => {
  const { server, plan, evolve } = await evolving(SET);
  const first = await evolve({ finalReport: true });
  expect(server.requests.findIndex(({ text }) => text.includes('test-'))).toBeGreaterThan(
    server.requests.findLastIndex(isReflection),
  );
  expect(first.result.report.arms.map(({ arm }) => arm)).toEqual(['nothing', 'initial', 'best']);
  expect(first.usage.calls).toBeLessThanOrEqual(plan({ finalReport: true }).calls);
  expect([first.testUses, (await evolve({ finalReport: true, seed: 1 })).testUses]).toEqual([1, 2]);
});

test('a winner is evaluated on its own test problems, and warned of elsewhere', async () => {
  const { workspace, server, models, plan, evolve } = await evolving(SET);
  server.script = (request) => (isReflection(request) ? `<policy>${GOOD_ADVICE}</policy>` : models(request));
  const { id, result, config } = await evolve({ holdOut: 3 });
  const evaluation = (more) =>
    planEvaluation(workspace, evaluationSchema.parse({ dataset: 'set', given: `policy:${result.winner}`, ...more }));
  expect(evaluation({ testOf: id }).runs[0].problems.toSorted()).toEqual(config.test.toSorted());
  expect(evaluation({ split: 'val' }).warnings.join()).toContain('evolved on 12 of these');
  expect(plan({ policy: result.winner, holdOut: 5 }).warnings.join()).toMatch(/evolved on [12] of the test problems/);
});

test('a budget in calls is warned of and kept', async () => {
  const { evolve } = await evolving(SET);
  const { usage, result, config } = await evolve({ iterations: 20, budget: { calls: 150 } });
  expect([result.stoppedBy, config.warnings[0]]).toEqual(['calls', expect.stringContaining('three proposals')]);
  expect(usage.calls).toBeLessThanOrEqual(150);
  expect(await evolve({ budget: { calls: 70 }, finalReport: true })).toMatchObject({
    status: 'failed',
    usage: { calls: 0 },
    testUses: 0,
  });
});

test('a reflection adapts to a server with one image and a short context', async () => {
  const { server, models, evolve } = await evolving();
  server.script = (request) => {
    if (request.images.length > 1) return fail(400, { message: 'At most 1 image(s) may be provided in one prompt.' });
    return request.text.includes('## Failure 3') ? fail(400, { message: 'maximum context length' }) : models(request);
  };
  const { steps } = await evolve({ iterations: 1 });
  expect(steps[1]).toMatchObject({
    policy: expect.any(String),
    reflection: { adjustments: [expect.stringContaining('1 image at most'), expect.stringContaining('shortened')] },
  });
  const sizes = server.requests.filter(isReflection).map(({ body }) => JSON.stringify(body).length);
  expect(sizes).toEqual([...new Set(sizes)].sort((a, b) => b - a));
});

test('a failed call pauses the search, which then ends as an unbroken one does', async () => {
  const { engine, server, models, evolve, ended } = await evolving();
  const unbroken = await evolve({ cache: false });
  server.requests.length = 0;
  server.script = (request) => (request.text === server.requests[29]?.text ? fail(500, 'bad luck') : models(request));
  const paused = await evolve({ cache: false });
  expect(paused).toMatchObject({ status: 'paused', message: expect.stringContaining('bad luck') });
  server.script = models;
  const resumed = await ended(resumeRun(engine, paused.id));
  expect(lineageOf(resumed)).toEqual(lineageOf(unbroken));
  expect(resumed.usage.calls).toBe(unbroken.usage.calls);
});

test('a run scores against the ground truth as review had left it when the run began', async () => {
  const { engine, workspace, server, plan, ended } = await evolving();
  const correct = (text) => {
    for (let problem = 1; problem <= 20; problem++) {
      const content = { ...emptyFormalization(), literals: [{ text, origin: 'text' }] };
      writePart(workspace, { problem, part: 'working', kind: 'edit', label: '', content }, 'a');
      markProblem(workspace, problem, { state: 'fixed', reason: '' }, 'a');
    }
  };
  correct('Find(before)');
  const run = engine.jobs.start(EVOLVE_RUN, plan({ objective: 'jaccard', iterations: 1 }).config);
  correct('Find(after)');
  await ended(run);
  const { text } = server.requests.find(isReflection);
  expect([text.includes('Find(before)'), text.includes('Find(after)')]).toEqual([true, false]);
  const trial = planTrial(workspace, { problem: 1, policies: ['Describe it.'], objective: 'jaccard' });
  expect(await engine.jobs.start(TRIAL_JOB, trial).finished).toMatchObject([{ gold: 'Find(after)' }]);
});

test('a run keeps the questions and keys that it began with', async () => {
  const { engine, workspace, server, plan, ended } = await evolving();
  const reword = (text, answer) => {
    for (let problem = 1; problem <= 20; problem++) editFields(workspace, problem, { text, answer }, 'a');
  };
  server.script = () => 'Nothing.';
  reword('Asked before.', 'A');
  const run = engine.jobs.start(EVOLVE_RUN, plan({ iterations: 1 }).config);
  reword('Asked after.', 'B');
  const [, { failures }] = (await ended(run)).steps;
  expect(new Set(failures.map(({ text, gold }) => `${text} ${gold[0]}`))).toEqual(new Set(['Asked before. A']));
});

test.each(['solver', 'jaccard'])(
  'the %s objective needs no reasoner, and symbolic feedback reaches the reflector',
  async (objective) => {
    const { server, models, evolve } = await evolving();
    server.script = (request) =>
      isReflection(request) ? models(request) : 'Cirle(O)\nEquals(x, 1)\nEquals(x, 2)\nFind(x)';
    const { status, config } = await evolve({ objective, iterations: 1, symbolicFeedback: true });
    expect([status, config.reasoner]).toEqual(['done', undefined]);
    expect(server.requests.filter(({ text }) => text.startsWith('Solve'))).toEqual([]);
    expect(server.requests.find(isReflection).text).toMatch(
      /Did you mean Circle.*In the ground truth, but missing here/s,
    );
  },
);

function lineageOf({ steps }) {
  return steps.map(({ spent: _, ...step }) => step);
}

test('on the real Geometry3K the defaults find the better policy, and ten kills change nothing', {
  timeout: 480_000,
}, async ({ skip }) => {
  skip(!HAS_DATA, NO_DATA);
  const [whole, broken] = [scratchFolder(), scratchFolder()];
  expect(geoform('import', join(DATA, 'geometry3k'), '--name', 'g', '-w', whole).status).toBe(0);
  const models = policySensitiveModels(whole);
  const server = await serverFor(models);
  const inWorkspace = (folder, use) => {
    const workspace = new Workspace(folder);
    try {
      return use(workspace);
    } finally {
      workspace.close();
    }
  };
  inWorkspace(whole, (workspace) => saveProfile(workspace, profileFor(server)));
  cpSync(whole, broken, { recursive: true });
  const EVOLVE = ['evolve', '--dataset', 'g', '--hold-out', '200'];

  const [{ id, result, best, steps, usage }] = (await startGeoform(...EVOLVE, '-w', whole, '--json').finished).lines;
  expect(inWorkspace(whole, (workspace) => requirePolicy(workspace, result.winner).text)).toContain(GOOD_ADVICE);
  expect(steps).toHaveLength(21);
  expect(mean(steps[best].validation) - mean(steps[0].validation)).toBeGreaterThan(0.3);

  const moments = drawSample(
    [...Array(usage.calls).keys()].filter((count) => count % 20 === 10),
    10,
    randomStream(5),
  );
  let running: ReturnType<typeof startGeoform>;
  server.requests.length = 0;
  server.script = (request, count) => {
    if (moments.includes(count)) running.child.kill('SIGKILL');
    return models(request);
  };
  const endings = [];
  while (endings.at(-1) !== 0 && endings.length < 12) {
    running = startGeoform(...(endings.length === 0 ? EVOLVE : ['runs', 'resume', String(id)]), '-w', broken);
    endings.push((await running.finished).status);
  }
  expect(endings).toEqual([...Array(10).fill(null), 0]);
  const [first, second] = [whole, broken].map((folder) =>
    inWorkspace(folder, (workspace) => readEvolution(workspace, id)),
  );
  expect(lineageOf(second)).toEqual(lineageOf(first));
  // Only the four calls in flight at each kill may have been asked twice.
  expect(server.requests.length).toBeLessThanOrEqual(usage.calls + 10 * 4);
});
