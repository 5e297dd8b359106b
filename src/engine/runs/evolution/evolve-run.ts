import { CallFailed } from '../../../core/chat/chat.ts';
import { InputError } from '../../../core/common/errors.ts';
import { firstFew } from '../../../core/common/numbers.ts';
import { mean } from '../../../core/grading/statistics.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import { POLICY_PREFIX } from '../../../core/runs/evaluation/settings.ts';
import { exhausted, WorkClock } from '../../../core/runs/evolution/budget.ts';
import { type FinalReport, finalReport } from '../../../core/runs/evolution/final-report.ts';
import { withReader } from '../../../core/runs/evolution/reflection.ts';
import { REFUSALS_BEFORE_PAUSE, refusedThroughout } from '../../../core/runs/evolution/refusals.ts';
import { nextStep, type PolicySearch } from '../../../core/runs/evolution/search.ts';
import { bestOf, OBJECTIVES, type Rollout } from '../../../core/runs/evolution/step.ts';
import type { EvolveRequest } from '../../../core/runs/options.ts';
import { mapAll } from '../../jobs/concurrency.ts';
import type { RunContext } from '../../jobs/context.ts';
import { readJob } from '../../jobs/records.ts';
import { Caller } from '../../models/caller.ts';
import { readProblem } from '../../problems/problems.ts';
import { type Unit, unitOf } from '../../problems/variants.ts';
import { answerersOf } from '../evaluation/posing.ts';
import { profilesInRole, type RunFacts, type RunKind } from '../kind.ts';
import { listPolicies, savePolicy } from '../policies/library.ts';
import { type EvolveConfig, planEvolutions } from './plan.ts';
import { EVOLUTION_REPORT, type EvolutionResult } from './report.ts';
import { rollOut } from './rollouts.ts';
import { readSteps, removeStepsFrom, storeStep } from './steps.ts';

type RollOut = (policy: string | undefined, problem: number) => Promise<Rollout>;

export const EVOLVE_RUN: RunKind<EvolveRequest, EvolveConfig> = {
  name: 'evolve',
  plan: planEvolutions,
  describe: describeEvolution,
  report: EVOLUTION_REPORT,

  describeAll(configs) {
    const profiles = firstFew(profilesInRole(configs.map((config) => ({ config }))) ?? []);
    const seeds = firstFew([...new Set(configs.map(({ seed }) => String(seed)))]);
    return `${describeEvolution(configs[0]).setting}, with ${profiles}, seed ${seeds}`;
  },

  remains: ({ id }) => `The policies of run ${id} in the library, without the record of which problems they have seen`,

  run: (config, context) =>
    evolve(config, context).catch((error) => {
      // A score with a hole in it would steer the search, so it waits for the call instead.
      throw error instanceof CallFailed
        ? context.pause(`A call failed, and resuming tries it again. ${error.message}`)
        : error;
    }),
};

function describeEvolution(config: EvolveConfig): RunFacts {
  const { dataset, policy, objective, reasoner, seed } = config;
  return {
    setting: `${dataset}: ${OBJECTIVES[objective]}, from ${policy}`,
    label: `evolve${reasoner ? ` for ${reasoner.profile}` : ''}, seed ${seed}`,
    problems: `${dataset} / ${[...new Set([config.trainSplit, config.validationSplit])].join(' and ')}${config.variants ? `, with the variants in ${config.variants}` : ''}`,
    forms: SOURCE,
    given: { name: POLICY_PREFIX + policy, diagramOrigin: 'predicted', hasKeypoints: config.annotate || !reasoner },
    texts: {
      [POLICY_PREFIX + policy]: config.initialPolicy,
      ...(reasoner && { [`reason-${objective}`]: config.reasonerPrompt }),
      reflect: config.reflectorPrompt,
    },
    needs: [config.training, config.validation, config.test],
  };
}

