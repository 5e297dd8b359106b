import { join } from 'node:path';
import type { Problem } from '../src/core/problem/problem.ts';
import { geoqaReader } from '../src/engine/datasets/formats/geoqa/read.ts';
import { openSource } from '../src/engine/datasets/source/open.ts';
import { WorkerPool } from '../src/engine/jobs/pool.ts';

/** The first 100 were used for development, and the second 100 only to confirm. */
export async function geoqaCases(data: string): Promise<(Problem & { image: string })[]> {
  const source = await openSource(join(data, 'geoqa'));
  const { entries } = await geoqaReader.read(source, await geoqaReader.find(source), {
    log: { reports: [], notes: [] },
    pool: new WorkerPool({ threads: 1 }),
  });
  const loaded = await Promise.all(entries.map(({ load }) => load()));
  return loaded.map(({ problem, image }) => ({ ...problem, image: join(source.root, image ?? '') }));
}
