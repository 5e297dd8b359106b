import { setImmediate as breathe } from 'node:timers/promises';
import { WORKING } from '../../core/model/formalization.ts';
import { inShortTransactions } from '../formats/short-transactions.ts';
import { chunks } from '../jobs/ordered.ts';
import { selectKeys } from '../workspace/key-lists.ts';
import type { Workspace } from '../workspace/workspace.ts';

const ROWS_AT_ONCE = 5000;

/** Fixes a run's problems, and the revision of each that it reads. */
export function pinRows(workspace: Workspace, run: number, keys: readonly number[], forms: string): void {
  insertRows(workspace, run, JSON.stringify(keys), forms);
  workspace.run('UPDATE jobs SET total = ? WHERE key = ?', keys.length, run);
}

/** Like `pinRows`, but a large run gets only its first rows now, and the others from `pinRest` before its work begins. */
export function planRows(workspace: Workspace, run: number, keys: readonly number[], forms: string): void {
  const [first = [], ...rest] = chunks(keys, ROWS_AT_ONCE);
  insertRows(workspace, run, JSON.stringify(first), forms);
  for (const some of rest)
    workspace.run('INSERT INTO unpinned_rows (run, problems) VALUES (?, ?)', run, JSON.stringify(some));
  workspace.run('UPDATE jobs SET total = ? WHERE key = ?', keys.length, run);
}

export async function pinRest(workspace: Workspace, run: number, forms: string, signal: AbortSignal): Promise<void> {
  const waiting = selectKeys(workspace, 'SELECT key FROM unpinned_rows WHERE run = ? ORDER BY key', run);
  if (waiting.length === 0) return;
  // Whoever started the run hears of it first.
  await breathe();
  const pin = (key: number): void => {
    const sql = 'DELETE FROM unpinned_rows WHERE key = ? AND run = ? RETURNING problems';
    const taken = workspace.get<{ problems: string }>(sql, key, run);
    if (taken) insertRows(workspace, run, taken.problems, forms);
  };
  await inShortTransactions(workspace, waiting, pin, () => signal.throwIfAborted());
}

export function pinnedRevision(workspace: Workspace, run: number, problem: number): number {
  const sql = 'SELECT revision FROM run_rows WHERE run = ? AND problem = ?';
  return workspace.get<{ revision: number }>(sql, run, problem)?.revision ?? 0;
}

function insertRows(workspace: Workspace, run: number, keysAsJson: string, forms: string): void {
  const revision = forms === WORKING ? '(SELECT coalesce(max(key), 0) FROM revisions WHERE problem = wanted.value)' : 0;
  workspace.run(
    `INSERT INTO run_rows (run, problem, revision) SELECT ?, value, ${revision} FROM json_each(?) wanted`,
    run,
    keysAsJson,
  );
}
