import { once } from 'node:events';
import { setStoredKeys } from '../engine/models/keys.ts';
import { startServer } from '../engine/server/server.ts';
import { WorkspaceHost } from '../engine/server/workspace-host.ts';

/** `opened` is the workspace's folder, unless it cannot be opened. */
export type EngineReply = { origin: string; token: string; opened: string | null } | { error: string };

const { parentPort } = process;
const reply = (message: EngineReply): void => parentPort.postMessage(message);

try {
  // Main sends the keys first and whenever they change, and waits for a reply each time.
  const [first] = await once(parentPort, 'message');
  setStoredKeys(first.data.keys);
  const host = new WorkspaceHost(first.data.folder, { mustExist: first.data.mustExist });
  const server = await startServer(host);
  const report = (): void => {
    const { folder, isOpen } = host.status;
    reply({ origin: server.origin, token: server.token, opened: isOpen ? folder : null });
  };
  host.on('opened', report);
  parentPort.on('message', async ({ data }) => {
    if (data === 'stop') {
      await Promise.all([server.close(), host.close()]);
      process.exit(0);
    }
    setStoredKeys(data.keys);
    report();
  });
  report();
} catch (error) {
  reply({ error: (error as Error).message });
}
