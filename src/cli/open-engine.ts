import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeProgress } from '../core/common/wording.ts';
import type { Engine } from '../engine/api/engine.ts';
import type { Job } from '../engine/jobs/records.ts';
import type { JobHandle, JobKind } from '../engine/jobs/runner.ts';
import { defaultWorkspace } from '../engine/store/paths.ts';
import { printable, printNote } from './output.ts';

/** Two signals within this time count as one, since the launcher forwards one that the terminal has already sent. */
const ECHO_MS = 300;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function workspaceFolder({ workspace }: { workspace?: string }): string {
  return resolve(workspace ?? defaultWorkspace());
}

/** The engine loads only here, so that commands on files start fast and need no SQLite. */
export async function withEngine(
  options: { workspace?: string; jobs?: number },
  body: (engine: Engine) => void | Promise<void>,
): Promise<void> {
  const { Engine } = await import('../engine/api/engine.ts');
  const folder = workspaceFolder(options);
  // A workspace that was moved would otherwise look as if it had been emptied.
  if (process.stderr.isTTY && !existsSync(folder)) console.error(`Creating a new workspace in ${folder}.`);
  const engine = new Engine(folder, { threads: options.jobs });
  try {
    await body(engine);
    if (!engine.workspace.get<{ rows: number }>('SELECT total_changes() AS rows')?.rows) return;
    const failure = await (await import('../engine/backups/in-thread.ts')).backUpIfDue(engine.workspace);
    if (failure) console.error(`geoform: ${failure}`);
  } finally {
    await engine.close();
  }
}

export function onStopSignal(stop: () => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
}

/** Starts a job, and follows it to its end. */
export function runJob<Config, Result>(engine: Engine, kind: JobKind<Config, Result>, config: Config): Promise<Result> {
  const handle = engine.jobs.start(kind, config);
  return follow(engine, handle, handle.id);
}

/**
 * Shows progress on a terminal. Ctrl+C pauses, which waits for the calls under way; a second one does not wait.
 * With `only`, the jobs that this one starts get no line of their own.
 */
export async function follow<Result>(
  engine: Engine,
  { finished }: Pick<JobHandle<Result>, 'finished'>,
  only?: number,
): Promise<Result> {
  const show = (job: Job): void => {
    if (only !== undefined && job.id !== only) return;
    const line =
      job.status === 'running' && job.total > 0 ? `${job.kind} ${job.id}: ${describeProgress(job)} ${job.message}` : '';
    process.stderr.write(`\r\x1b[K${printable(line)}`);
  };
  if (process.stderr.isTTY) engine.jobs.on('progress', show);
  // A log should tell why nothing moves, once for each outage.
  const waiting = new Set<number>();
  engine.jobs.on('progress', ({ id, isWaiting, message }) => {
    if (isWaiting && waiting.size === 0) printNote(`${message} The run goes on when it answers.`);
    waiting[isWaiting ? 'add' : 'delete'](id);
  });
  let firstAt: number | undefined;
  onStopSignal(() => {
    firstAt ??= performance.now();
    const isSecond = performance.now() - firstAt > ECHO_MS;
    if (!isSecond && process.stderr.isTTY) console.error('\nPausing. Press Ctrl+C again to drop the calls under way.');
    void engine.jobs.stopAll(isSecond ? 'cancelled' : 'paused');
  });
  return finished;
}
