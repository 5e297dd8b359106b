import { join } from 'node:path';
import { distance } from '../../src/core/geometry/plane.ts';
import { WORKING } from '../../src/core/problem/formalization.ts';
import { Engine } from '../../src/engine/api/engine.ts';
import { FILL_JOB } from '../../src/engine/curation/detect.ts';
import { IMPORT_JOB } from '../../src/engine/datasets/jobs.ts';
import { requireDataset } from '../../src/engine/problems/datasets.ts';
import { readFormalization } from '../../src/engine/problems/formalizations.ts';
import { problemKeys, readProblem } from '../../src/engine/problems/problems.ts';
import type { Figure } from '../figure.ts';
import { shareOf } from '../share.ts';
import { readJson } from '../solver/cases.ts';
import { inScratch } from '../workspace.ts';
import { NEAR_PIXELS } from './score.ts';

const NAME = 'pgps9k';

/** These diagrams come from PGDP5K, mostly its train split, so this measures the naming and not the detector. */
export function pgps9kFigures(data: string): Promise<Figure[]> {
  return inScratch((folder) => measureIn(folder, data));
}

async function measureIn(folder: string, data: string): Promise<Figure[]> {
  const annotated = readJson<Record<string, { point_positions: Record<string, [number, number]> }>>(
    data,
    'autogps',
    'pgps9k_gpt4o_alignment.json',
  );
  const engine = new Engine(folder);
  try {
    const { workspace, jobs } = engine;
    await jobs.start(IMPORT_JOB, { path: join(data, NAME), name: NAME }).finished;
    await jobs.start(FILL_JOB, { dataset: NAME, author: 'bench' }).finished;
    const points = problemKeys(workspace, requireDataset(workspace, NAME)).flatMap((key) => {
      const { id, image } = readProblem(workspace, key);
      const ours = readFormalization(workspace, key, WORKING)?.content.points ?? [];
      return Object.entries((image && annotated[id.replace('prob_', '')]?.point_positions) ?? {}).map(
        ([name, [x, y]]) => ours.some((point) => point.name === name && distance(point, { x, y }) <= NEAR_PIXELS),
      );
    });
    return [shareOf("PGPS9K's named points placed within 5 px of the annotation", points, (isPlaced) => isPlaced)];
  } finally {
    await engine.close();
  }
}
