import { type Pinned, type PinnedModel, ROLES, type Role } from '../../core/chat/profile.ts';
import { POLICY_PREFIX } from '../../core/runs/evaluation/settings.ts';
import { OBJECTIVES } from '../../core/runs/evolution/step.ts';
import { ABLATIONS } from '../../core/solver/ablations.ts';
import type { EvaluateConfig } from './evaluation/plan.ts';
import type { EvolveConfig } from './evolution/plan.ts';
import type { FormalizeConfig } from './formalizing/plan.ts';
import type { SolveConfig } from './solve-run.ts';

export const RUN_KINDS = ['solve', 'formalize', 'evaluate', 'evolve'] as const;

export type RunSetup =
  | { kind: 'solve'; config: SolveConfig }
  | { kind: 'formalize'; config: FormalizeConfig }
  | { kind: 'evaluate'; config: EvaluateConfig }
  | { kind: 'evolve'; config: EvolveConfig };

export function answererOf({ method, reasoner, imported }: EvaluateConfig): string {
  if (imported !== undefined) return `replies in ${imported}`;
  return { model: reasoner?.profile ?? '', solver: 'the solver', hybrid: `the solver, then ${reasoner?.profile}` }[
    method.answerer
  ];
}

/** Such as `geometry3k / val / working, without algebra`. */
export function titleOf({ kind, config }: RunSetup): string {
  if (kind === 'evolve') return `${config.dataset}: ${OBJECTIVES[config.objective]}, from ${config.policy}`;
  const where = problemsOfRun({ kind, config } as RunSetup);
  const without = (parts: readonly string[]): string => parts.map((part) => `, without ${part}`).join('');
  if (kind === 'solve')
    return `${where} / ${config.forms}${without(config.without.map((name) => ABLATIONS[name].label))}`;
  if (kind === 'formalize') {
    const by = config.formalizer?.profile ?? 'the text parser';
    return `${where} as ${config.as}: ${by}, on ${config.diagramOrigin} diagram literals${without(config.without)}`;
  }
  const { mode, samples, rule } = config.method;
  const details = [
    config.imported === undefined && `given ${config.given}`,
    mode,
    samples > 1 && `${samples} samples`,
    rule === 'autogps' && "AutoGPS's 10% rule",
    ...(config.without ?? []).map((name) => `without ${ABLATIONS[name].label}`),
  ];
  return `${where}: ${[answererOf(config), ...details].filter(Boolean).join(', ')}`;
}

export function modelsOfRun({ config }: RunSetup): [Role, PinnedModel][] {
  return ROLES.flatMap((role): [Role, PinnedModel][] => {
    const pinned = (config as Partial<Record<Role, PinnedModel>>)[role];
    return pinned ? [[role, pinned]] : [];
  });
}

/** The prompts and policies that a run sends, by their names. */
export function textsOfRun(run: RunSetup): Record<string, string> {
  if (run.kind === 'solve') return {};
  if (run.kind === 'formalize') return run.config.formalizer ? run.config.prompts : {};
  if (run.kind === 'evolve') {
    const { policy, initialPolicy, reasoner, objective, reasonerPrompt, reflectorPrompt } = run.config;
    return {
      [POLICY_PREFIX + policy]: initialPolicy,
      ...(reasoner && { [`reason-${objective}`]: reasonerPrompt }),
      reflect: reflectorPrompt,
    };
  }
  const { given, method, reasoner } = run.config;
  return {
    ...(typeof method.given === 'object' && method.given.policy && { [given]: method.given.policy }),
    ...(reasoner && { [`reason-${method.mode}`]: method.reasonerPrompt }),
  };
}

export function pinnedOf(runs: RunSetup[]): Pinned {
  const models = runs
    .flatMap(modelsOfRun)
    .map(([role, { profile, model, images, extraBody, temperature, topP, maxTokens, defaults }]) => [
      `${role} ${profile}`,
      // A default above 0 holds only for several samples or repeats, so it is spelt out.
      { model, images, extraBody, temperature: temperature ?? (defaults?.temperature || undefined), topP, maxTokens },
    ]);
  return { texts: Object.assign({}, ...runs.map(textsOfRun)), models: Object.fromEntries(models) };
}

/** Such as `geometry3k / val (50 sampled)`. */
export function problemsOfRun({ kind, config }: RunSetup): string {
  if (kind === 'evolve') return `${config.dataset} / ${config.trainSplit} and ${config.validationSplit}`;
  const sampled = 'sample' in config && config.sample !== undefined ? ` (${config.sample} sampled)` : '';
  const problems =
    kind === 'evaluate' && config.testOf ? `the test problems of run ${config.testOf}` : (config.split ?? 'all splits');
  return `${config.dataset} / ${problems}${sampled}`;
}
