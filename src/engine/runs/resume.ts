import { InputError } from '../../core/common/errors.ts';
import type { Engine } from '../api/engine.ts';
import type { JobHandle, JobKind } from '../jobs/runner.ts';
import { EVALUATE_RUN } from './evaluation/evaluate-run.ts';
import { EVOLVE_RUN } from './evolution/evolve-run.ts';
import { FORMALIZE_RUN } from './formalizing/jobs.ts';
import { readRun } from './results.ts';
import { SOLVE_RUN } from './solve-run.ts';

const JOBS = { solve: SOLVE_RUN, formalize: FORMALIZE_RUN, evaluate: EVALUATE_RUN, evolve: EVOLVE_RUN };

export function resumeRun({ workspace, jobs }: Engine, id: number): JobHandle<unknown> {
  const run = readRun(workspace, id);
  if (run.kind === 'evaluate' && run.config.imported !== undefined && !run.complete)
    throw new InputError(
      `The import of run ${id} was cut short. Remove the run, and import ${run.config.imported} again.`,
    );
  return jobs.resume(JOBS[run.kind] as JobKind<unknown, unknown>, id);
}
