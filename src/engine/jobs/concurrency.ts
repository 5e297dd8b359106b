import pMap, { pMapIterable } from 'p-map';
import type PQueue from 'p-queue';

/** Works on up to `width` items at once and yields their results in the items' order. */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const { start, stop } = stoppable(work);
  try {
    yield* pMapIterable(items, start, { concurrency: width }) as AsyncIterable<Result>;
  } finally {
    await stop();
  }
}

/** Works on up to `width` items at once, so that a slow one holds no other up. */
export function inParallel<Item, Result>(
  items: readonly Item[],
  width: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const { start, stop } = stoppable(work);
  return pMap(items, start, { concurrency: width }).finally(stop);
}

/** A job that fails must not return while its work still writes, so `stop` waits for what has begun. */
function stoppable<Item, Result>(
  work: (item: Item) => Promise<Result>,
): { start(item: Item): Promise<Result>; stop(): Promise<unknown> } {
  const underWay = new Set<Promise<Result>>();
  let isStopped = false;
  return {
    start(item) {
      const result = isStopped ? Promise.reject(new Error('The work was stopped.')) : work(item);
      underWay.add(result);
      return result.finally(() => underWay.delete(result));
    },
    stop() {
      isStopped = true;
      return Promise.allSettled(underWay);
    },
  };
}

/** Waits for a place in the queue. The signal ends only the waiting: work that has begun keeps its place until it ends. */
export async function inTurn<Result>(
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