async function evolve(config: EvolveConfig, context: RunContext): Promise<EvolutionResult> {
  const { workspace, id, progress, signal } = context;
  const clock = new WorkClock();
  const wait: RunContext['wait'] = (cause, reason) => {
    clock.setWaiting(cause, reason !== undefined);
    context.wait(cause, reason);
  };
  const caller = new Caller({ ...context, wait }, config.cache);
  const answerers = answerersOf(context, caller, config);
  const settings = { ...config, asOf: readJob(workspace, id).asOf };
  const width = caller.width(config.formalizer, config.reasoner);

  const rollOutOne: RollOut = (policy, key) => rollOut(workspace, answerers, settings, policy, key);
  const search: PolicySearch = {
    ...config,
    reflectorPrompt: withReader(config.reflectorPrompt, config.objective),
    rollOut: (policy, problems) => mapAll(problems, width, (key) => rollOutOne(policy, key)),
    reflector: caller.asking(config.reflector),
  };

  const budget = { ...config.budget, calls: (config.budget.calls ?? Infinity) - config.reportCalls };
  const steps = readSteps(workspace, id);
  // Whoever resumes a search that refusals had paused wants all its iterations tried.
  const mostRefusals = steps.length === 0 ? REFUSALS_BEFORE_PAUSE : Infinity;
  let stoppedBy: EvolutionResult['stoppedBy'] = null;
  while (steps.length <= config.iterations && refusedThroughout(steps).length < mostRefusals) {
    const history = steps.map(({ spent }) => spent);
    stoppedBy = exhausted(budget, history, config.costs[steps.length === 0 ? 'start' : 'iteration'].calls) ?? null;
    if (stoppedBy) break;
    signal.throwIfAborted();
    progress(Math.max(0, steps.length - 1), config.iterations, steps.length === 0 ? 'Scoring the initial policy' : '');
    const started = clock.minutes;
    const step = await nextStep(search, steps);
    const { calls, promptTokens, completionTokens } = readJob(workspace, id).usage;
    const minutes = (history.at(-1)?.minutes ?? 0) + clock.minutes - started;
    const stored = { ...step, spent: { calls, tokens: promptTokens + completionTokens, minutes } };
    storeStep(workspace, id, stored);
    steps.push(stored);
  }

  const [firstRefused] = refusedThroughout(steps);
  if (firstRefused) {
    removeStepsFrom(workspace, id, firstRefused.iteration);
    throw context.pause(
      `The server refused every reflection, so no policy was tried. Correct the server or its endpoint, and resume. ${firstRefused.refusal}`,
    );
  }

  const best = bestOf(steps);
  if (!best) throw new InputError('The budget is too small to score even the initial policy. No call was made.');
  const text = best.policy;
  progress(Math.max(0, steps.length - 1), config.iterations, config.finalReport ? 'Scoring the test problems' : '');

  const winner = `run-${id}-best`;
  if (!listPolicies(workspace).some(({ name }) => name === winner)) {
    savePolicy(workspace, { name: winner, text, origin: `run ${id}, iteration ${best.iteration}` }, false);
  }
  if (!config.finalReport) return { stoppedBy, winner, report: null };
  const onTest: RollOut = (policy, key) =>
    rollOut(workspace, answerers, { ...settings, symbolicFeedback: false }, policy, key);
  const { report, faults } = await reportOnTest(config, text, width, onTest, (key) => unitOf(workspace, key));
  const refused = [...faults].map(([key, message]) => ({ id: readProblem(workspace, key).id, message }));
  return { stoppedBy, winner, report, refused };
}

/**
 * Only after the search has ended, so that nothing learnt here can reach it. A problem whose call fails is left out
 * of every arm, which keeps the scores paired. The variants of one problem count once, with their mean.
 */
async function reportOnTest(
  { test, initialPolicy, reasoner }: EvolveConfig,
  best: string,
  width: number,
  rollOutOne: RollOut,
  unitOfProblem: (key: number) => Unit,
): Promise<{ report: FinalReport | null; faults: Map<number, string> }> {
  const faults = new Map<number, string>();
  const scores = (policy: string | undefined): Promise<number[]> =>
    mapAll(test, width, async (key) => {
      try {
        return faults.has(key) ? 0 : (await rollOutOne(policy, key)).score;
      } catch (error) {
        if (!(error instanceof CallFailed)) throw error;
        faults.set(key, error.message);
        return 0;
      }
    });
  const [nothing, initial, winner] = [
    reasoner && (await scores(undefined)),
    await scores(initialPolicy),
    await scores(best),
  ];
  const units = Map.groupBy(
    [...test.entries()].filter(([, key]) => !faults.has(key)),
    ([, key]) => unitOfProblem(key),
  );
  const kept = (all: number[]): number[] =>
    [...units.values()].map((own) => mean(own.map(([index]) => all[index] as number)));
  const report =
    faults.size < test.length
      ? finalReport({ nothing: nothing && kept(nothing), initial: kept(initial), best: kept(winner) })
      : null;
  return { report, faults };
}
