import type { PinnedModel } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { omit } from '../../../core/common/lists.ts';
import { expectedAnswer } from '../../../core/grading/reply.ts';
import { budgetWarnings, type Costs, type Spent } from '../../../core/runs/evolution/budget.ts';
import { needsReasoner } from '../../../core/runs/evolution/step.ts';
import type { EvolveRequest } from '../../../core/runs/options.ts';
import { EXPERIMENT_OPTIONS } from '../../../core/runs/options.ts';
import { usualCall } from '../../models/calls.ts';
import { pinModel, requireProfile } from '../../models/profiles.ts';
import { readPrompt } from '../../models/prompt-files.ts';
import { capacityOf } from '../../models/server-pool.ts';
import { groundTruth } from '../../problems/as-of.ts';
import { readProblem } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Estimate, Plan } from '../kind.ts';
import { countFamiliar, readPolicy } from '../policies/library.ts';
import { type Partition, partition } from './partition.ts';
import { modeOf } from './rollouts.ts';

/** The estimate's guess for one call, until the workspace has calls of its own to judge by. */
const USUAL_CALL = { tokens: 1500, ms: 10_000 };

export interface EvolveConfig
  extends Omit<
      EvolveRequest,
      'formalizer' | 'reasoner' | 'reflector' | 'annotate' | (typeof EXPERIMENT_OPTIONS)[number]
    >,
    Partition {
  formalizer: PinnedModel;
  reasoner?: PinnedModel;
  reflector: PinnedModel;
  annotate: boolean;
  initialPolicy: string;
  reasonerPrompt: string;
  reflectorPrompt: string;
  costs: Costs;

  /** Kept back from a budget in calls, for the final report. */
  reportCalls: number;
}

export function planEvolution(workspace: Workspace, request: EvolveRequest): Estimate & { config: EvolveConfig } {
  const { objective, maxTokens, seed, pinned } = request;
  const isVaried = request.repeats > 1;
  const isScorable = (key: number): boolean =>
    objective === 'jaccard'
      ? groundTruth(workspace, key).literals.length > 0
      : expectedAnswer(readProblem(workspace, key), modeOf(objective)) !== null;
  const parts = partition(workspace, request, isScorable);
  if (request.finalReport && parts.test.length === 0)
    throw new InputError('A final report needs test problems: name a test split, or hold some out of training.');

  const formalizer = pinModel(workspace, 'formalizer', request.formalizer, { seed, pinned, isVaried });
  const reasoner = needsReasoner(objective)
    ? pinModel(workspace, 'reasoner', request.reasoner, { maxTokens, seed, pinned, isVaried })
    : undefined;
  const minibatch = Math.min(request.minibatch, parts.training.length);
  const costOf = costing(workspace, reasoner ? [formalizer, reasoner] : [formalizer]);
  const costs = {
    start: costOf([parts.validation.length]),
    iteration: costOf([minibatch, minibatch, parts.validation.length], 1),
  };
  const reportCalls = request.finalReport ? parts.test.length * (reasoner ? 5 : 2) : 0;
  const { calls: mostCalls } = request.budget;
  const searchCalls = Math.min(
    Math.max(0, (mostCalls ?? Infinity) - reportCalls),
    costs.start.calls + request.iterations * costs.iteration.calls,
  );
  const initialPolicy = readPolicy(workspace, request.policy, pinned);
  const familiar = countFamiliar(workspace, initialPolicy, parts.test);
  const warnings = [
    ...budgetWarnings(
      request.budget,
      { ...costs, start: { ...costs.start, calls: costs.start.calls + reportCalls } },
      request.iterations,
    ),
    ...(familiar > 0
      ? [`The policy ${request.policy} was evolved on ${familiar} of the test problems, which may flatter it.`]
      : []),
    ...parts.warnings,
  ];
  const config: EvolveConfig = {
    ...omit(request, EXPERIMENT_OPTIONS),
    ...parts,
    ...{ warnings, formalizer, reasoner, costs, reportCalls, initialPolicy },
    reflector: pinModel(workspace, 'reflector', request.reflector, { seed, pinned, isVaried }),
    // The solver and the ground truth know points only by the figure's names.
    annotate: request.annotate ?? !reasoner,
    reasonerPrompt: readPrompt(workspace, `reason-${modeOf(objective)}`, pinned),
    reflectorPrompt: readPrompt(workspace, 'reflect', pinned),
  };
  return { config, problems: parts.training.length, calls: searchCalls + reportCalls, warnings };
}

/** One evolution for each repeat, each with the next seed. */
export function planEvolutions(workspace: Workspace, request: EvolveRequest): Plan<EvolveConfig> {
  const plans = Array.from({ length: request.repeats }, (_, repeat) =>
    planEvolution(workspace, { ...request, seed: request.seed + repeat }),
  );
  return {
    runs: plans.map(({ config }) => config),
    problems: plans[0]?.problems ?? 0,
    calls: plans.reduce((total, { calls }) => total + calls, 0),
    warnings: plans.flatMap(({ warnings }) => warnings),
  };
}

/** What some batches of rollouts and some reflections cost, going by the workspace's latest calls. */
function costing(workspace: Workspace, models: PinnedModel[]): (batches: number[], reflections?: number) => Spent {
  const seen = usualCall(workspace);
  const capacities = models.map(({ profile }) => capacityOf(requireProfile(workspace, profile)));
  return (batches, reflections = 0) => {
    const calls = batches.reduce((total, size) => total + size * models.length, reflections);
    const waves = batches
      .flatMap((size) => capacities.map((capacity) => Math.ceil(size / capacity)))
      .reduce((total, each) => total + each, reflections);
    return {
      calls,
      tokens: calls * (seen?.tokens ?? USUAL_CALL.tokens),
      minutes: (waves * (seen?.ms ?? USUAL_CALL.ms)) / 60_000,
    };
  };
}
