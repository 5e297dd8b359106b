import { z } from 'zod';
import { outcomeOf } from '../../core/grading/outcome.ts';
import { ABLATION_NAMES, solverOptions } from '../../core/model/ablations.ts';
import { WORKING } from '../../core/model/formalization.ts';
import { solverInput } from '../../core/solver/input.ts';
import { InputError } from '../errors.ts';
import type { JobKind } from '../jobs/runner.ts';
import { problemKeys, requireDataset, requireFormalizationName } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { planRows } from './pins.ts';
import { verdictFields, withFormalization, workRows } from './rows.ts';
import { solveInPool } from './solve-in-pool.ts';

export const solveConfigSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  forms: z.string().default(WORKING),
  without: z.array(z.enum(ABLATION_NAMES)).default([]),
  timeoutMs: z.number().positive().max(3_600_000).optional(),
});
export type SolveConfig = z.infer<typeof solveConfigSchema>;

/** The split's problems that have the formalization. */
export function formalizedKeys(
  workspace: Workspace,
  { dataset: name, split }: { dataset: string; split?: string },
  forms: string,
): number[] {
  const dataset = requireDataset(workspace, name);
  requireFormalizationName(workspace, dataset, forms);
  const keys = withFormalization(workspace, problemKeys(workspace, dataset, split), forms);
  if (keys.length === 0) throw new InputError(`No problem in ${split ?? name} has a formalization named "${forms}".`);
  return keys;
}

export const SOLVE_RUN: JobKind<SolveConfig, void> = {
  name: 'solve',
  prepare: (config, workspace, run) =>
    planRows(workspace, run, formalizedKeys(workspace, config, config.forms), config.forms),
  run: ({ forms, without, timeoutMs }, context) =>
    workRows(context, { forms, width: 4 * context.pool.size }, async (problem, formalization) => {
      const verdict = await solveInPool(
        context.pool,
        solverInput(formalization),
        solverOptions(without, timeoutMs),
        context.signal,
      );
      return { ...verdictFields(verdict), outcome: outcomeOf(verdict, problem) };
    }),
};
