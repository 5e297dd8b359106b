import type { AuditCase } from '../../core/audit/case.ts';
import type { CleaningCase } from '../../core/cleaning/case.ts';
import { type Proposal, propose } from '../../core/cleaning/proposal.ts';
/** A worker's task. The key is handed over apart from all that shapes the proposal. */
export function proposeTask({
  key,
  text,
  formalization,
  reading,
  others,
}: AuditCase & CleaningCase): Proposal | undefined {
  return propose({ text, formalization, reading, others }, key);
}
