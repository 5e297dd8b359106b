import type { z } from 'zod';
import { outcomeOf } from '../../core/grading/outcome.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { solveSchema } from '../../core/runs/options.ts';
import { ABLATIONS, solverOptions } from '../../core/solver/ablations.ts';
import { solverInput } from '../../core/solver/input.ts';
import { updateJob } from '../jobs/records.ts';
import { solveInPool } from '../jobs/solve-in-pool.ts';
import { draftedAmong } from '../problems/credits.ts';
import { requireDataset } from '../problems/datasets.ts';
import { rememberOutcome } from '../problems/outcomes.ts';
import { problemKeys } from '../problems/problems.ts';
import { withDoubtsOfDraft } from '../vision/doubts.ts';
import { describeProblems, type RunKind } from './kind.ts';
import { verdictFields, workRows } from './rows.ts';
import { planRows } from './run-rows.ts';
import { formalizedKeys, type LeftOut, requireLiterals } from './selection.ts';

export const solveConfigSchema = solveSchema.transform(({ timeout, ...rest }) => ({
  ...rest,
  timeoutMs: timeout && timeout * 1000,
}));
export type SolveConfig = Omit<z.infer<typeof solveSchema>, 'timeout'> & { timeoutMs?: number; leftOut?: LeftOut };

export const SOLVE_RUN: RunKind<z.infer<typeof solveSchema>, SolveConfig> = {
  name: 'solve',

  plan: (workspace, options) => ({
    runs: [solveConfigSchema.parse(options)],
    problems: formalizedKeys(workspace, options, options.forms).length,
    calls: 0,
    warnings: [],
  }),

  describe({ forms, without, timeoutMs, diagramOrigin, ...selection }) {
    const switchedOff = without.map((name) => `, without ${ABLATIONS[name].label}`).join('');
    return {
      setting: `${describeProblems(selection)} / ${forms}${switchedOff}`,
      forms,
      given: { name: forms, forms, diagramOrigin },
      solver: solverOptions(without, timeoutMs),
    };
  },

  repeat: ([{ config }]) => ({ timeout: config.timeoutMs && config.timeoutMs / 1000 }),

  prepare(config, workspace, run) {
    const keys = formalizedKeys(workspace, config, config.forms);
    requireLiterals(workspace, keys, config.forms);
    planRows(workspace, run, keys, config.forms);
    const unformalized =
      problemKeys(workspace, requireDataset(workspace, config.dataset), config.split).length - keys.length;
    if (unformalized > 0) updateJob(workspace, run, { config: { ...config, leftOut: { unformalized, keyless: 0 } } });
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
      const drafted = draftedAmong(context.workspace, problem.key, forms, formalization.literals);
      const doubted = await withDoubtsOfDraft(context, problem, { formalization, drafted, verdict });
      return { ...verdictFields(doubted), outcome, store: isPlain ? store : undefined };
    }),
};
