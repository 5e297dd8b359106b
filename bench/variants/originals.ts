import { join } from 'node:path';
import type { Original } from '../../src/core/variants/variant.ts';
import { Engine } from '../../src/engine/api/engine.ts';
import { CLEAN_JOB } from '../../src/engine/curation/cleaning.ts';
import { FILL_JOB } from '../../src/engine/curation/detect.ts';
import { filteredProblems } from '../../src/engine/curation/filtered.ts';
import { readInputs } from '../../src/engine/curation/inputs.ts';
import { IMPORT_JOB } from '../../src/engine/datasets/jobs.ts';
import { inScratch } from '../workspace.ts';

const author = 'bench';

/** The problems of a data set that are verified once it has been drafted and cleaned, with no person's work. */
export function verifiedIn(path: string): Promise<Original[]> {
  return inScratch(async (scratch) => {
    const engine = new Engine(join(scratch, 'workspace'), { threads: 2 });
    const dataset = 'originals';
    try {
      await engine.jobs.start(IMPORT_JOB, { path, name: dataset }).finished;
      await engine.jobs.start(FILL_JOB, { dataset, author }).finished;
      await engine.jobs.start(CLEAN_JOB, { dataset, apply: 'likely', author }).finished;
      const keys = await filteredProblems(engine, { dataset, state: 'verified' });
      return keys.map((key) => readInputs(engine.workspace, key).problem);
    } finally {
      await engine.close();
    }
  });
}
