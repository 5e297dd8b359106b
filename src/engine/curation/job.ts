import { z } from 'zod';
import { inParallel } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { problemKeys, readProblem, requireDataset } from '../problems/problems.ts';
import { readingOf } from '../vision/readings.ts';
import { refreshAudit } from './refresh.ts';
import { type AuditSummary, summarizeAudit } from './summary.ts';

export const auditConfigSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  /** Runs the diagram parser on the images that it has not read. Readings that exist are always used. */
  readDiagrams: z.boolean().optional(),
});

export type AuditConfig = z.infer<typeof auditConfigSchema>;

export interface AuditReport extends AuditSummary {
  /** The problems that were new or changed. */
  checked: number;
}

/** Starting it again does only what is missing, so it needs no other way to resume. */
export const AUDIT_JOB: JobKind<AuditConfig, AuditReport> = {
  name: 'audit',
  prepare: ({ dataset, split }, workspace) => void problemKeys(workspace, requireDataset(workspace, dataset), split),
  async run({ dataset: name, split, readDiagrams }, context) {
    const dataset = requireDataset(context.workspace, name);
    if (readDiagrams) await readDiagramsOf(context, problemKeys(context.workspace, dataset, split));
    const checked = await refreshAudit(context, dataset, split);
    return { ...summarizeAudit(context.workspace, dataset, split), checked };
  },
};

export async function readDiagramsOf(context: WorkContext, keys: readonly number[]): Promise<void> {
  const { workspace, pool, signal } = context;
  const images = [...new Set(keys.flatMap((key) => readProblem(workspace, key).image?.hash ?? []))];
  let done = 0;
  await inParallel(images, 2 * pool.size, async (image) => {
    // An image that cannot be read gets its finding from the checks.
    await readingOf(context, image).catch(() => signal?.throwIfAborted());
    signal?.throwIfAborted();
    context.progress?.(++done, images.length, 'reading diagrams');
  });
}
