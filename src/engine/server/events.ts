import type { Job } from '../jobs/records.ts';
import type { WorkspaceHost, WorkspaceStatus } from './workspace-host.ts';

const POLL_MS = 1000;

export type EngineEvent =
  | { type: 'connected' }
  | { type: 'job'; job: Omit<Job, 'result' | 'config' | 'code'> }
  /** Another process wrote to the workspace, or it was opened again. */
  | { type: 'changed' }
  | { type: 'status'; status: WorkspaceStatus };

/** One JSON event a line, for as long as the reader stays. */
export function eventStream(host: WorkspaceHost): ReadableStream<Uint8Array> {
  let stop = (): void => {};
  return new ReadableStream({
    start(controller) {
      const send = (event: EngineEvent): void => controller.enqueue(Buffer.from(`${JSON.stringify(event)}\n`));
      const onProgress = ({ result: _result, config: _config, ...job }: Job): void => send({ type: 'job', job });
      let version = dataVersion(host);
      let sentStatus = '';
      const look = (): void => {
        const { status } = host;
        if (JSON.stringify(status) !== sentStatus) send({ type: 'status', status });
        sentStatus = JSON.stringify(status);
        const before = version;
        version = dataVersion(host);
        if (version !== before) send({ type: 'changed' });
      };
      const onOpened = (): void => {
        version = undefined;
        look();
      };
      const poll = setInterval(look, POLL_MS).unref();
      host.on('progress', onProgress).on('opened', onOpened);
      stop = () => {
        clearInterval(poll);
        host.off('progress', onProgress).off('opened', onOpened);
      };
      send({ type: 'connected' });
      look();
    },
    cancel: () => stop(),
  });
}

/** Null while the workspace cannot be read. */
function dataVersion(host: WorkspaceHost): unknown {
  try {
    return host.engine.workspace.db.pragma('data_version', { simple: true });
  } catch {
    return null;
  }
}
