import { Engine } from '../engine/engine.ts';
import { startServer } from '../engine/server/server.ts';

export type EngineReply = { origin: string; token: string } | { error: string };

const reply = (message: EngineReply): void => process.parentPort.postMessage(message);

try {
  const engine = new Engine(process.argv[2] as string, { interactive: true });
  const server = await startServer(engine);
  // The only message that main sends is the request to stop.
  process.parentPort.once('message', async () => {
    await server.close();
    await engine.close();
    process.exit(0);
  });
  reply({ origin: server.origin, token: server.token });
} catch (error) {
  reply({ error: (error as Error).message });
}
