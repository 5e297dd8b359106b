import type { Engine } from '../engine/engine.ts';
import type { Job } from '../engine/jobs/records.ts';
import type { JobHandle } from '../engine/jobs/runner.ts';
import { defaultWorkspace } from '../engine/workspace/location.ts';
import type { WorkspaceOptions } from './options.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The engine loads only here, so that commands on files start fast and need no SQLite. */
export async function withEngine(
  options: WorkspaceOptions & { jobs?: number; interactive?: boolean },
  body: (engine: Engine) => void | Promise<void>,
): Promise<void> {
  const { Engine } = await import('../engine/engine.ts');
  const engine = new Engine(options.workspace ?? defaultWorkspace(), {
    threads: options.jobs,
    interactive: options.interactive,
  });
  try {
    await body(engine);
  } finally {
    await engine.close();
  }
}

export function onStopSignal(stop: () => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
}

/** Shows progress on a terminal, and lets Ctrl+C cancel the job with its work kept. */
export async function follow<Result>(engine: Engine, job: JobHandle<Result>): Promise<Result> {
  const show = ({ status, done, total, message }: Job): void => {
    process.stderr.write(`\r\x1b[K${status === 'running' && total > 0 ? `${done} of ${total} ${message}` : ''}`);
  };
  if (process.stderr.isTTY) engine.jobs.on('progress', show);
  onStopSignal(() => void engine.jobs.stopAll('cancelled'));
  return job.finished;
}
