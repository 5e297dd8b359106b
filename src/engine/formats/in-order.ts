import { setImmediate } from 'node:timers/promises';
import type { JobContext } from '../jobs/context.ts';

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
  const running: Promise<Result>[] = [];
  let started = 0;
  let yieldedAt = performance.now();
  try {
    for (let done = 0; done < items.length; done++) {
      signal.throwIfAborted();
      progress(done, items.length, message);
      while (started < items.length && running.length < pool.size * 4) {
        const result = work(items[started++] as Item);
        // A failure is thrown when its turn comes, and must not count as unhandled until then.
        result.catch(() => {});
        running.push(result);
      }
      yield await (running.shift() as Promise<Result>);
      if (performance.now() - yieldedAt < SLICE_MS) continue;
      await setImmediate();
      yieldedAt = performance.now();
    }
    progress(items.length, items.length, message);
    signal.throwIfAborted();
  } finally {
    await Promise.allSettled(running);
  }
}
