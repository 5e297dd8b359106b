import { spawnSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { listDatasets } from '../../../src/engine/datasets/overview.ts';
import { Workspace } from '../../../src/engine/store/workspace.ts';
import { jsonl } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

const source = (size: number): string =>
  studio.write(`in-${size}`, {
    'a.jsonl': jsonl(...Array.from({ length: size }, (_, id) => ({ id, literals: ['Find(x)'] }))),
  });
const rowCounts = (workspace: Workspace): unknown =>
  ['datasets', 'problems', 'formalizations', 'unfinished_imports'].map(
    (table) => workspace.all(`SELECT 1 FROM ${table}`).length,
  );

const CASES = [
  ['a new data set', { name: 'new' }],
  ['more problems', {}],
  ['new formalizations', { into: 'set', as: 'new' }],
  ['more formalizations', { into: 'set', as: 'model' }],
] as const;

/** Calls `look` in the middle of storing, with a clock so fast that each row has a transaction of its own. */
async function importing(request: object, look: () => void, signal = new AbortController().signal): Promise<unknown> {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  const progress = (done: number, _total: number, message?: string): unknown =>
    message === 'Storing' && done === 5 && look();
  return studio
    .import(source('into' in request ? 6 : 9), request, studio.context({ signal, progress }))
    .finally(() => clock.mockRestore());
}

async function importFirst(request: object): Promise<void> {
  await studio.import(source('into' in request ? 6 : 2));
  await studio.import(source(2), { into: 'set', as: 'model' });
}

test.each(CASES)('%s: a kill while storing shows nothing, and the next import clears up', async (_, request) => {
  await importFirst(request);
  const [before, rowsBefore] = [listDatasets(studio.workspace), rowCounts(studio.workspace)];
  // What another connection sees now is what a kill would leave.
  const other = new Workspace(studio.workspace.folder);
  await importing(request, () => studio.write('killed', { 'workspace.sqlite': other.db.serialize() }));
  other.close();

  const killed = new Workspace(studio.path('killed'));
  expect(rowCounts(killed)).not.toEqual(rowsBefore);
  expect(listDatasets(killed)).toEqual(before);
  expect(killed.all("SELECT 1 FROM formalizations WHERE name = 'model'")).toHaveLength(2);
  killed.run('UPDATE unfinished_imports SET owner_pid = ?', spawnSync(process.execPath, ['-v']).pid);
  await studio.import(source('into' in request ? 6 : 9), request, studio.context({ workspace: killed }));
  expect(listDatasets(killed)).toEqual(listDatasets(studio.workspace));
  expect(rowCounts(killed)).toEqual(rowCounts(studio.workspace));
  killed.close();
});

test.each(CASES)('%s: a cancel while storing leaves no row', async (_, request) => {
  await importFirst(request);
  const before = rowCounts(studio.workspace);
  const stop = new AbortController();
  await expect(importing(request, () => stop.abort(), stop.signal)).rejects.toThrow(/abort/);
  expect(rowCounts(studio.workspace)).toEqual(before);
});
