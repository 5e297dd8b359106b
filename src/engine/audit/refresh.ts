import type { JobContext } from '../jobs/context.ts';
import type { Dataset } from '../workspace/problems.ts';

export type AuditContext = Pick<JobContext, 'workspace' | 'pool'> & Partial<Pick<JobContext, 'signal' | 'progress'>>;

/** Audits the problems that were never audited, or whose inputs have changed since. */
export async function refreshAudit(_context: AuditContext, _dataset: Dataset): Promise<void> {}

/** Audits again the problems that were edited since their audit. */
export async function refreshEdited(_context: AuditContext): Promise<void> {}
