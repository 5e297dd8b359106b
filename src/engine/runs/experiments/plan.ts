import { z } from 'zod';
import { validated } from '../../../core/common/validation.ts';
import {
  COMMAND_NAMES,
  optionTitle,
  type PaperRequest,
  RUN_COMMANDS,
  type RunKindName,
} from '../../../core/runs/options.ts';
import { listProfiles } from '../../models/profiles.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Estimate } from '../kind.ts';
import { kindOf, type RunSetup } from '../kinds.ts';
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
  command: z.enum(COMMAND_NAMES),
  options: z.record(z.string(), z.unknown()),
});
export type RunCommand = z.infer<typeof commandSchema>;

export function planExperiment(workspace: Workspace, { command, options }: RunCommand): ExperimentPlan {
  const { schema } = RUN_COMMANDS[command];
  const request = validated(schema as z.ZodType<object>, options, 'The options', optionTitle(schema));
  const { title, notes, pinned } = request as Partial<PaperRequest>;
  const plan =
    command === 'paper' ? planPaper(workspace, request as PaperRequest) : planKind(workspace, command, request);
  const renamed = Object.entries(pinned?.models ?? {}).flatMap(([name, { model }]) => {
    const profile = listProfiles(workspace).find((each) => name.slice(name.indexOf(' ') + 1) === each.name);
    return profile && profile.model !== model
      ? `The endpoint "${profile.name}" now names the model ${profile.model}. This asks it for ${model}, as before.`
      : [];
  });
  return { ...plan, title, notes, warnings: [...new Set([...plan.warnings, ...renamed])] };
}

function planKind(workspace: Workspace, kind: RunKindName, options: object): ExperimentPlan {
  const { runs, ...estimate } = kindOf({ kind }).plan(workspace, options);
  return { ...estimate, runs: runs.map((config) => ({ kind, config }) as RunSetup) };
}
