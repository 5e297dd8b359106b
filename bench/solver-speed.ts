import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../scripts/programs.ts';
import { atMost, type Figure, percentile } from './figure.ts';
import { withRelease } from './release.ts';
import type { TimedSet, Timing } from './solver/time.ts';
import { hasYuclid, timeYuclid } from './solver/yuclid.ts';
import { HEAP_LIMITS } from './solver.ts';

/** The last release in which no figure guided the search. */
const RELEASE = '7726705';
const ROUNDS = 5;
const PROVED_BY_YUCLID = 94;

async function timeSolver(checkout: string, dataFolder: string, set: TimedSet): Promise<Timing> {
  const script = join(import.meta.dirname, 'solver', 'time.ts');
  const args = [...process.execArgv, ...HEAP_LIMITS, script, checkout, dataFolder, set];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

/** Two programs are timed several times, in turn, so that both meet the same load. */
async function inTurn<First, Second>(
  first: () => Promise<First>,
  second: () => Promise<Second>,
): Promise<[First[], Second[]]> {
  const results: [First[], Second[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    results[0].push(await first());
    results[1].push(await second());
  }
  return results;
}

const median = <Item>(items: Item[], sizeOf: (item: Item) => number): number => percentile(items.map(sizeOf), 0.5);
const cold = (timings: { seconds: number }[]): number => median(timings, ({ seconds }) => seconds);
const warm = (timings: Timing[]): number => median(timings, ({ warmSeconds }) => warmSeconds);
const inSeconds = (seconds: number): string => `${seconds.toFixed(2)} s`;

export async function benchSolverSpeed(dataFolder: string): Promise<Figure[]> {
  return [...(await onJgex(dataFolder)), ...(await onPgps9k(dataFolder))];
}

async function onJgex(dataFolder: string): Promise<Figure[]> {
  const isInstalled = hasYuclid();
  if (!isInstalled)
    console.log('SKIPPED: the comparison with Yuclid, which is not on the path. `pip install py-yuclid` installs it.');
  const [ours, runs] = await inTurn(
    () => timeSolver(ROOT, dataFolder, 'jgex'),
    async () => (isInstalled ? [await timeYuclid(dataFolder)] : []),
  );
  const [theirs, { proved, ms }] = [runs.flat(), ours[0] as Timing];
  const time = 'JGEX: processor time';
  return [
    {
      measure: `JGEX: proved without an assumption, of ${ms.length}`,
      ours: `${proved}`,
      peer: theirs[0] && `Yuclid ${theirs[0].proved}`,
      target: { text: `≥ ${PROVED_BY_YUCLID}`, met: proved >= PROVED_BY_YUCLID },
    },
    isInstalled
      ? {
          ...atMost(time, cold(ours), Number((3 * cold(theirs)).toFixed(2)), ' s', 2),
          peer: `Yuclid ${inSeconds(cold(theirs))}`,
        }
      : { measure: time, ours: inSeconds(cold(ours)) },
    { measure: '… in a second pass', ours: inSeconds(warm(ours)) },
  ];
}

async function onPgps9k(dataFolder: string): Promise<Figure[]> {
  const [now, before] = await withRelease(RELEASE, (checkout) =>
    inTurn(
      () => timeSolver(ROOT, dataFolder, 'pgps9k'),
      () => timeSolver(checkout, dataFolder, 'pgps9k'),
    ),
  );
  const medianMs = (timings: Timing[]): number => median(timings, ({ ms }) => percentile(ms, 0.5));
  return [
    {
      ...atMost('PGPS9K from GPT-4o: processor time', cold(now), Number((cold(before) / 2).toFixed(2)), ' s', 2),
      peer: `${RELEASE}: ${inSeconds(cold(before))}; AutoGPS 10.3 h`,
    },
    { measure: '… in a second pass', ours: inSeconds(warm(now)), peer: `${RELEASE}: ${inSeconds(warm(before))}` },
    {
      ...atMost('… median time by the clock', medianMs(now), 5, ' ms', 1),
      peer: `${RELEASE}: ${medianMs(before).toFixed(1)} ms; AutoGPS 38 s`,
    },
    atMost(
      "… peak memory, with a worker's heap limits",
      Math.max(...now.map(({ peakMegabytes }) => peakMegabytes)),
      300,
      ' MB',
    ),
  ];
}
