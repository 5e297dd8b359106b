import { z } from 'zod';
import type { PinnedModel } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { expectedAnswer } from '../../../core/grading/reply.ts';
import { allFinished } from '../../../core/runs/evaluation/attempt.ts';
import { PRESETS } from '../../../core/runs/evaluation/settings.ts';
import { needsReasoner, OBJECTIVE_NAMES, type Rollout } from '../../../core/runs/evolution/step.ts';
import type { JobKind } from '../../jobs/runner.ts';
import { Caller } from '../../models/caller.ts';
import { pinModel } from '../../models/profiles.ts';
import { readPrompt } from '../../models/prompt-files.ts';
import { problemAsOf } from '../../problems/as-of.ts';
import { latestRevision } from '../../problems/history.ts';
import type { Workspace } from '../../store/workspace.ts';
import { answerersOf } from '../evaluation/posing.ts';
import { readEvolution } from '../evolution/lineage.ts';
import { modeOf, type RolloutSettings, rollOut } from '../evolution/rollouts.ts';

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
  const asOf = evolution?.asOf ?? latestRevision(workspace);
  const settings = evolution?.config ?? {
    objective,
    formalizer: pinModel(workspace, 'formalizer', undefined),
    reasoner: needsReasoner(objective) ? pinModel(workspace, 'reasoner', undefined, PRESETS.georeform) : undefined,
    annotate: !needsReasoner(objective),
    reasonerPrompt: readPrompt(workspace, `reason-${modeOf(objective)}`),
  };
  const mode = modeOf(settings.objective);
  if (settings.objective !== 'jaccard' && expectedAnswer(problemAsOf(workspace, problem, asOf), mode) === null) {
    throw new InputError(`This problem has no key for ${mode}. Score it another way.`);
  }
  const { formalizer, reasoner, annotate, reasonerPrompt } = settings;
  const rollout = { objective: settings.objective, annotate, reasonerPrompt, asOf, symbolicFeedback: true };
  return { problem, policies, cache, formalizer, reasoner, ...rollout };
}

/** Policies side by side on one problem. */
export const TRIAL_JOB: JobKind<TrialConfig, Rollout[]> = {
  name: 'trial',
  run(config, context) {
    const answerers = answerersOf(context, new Caller(context, config.cache), config);
    return allFinished(
      config.policies.map((policy) => rollOut(context.workspace, answerers, config, policy, config.problem)),
    );
  },
};
