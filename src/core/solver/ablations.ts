import type { SolverOptions } from './verdict.ts';

/** Parts of the solver that a run may go without. */
export const ABLATIONS = {
  completion: { option: 'completion', label: 'completion of relations' },
  deduction: { option: 'deduction', label: 'deduction' },
  algebra: { option: 'algebra', label: 'algebra' },
  minimize: { option: 'minimize', label: 'minimizing the proof' },
  construction: { option: 'construction', label: 'construction' },
  diagram: { option: 'diagramFacts', label: 'facts read from the diagram' },
} as const satisfies Record<string, { option: keyof SolverOptions; label: string }>;

export type Ablation = keyof typeof ABLATIONS;

export const ABLATION_NAMES = Object.keys(ABLATIONS) as Ablation[];

export function solverOptions(without: readonly Ablation[], timeoutMs?: number): SolverOptions {
  return { timeoutMs, ...Object.fromEntries(without.map((name) => [ABLATIONS[name].option, false])) };
}
