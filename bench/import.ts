import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { median } from '../src/core/common/numbers.ts';
import { distance } from '../src/core/geometry/plane.ts';
import { type Keypoint, SOURCE } from '../src/core/problem/formalization.ts';
import { exportDataset } from '../src/engine/datasets/export/export.ts';
import type { ExportFormat } from '../src/engine/datasets/formats/export-formats.ts';
import { importPath } from '../src/engine/datasets/import/import.ts';
import type { JobContext } from '../src/engine/jobs/context.ts';
import { WorkerPool } from '../src/engine/jobs/pool.ts';
import { requireDataset } from '../src/engine/problems/datasets.ts';
import { readFormalization } from '../src/engine/problems/formalizations.ts';
import { problemKeys, readProblem } from '../src/engine/problems/problems.ts';
import { Workspace } from '../src/engine/store/workspace.ts';
import { atMost, type Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { filesIn, inScratch } from './workspace.ts';

const IMPORT_SECONDS = 30;
const NEAR_PIXELS = 5;
const NEAR_SHARE = 0.92;
const SECOND_ANNOTATION = 'imp';

export function benchImport(dataFolder: string): Promise<Figure[]> {
  return inScratch((scratch) => importAll(dataFolder, scratch));
}

async function importAll(dataFolder: string, scratch: string): Promise<Figure[]> {
  const workspace = new Workspace(join(scratch, 'workspace'));
  const pool = new WorkerPool();
  const context: JobContext = { workspace, pool, signal: new AbortController().signal, progress() {} };
  try {
    const figures: Figure[] = [];
    for (const [format, name] of [
      ['geometry3k', 'Geometry3K'],
      ['pgps9k', 'PGPS9K'],
    ] as const) {
      figures.push(...(await roundTrip(name, format, join(dataFolder, format), join(scratch, format), context)));
    }
    // Only now, so that the offsets cannot have been found with it.
    await importPath({ path: join(dataFolder, 'imp-geometry3k'), into: 'Geometry3K', as: SECOND_ANNOTATION }, context);
    return [...figures, ...keypointFigures(workspace)];
  } finally {
    await pool.close();
    workspace.close();
  }
}

async function roundTrip(
  name: string,
  format: ExportFormat,
  path: string,
  out: string,
  context: JobContext,
): Promise<Figure[]> {
  const started = performance.now();
  const { added, reports } = await importPath({ path, name }, context);
  const seconds = (performance.now() - started) / 1000;
  const broken = reports.filter(({ severity }) => severity === 'error').length;
  await exportDataset({ dataset: name, format, out }, context);
  const files = [...new Set([...filesIn(path), ...filesIn(out)])];
  let identical = 0;
  for (const file of files) {
    const [source, exported] = await Promise.all(
      [path, out].map((root) => readFile(join(root, file)).catch(() => null)),
    );
    if (source && exported?.equals(source)) identical++;
  }
  const time = atMost(`${name} import time`, seconds, IMPORT_SECONDS, ' s', 1);
  return [
    {
      measure: `${name} problems imported`,
      ours: `${added} of ${added + broken}`,
      target: { text: 'all', met: broken === 0 },
    },
    { ...time, target: format === 'geometry3k' ? time.target : undefined },
    {
      measure: `${name} untouched export: files identical to the source's`,
      ours: `${identical} of ${files.length}`,
      target: { text: 'all', met: identical === files.length },
    },
  ];
}

function keypointFigures(workspace: Workspace): Figure[] {
  const problems = problemKeys(workspace, requireDataset(workspace, 'Geometry3K')).map((key) => {
    const pointsOf = (name: string): Keypoint[] => readFormalization(workspace, key, name)?.content.points ?? [];
    const { split, flags } = readProblem(workspace, key);
    const isNear = medianGap(pointsOf(SOURCE), pointsOf(SECOND_ANNOTATION)) <= NEAR_PIXELS;
    return { split, isNear, isDoubted: flags.some(({ kind }) => kind === 'doubtful-offset') };
  });
  const nearFigure = (which: string, group: typeof problems, least?: number): Figure =>
    shareOf(
      `Median keypoint within ${NEAR_PIXELS} px of IMP-Geometry3K, ${which}`,
      group,
      ({ isNear }) => isNear,
      least,
    );
  return [
    nearFigure('all problems', problems, NEAR_SHARE),
    ...[...Map.groupBy(problems, ({ split }) => split)].map(([split, group]) => nearFigure(split, group)),
    nearFigure(
      'offsets flagged as doubtful',
      problems.filter(({ isDoubted }) => isDoubted),
    ),
  ];
}

/** From each point to the nearest of the others. A problem without points counts as a miss. */
function medianGap(points: Keypoint[], others: Keypoint[]): number {
  return median(points.map((point) => Math.min(...others.map((other) => distance(point, other))))) ?? Infinity;
}
