import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { chunks } from '../../core/common/lists.ts';
import { selectKeys } from '../store/key-lists.ts';
import { inShortTransactions } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';

const ROWS_AT_ONCE = 5000;

/** Fixes a run's problems, and the revision of each that it reads. A large run gets only its first rows now, and the others from `pinRest` before its work begins. */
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
  await yieldToEventLoop();
  const pin = (key: number): void => {
    const sql = 'DELETE FROM unpinned_rows WHERE key = ? AND run = ? RETURNING problems';
    const taken = workspace.get<{ problems: string }>(sql, key, run);
    if (taken) insertRows(workspace, run, taken.problems, forms);
  };
  await inShortTransactions(workspace, waiting, pin, () => signal.throwIfAborted());
  // A problem may have been removed while it waited.
  workspace.run('UPDATE jobs SET total = (SELECT count(*) FROM run_rows WHERE run = @run) WHERE key = @run', { run });
}

function insertRows(workspace: Workspace, run: number, keysAsJson: string, forms: string): void {
  workspace.run(
    `INSERT INTO run_rows (run, problem, revision) SELECT @run, p.key, coalesce((
       SELECT number FROM revisions WHERE problem = p.key AND part = @forms AND key <= (SELECT as_of FROM jobs WHERE key = @run)
       ORDER BY key DESC LIMIT 1), 0)
     FROM json_each(@keysAsJson) wanted CROSS JOIN problems p ON p.key = wanted.value`,
    { run, forms, keysAsJson },
  );
}
