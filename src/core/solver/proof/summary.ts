import type { ProofStep } from '../verdict.ts';

/** What releases and breakdowns say of a proof. */
export interface ProofSummary {
  /** Each once, in the order of their first use. */
  theorems: string[];
  steps: number;
}

export const theoremSteps = (proof: readonly ProofStep[]): ProofStep[] =>
  proof.filter(({ kind }) => kind === 'theorem');

export function summaryOf(proof: readonly ProofStep[]): ProofSummary {
  return { theorems: [...new Set(theoremSteps(proof).map(({ theorem }) => theorem))], steps: proof.length };
}
