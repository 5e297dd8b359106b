import { setTimeout } from 'node:timers/promises';
import { chunks } from '../../core/common/lists.ts';
import { selectKeys } from './key-lists.ts';
import type { Workspace } from './workspace.ts';

const SLICE_MS = 50;
const ROWS_A_DELETE = 200;
/** Another process polls for the write lock, and would never find it free without a pause. */
export const PAUSE_MS = 8;

/**
 * Writes each item, holding the write lock and this thread only for moments. `begin` opens every transaction,
 * and `committed` follows it.
 */
export async function inShortTransactions<Item>(
  workspace: Workspace,
  items: Iterable<Item>,
  write: (item: Item) => void,
  begin?: () => void,
  committed?: () => void,
): Promise<void> {
  const waiting = items[Symbol.iterator]();
  let next = waiting.next();
  while (!next.done) {
    workspace.transaction(() => {
      begin?.();
      const deadline = performance.now() + SLICE_MS;
      do {
        write(next.value);
        next = waiting.next();
      } while (!next.done && performance.now() < deadline);
    });
    committed?.();
    if (!next.done) await setTimeout(PAUSE_MS);
  }
}

/** Deletes the rows that have this value in a column, where there may be too many for one transaction. */
export function deleteInBatches(workspace: Workspace, table: string, column: string, value: number): Promise<void> {
  const rows = selectKeys(workspace, `SELECT rowid FROM ${table} WHERE ${column} = ?`, value);
  const sql = `DELETE FROM ${table} WHERE rowid IN (SELECT value FROM json_each(?)) AND ${column} = ?`;
  return inShortTransactions(workspace, chunks(rows, ROWS_A_DELETE), (some) =>
    workspace.run(sql, JSON.stringify(some), value),
  );
}

/**
 * A transaction that does not wait for the disk, for what a run can make again. It survives the end of the process.
 * A power cut may take it back, whole, unless an ordinary transaction has followed.
 */
export function withoutWaiting<Result>(workspace: Workspace, body: () => Result): Result {
  if (workspace.db.inTransaction) return body();
  workspace.db.pragma('synchronous = NORMAL');
  try {
    return workspace.transaction(body);
  } finally {
    workspace.db.pragma('synchronous = FULL');
  }
}
