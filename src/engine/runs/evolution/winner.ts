import { InputError } from '../../../core/common/errors.ts';
import { POLICY_PREFIX } from '../../../core/runs/evaluation/settings.ts';
import { bestOf } from '../../../core/runs/evolution/step.ts';
import type { EvaluationRequest } from '../../../core/runs/options.ts';
import type { Workspace } from '../../store/workspace.ts';
import { pinnedOf } from '../kinds.ts';
import { readEvolution } from './lineage.ts';
import { modeOf } from './rollouts.ts';
/**
 * The options that evaluate an evolution's winner beside its initial policy, with that evolution's own texts, models
 * and objective, and on its test problems if it has any.
 */
export function winnerOptions(workspace: Workspace, id: number): Partial<EvaluationRequest> {
  const evolution = readEvolution(workspace, id);
  const { dataset, objective, test, formalizer, reasoner, annotate, seed, initialPolicy } = evolution.config;
  const best = bestOf(evolution.steps);
  if (!best || !evolution.result) throw new InputError(`Run ${id} has no winner yet.`);
  const policies = {
    [`${POLICY_PREFIX}run-${id}-initial`]: initialPolicy,
    [POLICY_PREFIX + evolution.result.winner]: best.policy,
  };
  const { texts, models } = pinnedOf([evolution]);
  return {
    dataset,
    seed,
    annotate,
    testOf: test.length > 0 ? id : undefined,
    given: Object.keys(policies),
    mode: [modeOf(objective)],
    answerer: reasoner ? 'model' : 'solver',
    formalizer: formalizer.profile,
    reasoner: reasoner && [reasoner.profile],
    maxTokens: reasoner?.maxTokens,
    pinned: { texts: { ...texts, ...policies }, models },
  };
}
