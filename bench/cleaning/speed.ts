import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../scripts/programs.ts';
import { atMost, type Figure } from '../figure.ts';
import { withRelease } from '../release.ts';
import type { CleaningTime, TimedProblem } from './time.ts';

/** The last release in which cleaning kept no account. */
const RELEASE = '7726705';

async function timeCleaning(checkout: string, file: string): Promise<CleaningTime> {
  const args = [...process.execArgv, join(import.meta.dirname, 'time.ts'), checkout, file];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

/** Both programs run at once, so that they meet the same load. */
export async function speedFigures(problems: TimedProblem[], scratch: string): Promise<Figure[]> {
  const file = join(scratch, 'timed.json');
  writeFileSync(file, JSON.stringify(problems));
  const [now, before] = await withRelease(RELEASE, (checkout) =>
    Promise.all([timeCleaning(ROOT, file), timeCleaning(checkout, file)]),
  );
  const total = ({ reading, proposing }: CleaningTime): number => Number((reading + proposing).toFixed(1));
  const peer = (seconds: number): string => `${RELEASE} ${seconds.toFixed(1)} s`;
  return [
    {
      ...atMost(`Reading and cleaning ${problems.length} problems: processor time`, total(now), total(before), ' s', 1),
      peer: peer(total(before)),
    },
    { measure: '… without reading', ours: `${now.proposing.toFixed(1)} s`, peer: peer(before.proposing) },
  ];
}
