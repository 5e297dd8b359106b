import { z } from 'zod';
import { validated } from '../../../core/common/validation.ts';
import {
  COMMAND_SCHEMAS,
  type CommandName,
  type EvaluationRequest,
  evaluationSchema,
  evolveSchema,
  formalizeSchema,
  optionTitle,
  paperSchema,
} from '../../../core/runs/options.ts';
import { listProfiles } from '../../models/profiles.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type Estimate, planEvaluation } from '../evaluation/plan.ts';
import { planEvolution } from '../evolution/plan.ts';
import { planFormalize } from '../formalizing/plan.ts';
import type { RunSetup } from '../kinds.ts';
import { formalizedKeys, solveConfigSchema } from '../solve-run.ts';
import { planPaper } from './plan-paper.ts';
import type { PaperOptions } from './records.ts';
export interface ExperimentPlan extends Estimate {
  /** In a paper's plan, a run's `after` and `testOf` are indices of these runs. */
  runs: RunSetup[];
  title?: string;
  notes?: string;
  paper?: PaperOptions;
}

export const commandSchema = z.object({
  command: z.enum(Object.keys(COMMAND_SCHEMAS) as CommandName[]),
  options: z.record(z.string(), z.unknown()),
});
export type RunCommand = z.infer<typeof commandSchema>;

export function planExperiment(workspace: Workspace, { command, options }: RunCommand): ExperimentPlan {
  const { title, notes, pinned } = validated(
    COMMAND_SCHEMAS[command] as z.ZodType<Partial<EvaluationRequest>>,
    options,
    'The options',
    optionTitle(COMMAND_SCHEMAS[command]),
  );
  const plan = planCommand(workspace, { command, options });
  const renamed = Object.entries(pinned?.models ?? {}).flatMap(([name, { model }]) => {
    const profile = listProfiles(workspace).find((each) => name.slice(name.indexOf(' ') + 1) === each.name);
    return profile && profile.model !== model
      ? `The endpoint "${profile.name}" now names the model ${profile.model}. This asks it for ${model}, as before.`
      : [];
  });
  return { ...plan, title, notes, warnings: [...new Set([...plan.warnings, ...renamed])] };
}

function planCommand(workspace: Workspace, { command, options }: RunCommand): ExperimentPlan {
  switch (command) {
    case 'solve': {
      const config = solveConfigSchema.parse(options);
      return {
        runs: [{ kind: 'solve', config }],
        problems: formalizedKeys(workspace, config, config.forms).length,
        calls: 0,
        warnings: [],
      };
    }
    case 'formalize': {
      const { config, ...estimate } = planFormalize(workspace, formalizeSchema.parse(options));
      return { ...estimate, runs: [{ kind: 'formalize', config }] };
    }
    case 'evaluate': {
      const { runs, ...estimate } = planEvaluation(workspace, evaluationSchema.parse(options));
      return { ...estimate, runs: runs.map((config) => ({ kind: 'evaluate', config })) };
    }
    case 'evolve': {
      const request = evolveSchema.parse(options);
      const plans = Array.from({ length: request.repeats }, (_, repeat) =>
        planEvolution(workspace, { ...request, seed: request.seed + repeat }),
      );
      return {
        runs: plans.map(({ config }) => ({ kind: 'evolve', config })),
        problems: plans[0]?.problems ?? 0,
        calls: plans.reduce((total, { calls }) => total + calls, 0),
        warnings: plans.flatMap(({ warnings }) => warnings),
      };
    }
    case 'paper':
      return planPaper(workspace, paperSchema.parse(options));
  }
}
