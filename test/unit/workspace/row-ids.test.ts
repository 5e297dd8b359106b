import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { readStanding } from '../../../src/engine/problems/parts.ts';
import { readProblem } from '../../../src/engine/problems/problems.ts';
import { editFields, markProblem } from '../../../src/engine/problems/revisions.ts';
import { changesPage } from '../../../src/engine/review/changes/export-changes.ts';
import { MERGE_JOB } from '../../../src/engine/review/changes/import-changes.ts';
import { importReplies } from '../../../src/engine/runs/evaluation/import-replies.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';

const ROWS = ['Find x.,1', 'Find y.,2', 'Find z.,3'];

function file(name: string, text: string): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

async function holding(rows: string[], areNumbered = false) {
  const engine = openEngine(join(scratchFolder(), 'workspace'));
  const path = file('bank.csv', ['question,answer', ...rows].join('\n'));
  await engine.jobs.start(IMPORT_JOB, { path }).finished;
  if (areNumbered) engine.workspace.run("UPDATE problems SET id = split || '-' || position");
  return engine;
}

const send = async (from, to) =>
  to.jobs.start(MERGE_JOB, { path: file('changes.jsonl', changesPage(from.workspace, 'bank').text) }).finished;

test.each([
  ['by their content', false],
  ['by other numbers', true],
])('changes to numbered rows reach a workspace that names them %s, and come back', async (_how, areNumbered) => {
  const [one, two] = [await holding(ROWS, true), await holding(ROWS.toReversed(), areNumbered)];
  const [{ id: ourId }, { id: theirId }] = [readProblem(one.workspace, 1), readProblem(two.workspace, 3)];
  editFields(one.workspace, 1, { text: 'Find x, in cm.' }, 'one');
  markProblem(one.workspace, 1, { state: 'fixed', reason: '' }, 'one');
  expect(await send(one, two)).toMatchObject({ merged: 1, conflicts: 0, skipped: [] });
  expect(readProblem(two.workspace, 3)).toMatchObject({ id: theirId, text: 'Find x, in cm.' });
  expect([1, 3].map((key) => readStanding(two.workspace, key).state)).toEqual(['unchecked', 'fixed']);

  editFields(two.workspace, 3, { text: 'Find x, in mm.' }, 'two');
  expect(await send(two, one)).toMatchObject({ merged: 1, conflicts: 0, skipped: [] });
  expect(readProblem(one.workspace, 1)).toMatchObject({ id: ourId, text: 'Find x, in mm.' });
});

test("another harness's replies find rows without ids by their questions, never by their numbers", async () => {
  const engine = await holding(ROWS);
  const replies = [
    { doc_id: 0, question: 'Find z.', response: 'Answer: 3' },
    { doc_id: 1, response: 'Answer: 2' },
  ];
  const path = file('replies.jsonl', replies.map((each) => JSON.stringify(each)).join('\n'));
  const { id, skipped } = await importReplies(engine, { path, dataset: 'bank', mode: 'completion', rule: 'standard' });
  expect(engine.workspace.all('SELECT problem FROM run_rows WHERE run = ?', id)).toEqual([{ problem: 3 }]);
  expect(skipped).toEqual([expect.stringContaining('replies.jsonl:2')]);
});
