import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UNDO_BATCH_JOB } from '../../../src/engine/curation/change-batches.ts';
import { labelJob, openKeyProposals } from '../../../src/engine/curation/labelling/job.ts';
import { acceptKey } from '../../../src/engine/curation/labelling/keys.ts';
import { estimateLabelling } from '../../../src/engine/curation/labelling/model.ts';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { saveProfile } from '../../../src/engine/models/profiles.ts';
import { readOrigins } from '../../../src/engine/problems/credits.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { readProblem, requireProblemKey } from '../../../src/engine/problems/problems.ts';
import { writePart } from '../../../src/engine/problems/revisions.ts';
import { startGeoform } from '../../support/cli.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';
import { profileFor, serverFor } from '../../support/model-runs.ts';
import { fail } from '../../support/model-server.ts';

const plain = (a, b) => `In triangle ABC, angle A = ${a}° and angle B = ${b}°. Find the measure of angle C.`;
const foreign = (a, b) => `在三角形ABC中，角A是${a}度，角B是${b}度，求角C。`;

/** Reads the two angles of either kind of question. It takes 33 for 88. */
function reader({ text }) {
  const [a, b] = /Question: (.*)/.exec(text.slice(text.lastIndexOf('Now the problem')))[1].match(/\d+/g);
  const angles = [
    `Equals(MeasureOf(Angle(B, A, C)), ${a === '33' ? 88 : a})`,
    `Equals(MeasureOf(Angle(A, B, C)), ${b})`,
  ];
  return JSON.stringify({ literals: ['Triangle(A, B, C)', ...angles, 'Find(MeasureOf(Angle(A, C, B)))'] });
}

async function imported(rows) {
  const [engine, server, folder] = [openEngine(), await serverFor(reader), scratchFolder()];
  const { workspace } = engine;
  const path = join(folder, 'problems.jsonl');
  writeFileSync(path, rows.map((row) => JSON.stringify(row)).join('\n'));
  await engine.jobs.start(IMPORT_JOB, { path, name: 'own' }).finished;
  saveProfile(workspace, profileFor(server));
  const start = (formalizer = 'lab') =>
    engine.jobs.start(labelJob(engine), { dataset: 'own', formalizer, author: 'ann' });
  const keyOf = (id) => requireProblemKey(workspace, 'own', id);
  return { engine, workspace, server, start, keyOf };
}

const KEYED = [
  { id: 'plain', question: plain(50, 60), answer: 70 },
  { id: 'foreign', question: foreign(41, 62), answer: 77 },
];

test('the parsers work alone, and a model then gets only what they left, once, and without its key', async () => {
  const { workspace, server, start, keyOf } = await imported(KEYED);
  const estimate = () => estimateLabelling(workspace, { dataset: 'own' }, 'lab').calls;
  expect(estimate()).toBe(8);
  expect(() => estimateLabelling(workspace, { dataset: 'own', split: 'other' }, 'lab')).toThrow(/other/);
  expect(await start(null).finished).toMatchObject({ verified: 1, left: [{ state: 'invalid', problems: 1 }] });
  expect([server.requests.length, estimate()]).toEqual([0, 4]);

  const report = await start().finished;
  expect(report).toMatchObject({ verified: 1, adopted: 1, left: [{ state: 'unverified', problems: 1 }] });
  expect(report.gaps).toContainEqual({ kind: 'unread-clause', problems: 1 });
  expect(Object.values(readOrigins(workspace, keyOf('foreign'))).map(({ maker }) => maker)).toContain('formalizer');
  expect(server.requests.map(({ text }) => [text.includes('角A是41'), /\b77\b/.test(text)])).toEqual([[true, false]]);

  expect(await start().finished).toMatchObject({ runs: [], adopted: 0, cleaned: 0 });
  expect([server.requests.length, estimate()]).toEqual([1, 0]);
});

