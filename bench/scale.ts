import { join } from 'node:path';
import type { Figure } from './figure.ts';
import { addHistory } from './scale/history.ts';
import { growthFigures, measureJobs } from './scale/jobs.ts';
import { requestFigures } from './scale/requests.ts';
import { windowFigures } from './scale/window.ts';
import { inScratch } from './workspace.ts';

const SIZES = [10_000, 100_000] as const;

/** Ten times PGPS9K, made from the built-in sample. */
export function benchScale(): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    const small = await measureJobs(join(scratch, 'small'), SIZES[0]);
    const large = await measureJobs(join(scratch, 'large'), SIZES[1]);
    await addHistory(large.workspace);
    return [
      ...growthFigures(small, large),
      ...(await windowFigures(large.workspace, join(scratch, 'profile'))),
      ...(await requestFigures(large.workspace)),
    ];
  });
}
