import {
  blankVerdict,
  DEFAULT_TIMEOUT_MS,
  type SolverInput,
  type SolverOptions,
  type Verdict,
} from '../../core/solver/verdict.ts';
import { TaskTimeout, type WorkerPool } from './pool.ts';

/** The solver watches its own clock. This is for a worker that does not, and covers the worker's start. */
const GRACE_MS = 10_000;

/** A worker that is stuck or out of memory gives the status `timeout`, like any other cap. */
export async function solveInPool(
  pool: WorkerPool,
  input: SolverInput,
  options: SolverOptions = {},
  signal?: AbortSignal,
): Promise<Verdict> {
  const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const started = performance.now();
  try {
    return await pool.run(
      'solve',
      { input, options: { ...options, timeoutMs } },
      { signal, timeoutMs: timeoutMs + GRACE_MS },
    );
  } catch (error) {
    const isOutOfMemory = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
    if (!isOutOfMemory && !(error instanceof TaskTimeout)) throw error;
    return {
      ...blankVerdict(),
      status: 'timeout',
      message: `The solver reached its ${isOutOfMemory ? 'memory' : 'time'} cap.`,
      ms: performance.now() - started,
    };
  }
}
