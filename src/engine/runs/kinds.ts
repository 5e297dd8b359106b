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
  const sampled = 'sample' in config && config.sample !== undefined ? ` (${config.sample} sampled)` : '';
  const problems =
    kind === 'evaluate' && config.testOf ? `the test problems of run ${config.testOf}` : (config.split ?? 'all splits');
  const where = `${config.dataset} / ${problems}${sampled}`;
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
  ];
  return `${where}: ${[answererOf(config), ...details].filter(Boolean).join(', ')}`;
}
