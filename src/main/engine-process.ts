import { once } from 'node:events';
import { Engine } from '../engine/engine.ts';
import { setStoredKeys } from '../engine/models/keys.ts';
import { startServer } from '../engine/server/server.ts';

export type EngineReply = { origin: string; token: string } | { error: string };

const { parentPort } = process;
const reply = (message: EngineReply): void => parentPort.postMessage(message);

try {
  // Main sends the keys first and whenever they change, and waits for a reply each time.
  const [first] = await once(parentPort, 'message');
  setStoredKeys(first.data.keys);
  const engine = new Engine(process.argv[2] as string, { interactive: true });
  const server = await startServer(engine);
  const connection = { origin: server.origin, token: server.token };
  parentPort.on('message', async ({ data }) => {
    if (data === 'stop') {
      await server.close();
      await engine.close();
      process.exit(0);
    }
    setStoredKeys(data.keys);
    reply(connection);
  });
  reply(connection);
} catch (error) {
  reply({ error: (error as Error).message });
}
