import type { z } from 'zod';
import { InputError } from '../../core/common/errors.ts';
import { outcomeOf } from '../../core/grading/outcome.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { solveSchema } from '../../core/runs/options.ts';
import { solverOptions } from '../../core/solver/ablations.ts';
import { solverInput } from '../../core/solver/input.ts';
import type { JobKind } from '../jobs/runner.ts';
import { solveInPool } from '../jobs/solve-in-pool.ts';
import { requireDataset } from '../problems/datasets.ts';
import { readFormalization, requireFormalizationName, withFormalization } from '../problems/formalizations.ts';
import { rememberOutcome } from '../problems/outcomes.ts';
import { problemKeys } from '../problems/problems.ts';
import type { Workspace } from '../store/workspace.ts';
import { planRows } from './pins.ts';
import type { LeftOut } from './rows.ts';
import { verdictFields, workRows } from './rows.ts';

export const solveConfigSchema = solveSchema.transform(({ timeout, ...rest }) => ({
  ...rest,
  timeoutMs: timeout && timeout * 1000,
}));
export type SolveConfig = Omit<z.infer<typeof solveSchema>, 'timeout'> & { timeoutMs?: number; leftOut?: LeftOut };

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

export function requireLiterals(workspace: Workspace, keys: number[], forms: string): void {
  if (keys.some((key) => readFormalization(workspace, key, forms)?.content.literals.length)) return;
  throw new InputError(
    `"${forms}" has no literals for these problems. Formalize them first, or choose another formalization.`,
  );
}

export const SOLVE_RUN: JobKind<SolveConfig, void> = {
  name: 'solve',
  prepare(config, workspace, run) {
    const keys = formalizedKeys(workspace, config, config.forms);
    requireLiterals(workspace, keys, config.forms);
    planRows(workspace, run, keys, config.forms);
    const unformalized =
      problemKeys(workspace, requireDataset(workspace, config.dataset), config.split).length - keys.length;
    const sql = "UPDATE jobs SET config = json_set(config, '$.leftOut', json(?)) WHERE key = ?";
    if (unformalized > 0) workspace.run(sql, JSON.stringify({ unformalized, keyless: 0 } satisfies LeftOut), run);
  },
  run: ({ forms, without, timeoutMs }, context) =>
    workRows(context, { forms, width: 4 * context.pool.size }, async (problem, formalization) => {
      const verdict = await solveInPool(
        context.pool,
        solverInput(formalization),
        solverOptions(without, timeoutMs),
        context.signal,
      );
      const outcome = outcomeOf(verdict, problem);
      const isPlain = forms === WORKING && without.length === 0 && timeoutMs === undefined;
      const store = (): void => rememberOutcome(context.workspace, { problem, formalization }, outcome);
      return { ...verdictFields(verdict), outcome, store: isPlain ? store : undefined };
    }),
};
