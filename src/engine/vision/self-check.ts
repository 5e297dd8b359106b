import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { count } from '../../core/common/numbers.ts';
import type { WorkerPool } from '../jobs/pool.ts';
import { codeVersion } from '../store/code-versions.ts';
import { packagePath } from '../store/paths.ts';
import { readImage, unlessRefused } from './readings.ts';

/** Reads a diagram of the built-in sample, and says what it found. Throws if the parser does not work. */
export async function checkDiagramParser(pool: WorkerPool): Promise<string> {
  const sample = packagePath('resources', 'sample', 'images');
  const [first = ''] = (await readdir(sample)).sort();
  const { points } = unlessRefused(await readImage(pool, await readFile(join(sample, first))));
  return `Weights ${codeVersion('reading')} found ${count(points.length, 'keypoint')} in a sample diagram.`;
}
