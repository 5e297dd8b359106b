import type { Job } from '../jobs/records.ts';
import type { Keeper, WorkspaceStatus } from '../upkeep/keeper.ts';

const POLL_MS = 1000;

export type EngineEvent =
  | { type: 'connected' }
  | { type: 'job'; job: Omit<Job, 'result' | 'config'> }
  /** Another process wrote to the workspace, or it was opened again. */
  | { type: 'changed' }
  | { type: 'status'; status: WorkspaceStatus };

/** One JSON event a line, for as long as the reader stays. */
export function eventStream(keeper: Keeper): ReadableStream<Uint8Array> {
  let stop = (): void => {};
  return new ReadableStream({
    start(controller) {
      const send = (event: EngineEvent): void => controller.enqueue(Buffer.from(`${JSON.stringify(event)}\n`));
      const onProgress = ({ result: _result, config: _config, ...job }: Job): void => send({ type: 'job', job });
      let version = dataVersion(keeper);
      let sentStatus = '';
      const look = (): void => {
        const { status } = keeper;
        if (JSON.stringify(status) !== sentStatus) send({ type: 'status', status });
        sentStatus = JSON.stringify(status);
        const before = version;
        version = dataVersion(keeper);
        if (version !== before) send({ type: 'changed' });
      };
      const onOpened = (): void => {
        version = undefined;
        look();
      };
      const poll = setInterval(look, POLL_MS).unref();
      keeper.on('progress', onProgress).on('opened', onOpened);
      stop = () => {
        clearInterval(poll);
        keeper.off('progress', onProgress).off('opened', onOpened);
      };
      send({ type: 'connected' });
      look();
    },
    cancel: () => stop(),
  });
}

/** Null while the workspace cannot be read. */
function dataVersion(keeper: Keeper): unknown {
  try {
    return keeper.engine.workspace.db.pragma('data_version', { simple: true });
  } catch {
    return null;
  }
}
