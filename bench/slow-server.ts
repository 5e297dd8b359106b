// A model server that takes a second for each reply. It is a process of its own, so that it is not timed with the engine.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export const REPLY_MS = 1000;
const CHUNKS = 10;

export interface Served {
  /** When each reply ended, in milliseconds from the first request. */
  endings: number[];
  mostInFlight: number;
  bytes: number;
}

if (process.send) {
  const served: Served = { endings: [], mostInFlight: 0, bytes: 0 };
  let inFlight = 0;
  let firstAt: number | undefined;
  const event = (content: string, finish: string | null): string =>
    `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: finish }] })}\n\n`;

  const server = createServer(async (request, response) => {
    if (request.method === 'GET') return void response.end(JSON.stringify({ data: [{ id: 'slow' }] }));
    const arrivedAt = performance.now();
    firstAt ??= arrivedAt;
    served.mostInFlight = Math.max(served.mostInFlight, ++inFlight);
    for await (const chunk of request) served.bytes += chunk.length;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (let chunk = 1; chunk <= CHUNKS; chunk++) {
      await new Promise((resolve) =>
        setTimeout(resolve, Math.max(0, arrivedAt + (REPLY_MS * chunk) / CHUNKS - performance.now())),
      );
      if (chunk < CHUNKS) response.write(event('One more step of the reasoning, about as long as a sentence. ', null));
    }
    response.end(`${event('<answer>A</answer>', 'stop')}data: [DONE]\n\n`);
    inFlight--;
    served.endings.push(performance.now() - firstAt);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.send((server.address() as AddressInfo).port);
  process.on('message', () => process.send?.(served)).on('disconnect', () => process.exit(0));
}
