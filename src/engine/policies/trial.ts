import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { allFinished } from '../../core/evaluation/attempt.ts';
import { PRESETS } from '../../core/evaluation/settings.ts';
import { needsReasoner, OBJECTIVE_NAMES, type Rollout } from '../../core/evolution/step.ts';
import { expectedAnswer } from '../../core/grading/reply.ts';
import type { PinnedModel } from '../../core/models/profile.ts';
import { mindsOf } from '../evaluation/posing.ts';
import { readEvolution } from '../evolution/lineage.ts';
import { modeOf, type RolloutSettings, rollOut } from '../evolution/rollouts.ts';
import type { JobKind } from '../jobs/runner.ts';
import { Caller } from '../models/caller.ts';
import { pinModel } from '../models/profiles.ts';
import { readPrompt } from '../models/prompt-files.ts';
import { problemAsOf } from '../review/fields.ts';
import { pinGroundTruths } from '../review/ground-truth.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const trialSchema = z.object({
  problem: z.int(),
  /** Their texts, so that an edit can be tried before it is saved. */
  policies: z.array(z.string().trim().min(1)).min(1),
  objective: z.enum(OBJECTIVE_NAMES).default('choice'),
  /** An evolution whose models and settings to use. Its own rollouts then come from the cache. */
  run: z.int().optional(),
  cache: z.boolean().default(true),
});

interface TrialConfig extends RolloutSettings, Pick<z.infer<typeof trialSchema>, 'problem' | 'policies' | 'cache'> {
  formalizer: PinnedModel;
  reasoner?: PinnedModel;
}

export function planTrial(
  workspace: Workspace,
  { problem, policies, objective, run, cache }: z.infer<typeof trialSchema>,
): TrialConfig {
  const evolution = run === undefined ? undefined : readEvolution(workspace, run);
  const asOf = evolution?.createdAt ?? new Date().toISOString();
  const { formalizer, reasoner, annotate, reasonerPrompt, truths, ...settings } = evolution?.config ?? {
    objective,
    truths: pinGroundTruths(workspace, [problem]),
    formalizer: pinModel(workspace, 'formalizer', undefined),
    reasoner: needsReasoner(objective) ? pinModel(workspace, 'reasoner', undefined, PRESETS.georeform) : undefined,
    annotate: !needsReasoner(objective),
    reasonerPrompt: readPrompt(workspace, `reason-${modeOf(objective)}`),
  };
  const mode = modeOf(settings.objective);
  if (settings.objective !== 'jaccard' && expectedAnswer(problemAsOf(workspace, problem, asOf), mode) === null) {
    throw new InputError(`This problem has no key for ${mode}. Score it another way.`);
  }
  return {
    problem,
    policies,
    cache,
    formalizer,
    reasoner,
    annotate,
    reasonerPrompt,
    truths,
    asOf,
    objective: settings.objective,
    symbolicFeedback: true,
  };
}

/** Policies side by side on one problem. */
export const TRIAL_JOB: JobKind<TrialConfig, Rollout[]> = {
  name: 'trial',
  run(config, context) {
    const minds = mindsOf(context, new Caller(context, config.cache), config);
    return allFinished(
      config.policies.map((policy) => rollOut(context.workspace, minds, config, policy, config.problem)),
    );
  },
};
