import type { StoreApi } from 'zustand';

/** The work runs after this long at the latest, since a hidden window paints no frames. */
const LONGEST_WAIT_MS = 100;

/** For work that would compete with the next frame for the processor. */
export function afterPaint(work: () => void): void {
  const run = (): void => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    setTimeout(work);
  };
  const frame = requestAnimationFrame(run);
  const timer = setTimeout(run, LONGEST_WAIT_MS);
}

/** With a query's signal, the query ends here if a newer one has replaced it meanwhile. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal?.throwIfAborted();
}

/** Gives the store's state as soon as it passes the test, which may be now. */
export function until<State>(store: StoreApi<State>, test: (state: State) => boolean): Promise<State> {
  return new Promise((resolve) => {
    const check = (state: State): void => {
      if (!test(state)) return;
      stop();
      resolve(state);
    };
    const stop = store.subscribe(check);
    check(store.getState());
  });
}
