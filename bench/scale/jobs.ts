import { join } from 'node:path';
import { count } from '../../src/core/common/numbers.ts';
import { type Cost, measureCommand } from '../command.ts';
import { atMost, type Figure } from '../figure.ts';
import { DATASET, writeProblems } from './problems.ts';

const JOBS = ['Import', 'Audit', 'Export'] as const;
const MOST_MB = 1000;
/** "About linearly": a problem may take this many times as long in the larger data set. */
const MOST_SLOWDOWN = 1.5;

export interface JobCosts extends Record<(typeof JOBS)[number], Cost> {
  size: number;
  workspace: string;
}

/** Imports, audits and exports this many problems on the command line, in a new workspace. */
export async function measureJobs(folder: string, size: number): Promise<JobCosts> {
  const [source, workspace, out] = [join(folder, 'source'), join(folder, 'workspace'), join(folder, 'out')];
  writeProblems(source, size);
  return {
    size,
    workspace,
    Import: await measureCommand(workspace, ['import', source, '--name', DATASET]),
    Audit: await measureCommand(workspace, ['audit', DATASET, '--summary']),
    Export: await measureCommand(workspace, ['export', DATASET, '--format', 'jsonl', '--out', out]),
  };
}

export function growthFigures(small: JobCosts, large: JobCosts): Figure[] {
  const most = (MOST_SLOWDOWN * large.size) / small.size;
  return JOBS.flatMap((job) => [
    ...[small, large].map(({ size, [job]: { seconds, peakMb } }) => ({
      measure: `${job} of ${count(size, 'problem')}: time and peak memory`,
      ours: `${seconds.toFixed(1)} s, ${peakMb.toFixed(0)} MB`,
      target: { text: `< ${MOST_MB} MB`, met: peakMb < MOST_MB },
    })),
    atMost(`${job}: growth of the time`, large[job].seconds / small[job].seconds, most, '×'),
  ]);
}
