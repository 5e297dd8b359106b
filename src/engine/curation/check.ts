import { finding } from '../../core/audit/finding.ts';
import { DEFAULT_TIMEOUT_MS } from '../../core/solver/verdict.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { Checked } from './check-task.ts';
import type { AuditInputs } from './inputs.ts';

/** For a worker that is stuck. The solver keeps to its own limit, well within this. */
export const TASK_TIMEOUT_MS = 6 * DEFAULT_TIMEOUT_MS;

/** A worker that fails costs one problem, and a finding says so. */
export async function checkInPool(
  { pool, signal }: WorkContext,
  { stored, problem, imagePath }: AuditInputs,
): Promise<Checked & { hasFailed?: true }> {
  try {
    const checked = await pool.run('audit', { problem, imagePath }, { signal, timeoutMs: TASK_TIMEOUT_MS });
    const lost = stored.flags.filter(({ kind }) => kind === 'missing-image' && !stored.image);
    return { ...checked, findings: [...checked.findings, ...lost.map(({ message }) => finding('unchecked', message))] };
  } catch (error) {
    signal?.throwIfAborted();
    return { findings: [finding('unchecked', `The checks failed: ${(error as Error).message}`)], hasFailed: true };
  }
}
