import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 20;

/** Shared by all loops, so that several short ones in a row pause as one long one would. */
let pausedAt = 0;

/** A long loop on the engine's own thread. It pauses now and then, so that the engine answers other requests. */
export async function inSlices<Item>(
  items: Iterable<Item>,
  work: (item: Item) => unknown,
  signal?: AbortSignal,
): Promise<void> {
  for (const item of items) {
    signal?.throwIfAborted();
    work(item);
    if (performance.now() - pausedAt < SLICE_MS) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
}

/** Like `Map.groupBy`, by the JSON of what `keyOf` gives. */
export async function groupInSlices<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => unknown,
  signal?: AbortSignal,
): Promise<Map<string, Item[]>> {
  const groups = new Map<string, Item[]>();
  const add = (item: Item): void => {
    const key = JSON.stringify(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  };
  await inSlices(items, add, signal);
  return groups;
}
