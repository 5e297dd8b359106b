import type { Pinned } from '../../core/chat/profile.ts';
import type { ScoredMethod } from '../../core/runs/evaluation/scoring.ts';
import type { RunKindName } from '../../core/runs/options.ts';
import { EVALUATE_RUN } from './evaluation/evaluate-run.ts';
import type { EvaluateConfig } from './evaluation/plan.ts';
import { EVOLVE_RUN } from './evolution/evolve-run.ts';
import { FORMALIZE_RUN } from './formalizing/jobs.ts';
import { modelsOfRun, type RunFacts, type RunKind } from './kind.ts';
import { SOLVE_RUN } from './solve-run.ts';

const KINDS = {
  solve: SOLVE_RUN,
  formalize: FORMALIZE_RUN,
  evaluate: EVALUATE_RUN,
  evolve: EVOLVE_RUN,
};

export type RunSetup = {
  [Name in RunKindName]: { kind: Name; config: Parameters<(typeof KINDS)[Name]['describe']>[0] };
}[RunKindName];

export function kindOf({ kind }: { kind: RunKindName }): RunKind<object, RunSetup['config']> {
  return KINDS[kind];
}

export function factsOf(run: RunSetup): RunFacts {
  return kindOf(run).describe(run.config);
}

const BY_THE_SOLVER: ScoredMethod = { mode: 'completion', rule: 'standard', answerer: 'solver', samples: 1 };

export function methodOf(run: RunSetup): ScoredMethod {
  return factsOf(run).method ?? BY_THE_SOLVER;
}

/** The run that it still waits for, and the run whose test problems it has. */
export function linksOf({ config }: RunSetup): Pick<EvaluateConfig, 'after' | 'testOf'> {
  const { after, testOf } = config as Partial<EvaluateConfig>;
  return { after, testOf };
}

export function pinnedOf(runs: RunSetup[]): Pinned {
  const models = runs
    .flatMap(modelsOfRun)
    .map(([role, { profile, model, images, extraBody, temperature, topP, maxTokens, defaults }]) => [
      `${role} ${profile}`,
      // A default above 0 holds only for several samples or repeats, so it is spelt out.
      { model, images, extraBody, temperature: temperature ?? (defaults?.temperature || undefined), topP, maxTokens },
    ]);
  return { texts: Object.assign({}, ...runs.map((run) => factsOf(run).texts)), models: Object.fromEntries(models) };
}
