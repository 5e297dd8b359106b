// A process of its own. Takes a checkout and a file of problems, and prints the processor time that it takes to clean them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { AuditCase } from '../../src/core/audit/case.ts';
import type * as Cleaning from '../../src/engine/curation/cleaning-task.ts';
import type * as Vision from '../../src/engine/vision/task.ts';

export interface TimedProblem extends AuditCase {
  imagePath: string;
}

/** In seconds of processor time, of all threads. */
export interface CleaningTime {
  reading: number;
  proposing: number;
}

const [checkout, file] = process.argv.slice(2) as [string, string];
const load = (path: string): Promise<unknown> => import(pathToFileURL(join(checkout, 'src/engine', path)).href);
const { readDiagram } = (await load('vision/task.ts')) as typeof Vision;
const { proposeTask } = (await load('curation/cleaning-task.ts')) as typeof Cleaning;
const problems: TimedProblem[] = JSON.parse(readFileSync(file, 'utf8'));

async function secondsFor(work: (problem: TimedProblem) => unknown): Promise<number> {
  const start = process.cpuUsage();
  for (const problem of problems) await work(problem);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

const reading = await secondsFor(async (problem) => {
  problem.reading = await readDiagram({ bytes: readFileSync(problem.imagePath) });
});
process.stdout.write(JSON.stringify({ reading, proposing: await secondsFor(proposeTask) } satisfies CleaningTime));
