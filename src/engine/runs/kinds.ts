import { type Pinned, type PinnedModel, ROLES, type Role } from '../../core/chat/profile.ts';
import { nameOfMeasure, type ScoredMethod } from '../../core/runs/evaluation/scoring.ts';
import { NOTHING, POLICY_PREFIX } from '../../core/runs/evaluation/settings.ts';
import { OBJECTIVES } from '../../core/runs/evolution/step.ts';
import { DIAGRAM_ORIGINS, type DiagramOrigin } from '../../core/runs/given.ts';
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
    return `${where} as ${config.as}: ${by}, on ${DIAGRAM_ORIGINS[config.diagramOrigin]}${without(config.without)}`;
  }
  const { mode, samples, rule, measure } = config.method;
  const details = [
    config.imported === undefined && `given ${config.given}`,
    mode,
    samples > 1 && (measure === 'pass' ? nameOfMeasure(config.method) : `${samples} samples`),
    rule === 'autogps' && "AutoGPS's 10% rule",
    ...(config.without ?? []).map((name) => `without ${ABLATIONS[name].label}`),
  ];
  return `${where}: ${[answererOf(config), ...details].filter(Boolean).join(', ')}`;
}

const BY_THE_SOLVER: ScoredMethod = { mode: 'completion', rule: 'standard', answerer: 'solver', samples: 1 };

/** Only an evaluation has a choice of how it is scored. */
export function methodOf({ config }: RunSetup): ScoredMethod {
  return 'method' in config ? config.method : BY_THE_SOLVER;
}

/** What a run's answers rest on beside the problem. */
export interface Given {
  /** As in `--given`. */
  name: string;
  /** The stored formalization that it is, if it is one. */
  forms?: string;
  /** Where the run itself knows it, or a person stated it. */
  diagramOrigin?: DiagramOrigin;
  /** A policy's model sees the data set's keypoints, or the solver gets them with its literals. */
  hasKeypoints?: boolean;
}

export function givenTo({ kind, config }: RunSetup): Given | undefined {
  if (kind === 'solve') return { name: config.forms, forms: config.forms, diagramOrigin: config.diagramOrigin };
  if (kind === 'formalize') return { name: config.as, diagramOrigin: originOfOutput(config) };
  if (kind === 'evolve')
    return {
      name: POLICY_PREFIX + config.policy,
      diagramOrigin: 'predicted',
      hasKeypoints: config.annotate || !config.reasoner,
    };
  const { given: name, forms, method, annotate, diagramOrigin } = config;
  if (method.given === NOTHING) return undefined;
  if (method.given === 'formalization') return { name, forms, diagramOrigin };
  return { name, diagramOrigin: 'predicted', hasKeypoints: annotate || method.answerer !== 'model' };
}

/** What a formalizer writes is annotated if its draft was. Without diagram literals to start from, its model predicts them. */
export function originOfOutput({ diagramOrigin, formalizer, without }: FormalizeConfig): DiagramOrigin {
  return formalizer && (diagramOrigin === 'none' || without.includes('preformalization')) ? 'predicted' : diagramOrigin;
}

/** The run that it still waits for, and the run whose test problems it has. */
export function linksOf({ config }: RunSetup): Pick<EvaluateConfig, 'after' | 'testOf'> {
  const { after, testOf } = config as Partial<EvaluateConfig>;
  return { after, testOf };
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
  if (kind === 'evolve')
    return `${config.dataset} / ${[...new Set([config.trainSplit, config.validationSplit])].join(' and ')}`;
  const sampled = 'sample' in config && config.sample !== undefined ? ` (${config.sample} sampled)` : '';
  const problems =
    'testOf' in config && config.testOf ? `the test problems of run ${config.testOf}` : (config.split ?? 'all splits');
  return `${config.dataset} / ${problems}${sampled}`;
}
