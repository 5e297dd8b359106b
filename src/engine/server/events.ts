import type { Engine } from '../engine.ts';
import type { Job } from '../jobs/records.ts';

const POLL_MS = 1000;

export type EngineEvent =
  | { type: 'connected' }
  | { type: 'job'; job: Omit<Job, 'result' | 'config'> }
  /** Another process wrote to the workspace. */
  | { type: 'changed' };

/** One JSON event a line, for as long as the reader stays. */
export function eventStream({ jobs, workspace }: Engine): ReadableStream<Uint8Array> {
  let stop = (): void => {};
  return new ReadableStream({
    start(controller) {
      const send = (event: EngineEvent): void => controller.enqueue(Buffer.from(`${JSON.stringify(event)}\n`));
      const onProgress = ({ result: _result, config: _config, ...job }: Job): void => send({ type: 'job', job });
      const readVersion = (): unknown => workspace.db.open && workspace.db.pragma('data_version', { simple: true });
      let version = readVersion();
      const poll = setInterval(() => {
        const before = version;
        version = readVersion();
        if (version !== before) send({ type: 'changed' });
      }, POLL_MS).unref();
      jobs.setMaxListeners(0).on('progress', onProgress);
      stop = () => {
        clearInterval(poll);
        jobs.off('progress', onProgress);
      };
      send({ type: 'connected' });
    },
    cancel: () => stop(),
  });
}
