import { setTimeout } from 'node:timers/promises';
import type { Workspace } from './workspace.ts';

const SLICE_MS = 50;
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
