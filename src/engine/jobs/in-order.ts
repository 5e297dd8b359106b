import { setImmediate } from 'node:timers/promises';
import { mapInOrder } from './concurrency.ts';
import type { JobContext } from './context.ts';

const SLICE_MS = 8;

/**
 * Works on a few items at once, so that reading files overlaps with the pool, and gives the results in order. It
 * reports progress, lets other requests in, and leaves no work running when it stops.
 */
export async function* inOrder<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  { pool, signal, progress }: JobContext,
  message: string,
): AsyncGenerator<Result> {
  let done = 0;
  let yieldedAt = performance.now();
  signal.throwIfAborted();
  progress(done, items.length, message);
  for await (const result of mapInOrder(items, pool.size * 4, work)) {
    yield result;
    if (performance.now() - yieldedAt >= SLICE_MS) {
      await setImmediate();
      yieldedAt = performance.now();
    }
    progress(++done, items.length, message);
    signal.throwIfAborted();
  }
}
