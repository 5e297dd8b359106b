// A process of its own. Takes a checkout, the data folder and a set, and prints how its solver does, as a Timing.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { solve as Solve } from '../../src/core/solver/solve.ts';
import { jgexInputs, pgps9kCases } from './cases.ts';

export type TimedSet = 'pgps9k' | 'jgex';

export interface Timing {
  /** Processor time of all threads, so with the compiler's and the garbage collector's. */
  seconds: number;
  /** The same for a second pass, in which the code is compiled already. */
  warmSeconds: number;
  /** Of each problem in the first pass, by the clock. */
  ms: number[];
  /** The problems that were solved without any assumption. */
  proved: number;
  peakMegabytes: number;
}

const [checkout, dataFolder, set] = process.argv.slice(2) as [string, string, TimedSet];
const { solve }: { solve: typeof Solve } = await import(pathToFileURL(join(checkout, 'src/core/solver/solve.ts')).href);
const inputs = set === 'jgex' ? jgexInputs(dataFolder) : pgps9kCases(dataFolder, 'gpt4o').map(({ input }) => input);

function pass(): Omit<Timing, 'warmSeconds'> {
  const start = process.cpuUsage();
  // Sampled, since the system's own high-water mark carries over from the parent process.
  const outcomes = inputs.map((input) => {
    const { ms, status, assumptions } = solve(input);
    return { ms, isProved: status === 'solved' && assumptions.length === 0, bytes: process.memoryUsage.rss() };
  });
  const { user, system } = process.cpuUsage(start);
  return {
    seconds: (user + system) / 1e6,
    ms: outcomes.map(({ ms }) => ms),
    proved: outcomes.filter(({ isProved }) => isProved).length,
    peakMegabytes: Math.max(...outcomes.map(({ bytes }) => bytes)) / 2 ** 20,
  };
}

process.stdout.write(JSON.stringify({ ...pass(), warmSeconds: pass().seconds } satisfies Timing));
