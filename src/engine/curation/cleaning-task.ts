import { accountOf } from '../../core/audit/account/account.ts';
import type { AuditCase } from '../../core/audit/case.ts';
import { doubtfulKey } from '../../core/audit/doubtful-key.ts';
import { missingGivens } from '../../core/audit/gaps.ts';
import type { CleaningCase } from '../../core/cleaning/case.ts';
import { type GradedProposal, propose } from '../../core/cleaning/proposal.ts';
import { quickVerdict } from '../../core/cleaning/search.ts';
import { omit } from '../../core/common/lists.ts';
import { solverInput } from '../../core/solver/input.ts';

/** Proofs would make the stored proposals many times larger, so one is worked out again when it is shown. */
export type FoundProposal = Omit<GradedProposal, 'proof'>;

export interface Found {
  proposal?: FoundProposal;
  /** Why the key is in doubt, where that is what keeps the problem from a proposal. */
  keyDoubt?: string;
}

/** A worker's task. */
export function proposeTask(problem: AuditCase & CleaningCase): Found {
  const before = quickVerdict(solverInput(problem.formalization));
  const proposal = propose(problem, problem.key, before);
  if (proposal) return { proposal: omit(proposal, ['proof']) };
  if (before.status !== 'unsolved') return {};
  return { keyDoubt: doubtfulKey(problem, before, missingGivens(accountOf(problem).gaps))?.message };
}
