import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { measureCommand } from './command.ts';
import { atMost, type Figure } from './figure.ts';
import { REPLY_MS, type Served } from './slow-server.ts';
import { DATASET, withGeometry3k } from './workspace.ts';

const IN_FLIGHT = 128;
/** Full waves, so that the possible time is exact. */
const REQUESTS = 18 * IN_FLIGHT;
const LEAST_SHARE = 0.98;
const MOST_MB = 500;

/** `geoform evaluate` on Geometry3K's own images, none of them prepared beforehand. */
export function benchModels(dataFolder: string): Promise<Figure[]> {
  return withGeometry3k(dataFolder, async (workspace) => {
    const server = fork(join(import.meta.dirname, 'slow-server.ts'));
    const geoform = (line: string): ReturnType<typeof measureCommand> => measureCommand(workspace, line.split(' '));
    try {
      const [port] = await once(server, 'message');
      await geoform(`endpoints add slow --url http://127.0.0.1:${port} --model slow --concurrency ${IN_FLIGHT}`);
      const { peakMb } = await geoform(`evaluate --dataset ${DATASET} --sample ${REQUESTS} --given source`);
      server.send('report');
      const [{ endings, mostInFlight, bytes }] = (await once(server, 'message')) as [Served];
      const possible = (1000 * IN_FLIGHT) / REPLY_MS;
      const rate = (1000 * endings.length) / Math.max(...endings);
      return [
        {
          measure: `Replies a second, first request to last reply (${endings.length} requests of ${Math.round(bytes / endings.length / 1024)} KB, ${mostInFlight} in flight)`,
          ours: `${rate.toFixed(1)}, ${((100 * rate) / possible).toFixed(1)}% of ${possible}`,
          target: { text: `${100 * LEAST_SHARE}%`, met: rate >= LEAST_SHARE * possible },
        },
        atMost("The engine's peak memory", peakMb, MOST_MB, ' MB'),
      ];
    } finally {
      server.disconnect();
    }
  });
}
