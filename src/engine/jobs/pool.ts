import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { Piscina } from 'piscina';
import { workerFile } from '../store/paths.ts';
import { enqueue } from './concurrency.ts';

const HEAP_LIMIT_MB = 224;
const YOUNG_HEAP_MB = 48;

/** For a worker that is stuck on one item. The solver keeps to its own limit, well within this. */
export const TASK_TIMEOUT_MS = 60_000;

/** What a worker can do, by name. `server/worker.ts` fills this in. */
// biome-ignore lint/suspicious/noEmptyInterface: it is merged with the declaration there
export interface Tasks {}

export type TaskName = keyof Tasks;

export interface PoolOptions {
  threads?: number;
  /** Yields the processor to the window and to the verdict that a person is waiting for. */
  background?: boolean;
}

export class TaskTimeout extends Error {}

/** Worker threads. One that is stuck or crashes is replaced, and only its own task fails. */
export class WorkerPool {
  readonly size: number;
  readonly #background: boolean;
  readonly #queue: PQueue;
  #threads: Piscina | undefined;

  constructor({ threads = Math.min(availableParallelism(), 8), background = false }: PoolOptions = {}) {
    this.size = threads;
    this.#queue = new PQueue({ concurrency: threads });
    this.#background = background;
  }

  /** `timeoutMs` counts from when a worker takes the task, so a long queue cannot time it out. */
  run<Name extends TaskName>(
    task: Name,
    input: Parameters<Tasks[Name]>[0],
    { signal, timeoutMs }: { signal?: AbortSignal; timeoutMs?: number } = {},
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    // A task that has begun is left to finish: ending a thread inside native code can take the process down.
    return enqueue(this.#queue, signal, async () => {
      const deadline = new AbortController();
      const timer = timeoutMs === undefined ? undefined : setTimeout(() => deadline.abort(), timeoutMs);
      try {
        return await this.#start().run({ task, input }, { signal: deadline.signal });
      } catch (error) {
        throw deadline.signal.aborted ? new TaskTimeout(`It timed out after ${(timeoutMs ?? 0) / 1000} s.`) : error;
      } finally {
        clearTimeout(timer);
      }
    });
  }

  async close(): Promise<void> {
    await this.#threads?.close({ force: true });
    this.#threads = undefined;
  }

  #start(): Piscina {
    this.#threads ??= new Piscina({
      filename: workerFile('server/worker'),
      minThreads: 1,
      maxThreads: this.size,
      idleTimeout: 60_000,
      atomics: 'disabled',
      resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
      workerData: { background: this.#background },
    }).on('error', (error) => console.error('An idle worker failed:', error));
    return this.#threads;
  }
}