test("a person's labels are not replaced whole", async () => {
  const { workspace, start, keyOf } = await imported(KEYED.slice(1));
  const content = {
    ...readPart(workspace, keyOf('foreign'), 'working'),
    literals: [{ text: 'Triangle(A, B, C)', origin: 'text' }],
  };
  writePart(workspace, { problem: keyOf('foreign'), part: 'working', label: 'Type', content }, 'ann');
  expect((await start().finished).adopted).toBe(0);
});

test('a run that the server pauses pauses the labelling, and the next one finishes that run', async () => {
  const { engine, server, start } = await imported(KEYED);
  server.script = () => fail(401, { error: 'Unauthorized' });
  const { id, finished } = start();
  await expect(finished).rejects.toThrow(/Label again/);
  expect(engine.jobs.read(id).status).toBe('paused');
  server.script = reader;
  expect(await start().finished).toMatchObject({ runs: [id + 1], adopted: 1 });
});

test('a problem for which the model writes nothing is named', async () => {
  const { server, start } = await imported(KEYED);
  server.script = () => 'I cannot tell.';
  expect(await start().finished).toMatchObject({ adopted: 0, unanswered: [{ id: 'foreign' }] });
});

test("cleaning's batch is undone first, and then the model's", async () => {
  const { engine, workspace, server, start, keyOf } = await imported(KEYED.slice(1));
  server.script = (seen) => reader(seen).replace('Triangle', 'Triangel');
  expect(await start().finished).toMatchObject({ adopted: 1, cleaned: 1 });
  const undo = () => engine.jobs.start(UNDO_BATCH_JOB, { dataset: 'own', author: 'ann' }).finished;
  expect([await undo(), await undo()]).toMatchObject([{ undone: 1 }, { undone: 1 }]);
  expect(readPart(workspace, keyOf('foreign'), 'working').literals).toEqual([]);
});

test('cancelling it cancels the calls under way', async () => {
  const { engine, server, start } = await imported(KEYED);
  const asked = Promise.withResolvers();
  server.script = () => () => asked.resolve(undefined);
  const { id, finished } = start();
  await asked.promise;
  engine.jobs.stop(id, 'cancelled');
  await expect(finished).rejects.toThrow();
  expect([id, id + 1].map((each) => engine.jobs.read(each).status)).toEqual(['cancelled', 'cancelled']);
});

test('a key is proposed only where two independent readings agree, and only a person sets it', async () => {
  const { engine, workspace, server, start, keyOf } = await imported([
    { id: 'agreed', question: plain(20, 60) },
    { id: 'choice', question: plain(30, 60), choices: ['80', '90'] },
    { id: 'no-choice', question: plain(31, 60), choices: ['70', '99'] },
    { id: 'disputed', question: plain(33, 60) },
    { id: 'model-only', question: foreign(40, 60) },
  ]);
  expect((await start(null).finished).proposedKeys).toEqual([]);
  const { proposedKeys } = await start().finished;
  expect(proposedKeys.map(({ id, value, answer }) => [id, value, answer])).toEqual([
    ['agreed', 100, null],
    ['choice', 90, 'B'],
  ]);
  expect(
    server.requests.filter(({ text }) => text.includes('Find the measure') && text.includes('Draft, from')),
  ).toEqual([]);
  expect(readProblem(workspace, keyOf('agreed')).value).toBeNull();

  const context = { workspace, pool: engine.batchPool };
  await expect(acceptKey(context, keyOf('disputed'), 87, 'ann')).rejects.toThrow(/no longer proposed/);
  await acceptKey(context, keyOf('choice'), 90, 'ann');
  expect(readProblem(workspace, keyOf('choice')).answer).toBe('B');
  expect(openKeyProposals(workspace, { dataset: 'own' }).map(({ id }) => id)).toEqual(['agreed']);

  const cli = (...args) => startGeoform('label', 'own', ...args, '-w', workspace.folder).finished;
  expect((await cli('--accept-keys', 'agreed')).stdout).toBe('Set 1 key.\n');
  expect((await cli('--json')).lines).toMatchObject([{ problems: 5, verified: 2, proposedKeys: [] }]);
});
