import type { BadItem } from '../../core/common/bad-item.ts';
import { messageOf } from '../../core/common/errors.ts';
import { mapAll } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import { WorkspaceError } from '../store/trouble.ts';
import type { Workspace } from '../store/workspace.ts';
import { placesOf } from './problems.ts';

/** Names a problem without reading its content, which may be what is broken. */
export function badItem(workspace: Workspace, key: number, message: string): BadItem {
  const { id, split } = placesOf(workspace, [key])[0] ?? { id: `#${key}`, split: 'removed' };
  return { id, split, message };
}

/** In the order of import, whatever the order in which the work ended. */
export function badItems(workspace: Workspace, messages: ReadonlyMap<number, string>): BadItem[] {
  return [...messages].sort(([a], [b]) => a - b).map(([key, message]) => badItem(workspace, key, message));
}

/**
 * Work on many problems. An exception, a time-out, a crashed worker or a lost image costs only its own problem, which
 * is then in `failed`. A request to stop, and trouble with the whole workspace, still end the batch.
 */
export class Batch {
  readonly #context: WorkContext;
  readonly #causes = new Map<number, string>();

  constructor(context: WorkContext) {
    this.#context = context;
  }

  /** Each with its first cause. */
  get failed(): BadItem[] {
    return badItems(this.#context.workspace, this.#causes);
  }

  causeOf(key: number): string | undefined {
    return this.#causes.get(key);
  }

  /** Puts an error down to one problem, or throws if it is not that problem's fault. */
  fail(key: number, error: unknown): undefined {
    this.#throwIfGeneral(error);
    if (!this.#causes.has(key)) this.#causes.set(key, messageOf(error));
  }

  /** Undefined if the work failed. */
  async attempt<Result>(key: number, work: () => Result | Promise<Result>): Promise<Result | undefined> {
    this.#context.signal?.throwIfAborted();
    try {
      return await work();
    } catch (error) {
      return this.fail(key, error);
    }
  }

  /** For work inside a transaction, which cannot wait. */
  attemptNow<Result>(key: number, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      return this.fail(key, error);
    }
  }

  /** For work that is quicker on many problems at once. If it fails, each is tried alone, to find the bad ones. */
  async attemptTogether<Result>(keys: number[], work: (keys: number[]) => Promise<Result[]>): Promise<Result[]> {
    try {
      return await work(keys);
    } catch (error) {
      this.#throwIfGeneral(error);
    }
    const results: Result[] = [];
    for (const key of keys) results.push(...((await this.attempt(key, () => work([key]))) ?? []));
    return results;
  }

  /** Keeps the workers busy and reports progress. A problem that failed in an earlier step is left out. */
  async forEach(keys: readonly number[], step: string, work: (key: number) => Promise<unknown>): Promise<void> {
    const { pool, progress } = this.#context;
    let done = 0;
    await mapAll(keys, 2 * pool.size, async (key) => {
      if (!this.#causes.has(key)) await this.attempt(key, () => work(key));
      progress?.(++done, keys.length, step);
    });
  }

  #throwIfGeneral(error: unknown): void {
    this.#context.signal?.throwIfAborted();
    if (error instanceof WorkspaceError) throw error;
  }
}
