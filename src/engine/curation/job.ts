import { z } from 'zod';
import { inParallel } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { problemKeys, requireDataset } from '../problems/problems.ts';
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
  const sql = 'SELECT image, coalesce(pixel_hash, image) AS pixels FROM problems WHERE key = ? AND image IS NOT NULL';
  const images = keys.flatMap((key) => workspace.get<{ image: string; pixels: string }>(sql, key) ?? []);
  const pictures = [...Map.groupBy(images, ({ pixels }) => pixels).values()];
  let done = 0;
  await inParallel(pictures, 2 * pool.size, async (alike) => {
    // An image that cannot be read gets its finding from the checks.
    for (const { image } of alike)
      await readingOf(context, image, alike[0]?.image).catch(() => signal?.throwIfAborted());
    signal?.throwIfAborted();
    context.progress?.(++done, pictures.length, 'reading diagrams');
  });
}
