import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { pMapIterable } from 'p-map';
import type PQueue from 'p-queue';
import type { JobContext } from './context.ts';

const SLICE_MS = 8;
const ITEMS_A_WORKER = 4;

/**
 * The one way to work on many items at once: `width` of them are under way, and the results come in the items' order.
 * At most `lead` items are begun and not yet taken, which bounds the memory that waiting results hold.
 */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
  lead = width,
): AsyncGenerator<Result> {
  const underWay = new Set<Promise<Result>>();
  const start = (item: Item): Promise<Result> => {
    const result = work(item);
    underWay.add(result);
    return result.finally(() => underWay.delete(result));
  };
  try {
    yield* pMapIterable(items, start, { concurrency: width, backpressure: lead }) as AsyncIterable<Result>;
  } finally {
    // A job that fails must not return while its work still writes.
    await Promise.allSettled(underWay);
  }
}

/** Collects the results. There is no limit to the lead, so a slow item leaves no worker or server idle. */
export async function mapAll<Item, Result>(
  items: readonly Item[],
  width: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const result of mapInOrder(items, width, work, Infinity)) results.push(result);
  return results;
}

/** Makes the work a step of a job: it reports progress, lets other requests in, and ends when the job is stopped. */
export async function* withProgress<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  { pool, signal, progress }: JobContext,
  message: string,
): AsyncGenerator<Result> {
  let done = 0;
  let yieldedAt = performance.now();
  signal.throwIfAborted();
  progress(done, items.length, message);
  for await (const result of mapInOrder(items, ITEMS_A_WORKER * pool.size, work)) {
    yield result;
    if (performance.now() - yieldedAt >= SLICE_MS) {
      await yieldToEventLoop();
      yieldedAt = performance.now();
    }
    progress(++done, items.length, message);
    signal.throwIfAborted();
  }
}

/** Waits for a place in the queue. The signal ends only the waiting: work that has begun keeps its place until it ends. */
export async function enqueue<Result>(
  queue: PQueue,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const waiting = new AbortController();
  const leave = (): void => waiting.abort(signal?.reason);
  signal?.addEventListener('abort', leave, { once: true });
  const begin = (): Promise<Result> => {
    signal?.removeEventListener('abort', leave);
    return work();
  };
  return queue.add(begin, { signal: waiting.signal });
}
