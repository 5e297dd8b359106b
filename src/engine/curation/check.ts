import { finding } from '../../core/audit/finding.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import type { Batch } from '../problems/batch.ts';
import { missingImageOf } from '../problems/problems.ts';
import type { Checked } from './check-task.ts';
import { readInputs } from './inputs.ts';

export interface Audited extends Checked {
  key: number;
  /** Of the inputs that were checked. Without it the checks are not whole, and the next audit tries again. */
  hash?: string;
}

/** Where the checks fail, a finding says so, and the batch has the problem among its failures. */
export async function checkInPool(
  { workspace, pool, signal }: WorkContext,
  batch: Batch,
  key: number,
  forms?: string,
): Promise<Audited> {
  try {
    const { stored, problem, imagePath, hash } = readInputs(workspace, key, forms);
    const checked = await pool.run('audit', { problem, imagePath }, { signal, timeoutMs: TASK_TIMEOUT_MS });
    const { imageFault } = checked;
    if (imageFault) batch.fail(key, imageFault);
    const unseen = imageFault ?? missingImageOf(stored);
    const findings = [...checked.findings, ...(unseen ? [finding('unchecked', unseen)] : [])];
    return { ...checked, key, findings, hash: imageFault ? undefined : hash };
  } catch (error) {
    batch.fail(key, error);
    return { key, findings: [finding('unchecked', `The checks failed: ${(error as Error).message}`)] };
  }
}
