import { CallFailed } from '../../../core/chat/chat.ts';
import { InputError } from '../../../core/common/errors.ts';
import { exhausted } from '../../../core/runs/evolution/budget.ts';
import { type FinalReport, finalReport } from '../../../core/runs/evolution/final-report.ts';
import { nextStep, type PolicySearch } from '../../../core/runs/evolution/search.ts';
import { bestOf, type Rollout } from '../../../core/runs/evolution/step.ts';
import { inParallel } from '../../jobs/concurrency.ts';
import type { RunContext } from '../../jobs/context.ts';
import { readJob } from '../../jobs/records.ts';
import type { JobKind } from '../../jobs/runner.ts';
import { Caller } from '../../models/caller.ts';
import { answerersOf } from '../evaluation/posing.ts';
import { listPolicies, savePolicy } from '../policies/library.ts';
import { type EvolutionResult, readSteps, storeStep } from './lineage.ts';
import type { EvolveConfig } from './plan.ts';
import { rollOut } from './rollouts.ts';

type RollOutAll = (policy: string | undefined, problems: readonly number[]) => Promise<Rollout[]>;

export const EVOLVE_RUN: JobKind<EvolveConfig, EvolutionResult> = {
  name: 'evolve',
  run: (config, context) =>
    evolve(config, context).catch((error) => {
      // A score with a hole in it would steer the search, so it waits for the call instead.
      throw error instanceof CallFailed
        ? context.pause(`A call failed, and resuming tries it again. ${error.message}`)
        : error;
    }),
};

async function evolve(config: EvolveConfig, context: RunContext): Promise<EvolutionResult> {
  const { workspace, id, progress, signal } = context;
  const caller = new Caller(context, config.cache);
  const answerers = answerersOf(context, caller, config);
  const settings = { ...config, asOf: readJob(workspace, id).asOf };
  const rollOutAll: RollOutAll = (policy, problems) =>
    inParallel(problems, caller.width(config.formalizer, config.reasoner), (key) =>
      rollOut(workspace, answerers, settings, policy, key),
    );
  const search: PolicySearch = { ...config, rollOut: rollOutAll, reflector: caller.asking(config.reflector) };

  const budget = { ...config.budget, calls: (config.budget.calls ?? Infinity) - config.reportCalls };
  const steps = readSteps(workspace, id);
  let stoppedBy: EvolutionResult['stoppedBy'] = null;
  while (steps.length <= config.iterations) {
    const history = steps.map(({ spent }) => spent);
    stoppedBy = exhausted(budget, history, config.costs[steps.length === 0 ? 'start' : 'iteration'].calls) ?? null;
    if (stoppedBy) break;
    signal.throwIfAborted();
    progress(Math.max(0, steps.length - 1), config.iterations, steps.length === 0 ? 'Scoring the initial policy' : '');
    const started = performance.now();
    const step = await nextStep(search, steps);
    const { calls, promptTokens, completionTokens } = readJob(workspace, id).usage;
    const minutes = (history.at(-1)?.minutes ?? 0) + (performance.now() - started) / 60_000;
    const stored = { ...step, spent: { calls, tokens: promptTokens + completionTokens, minutes } };
    storeStep(workspace, id, stored);
    steps.push(stored);
  }

  const best = bestOf(steps);
  if (!best) throw new InputError('The budget is too small to score even the initial policy. No call was made.');
  const text = best.policy;
  progress(Math.max(0, steps.length - 1), config.iterations, config.finalReport ? 'Scoring the test problems' : '');
  const report = config.finalReport ? await reportOnTest(config, text, rollOutAll) : null;
  const winner = `run-${id}-best`;
  if (!listPolicies(workspace).some(({ name }) => name === winner)) {
    savePolicy(workspace, { name: winner, text, origin: `run ${id}, iteration ${best.iteration}` }, false);
  }
  return { stoppedBy, winner, report };
}

/** Only after the search has ended, so that nothing learnt here can reach it. */
async function reportOnTest(
  { test, initialPolicy, reasoner }: EvolveConfig,
  best: string,
  rollOutAll: RollOutAll,
): Promise<FinalReport> {
  const scores = async (policy: string | undefined): Promise<number[]> =>
    (await rollOutAll(policy, test)).map(({ score }) => score);
  return finalReport({
    nothing: reasoner && (await scores(undefined)),
    initial: await scores(initialPolicy),
    best: await scores(best),
  });
}
