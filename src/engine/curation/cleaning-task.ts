import type { AuditCase } from '../../core/audit/case.ts';
import type { CleaningCase } from '../../core/cleaning/case.ts';
import { type GradedProposal, propose } from '../../core/cleaning/proposal.ts';
import { omit } from '../../core/common/lists.ts';

/** Proofs would make the stored proposals many times larger, so one is worked out again when it is shown. */
export type FoundProposal = Omit<GradedProposal, 'proof'>;

/** A worker's task. */
export function proposeTask(problem: AuditCase & CleaningCase): FoundProposal | undefined {
  const proposal = propose(problem, problem.key);
  return proposal && omit(proposal, ['proof']);
}
