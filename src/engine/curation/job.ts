import { z } from 'zod';
import type { BadItem } from '../../core/common/bad-item.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { Batch, badItems } from '../problems/batch.ts';
import { requireDataset } from '../problems/datasets.ts';
import { drawingOf } from '../problems/drawings.ts';
import { missingImageOf, pictureOf, problemKeys, readProblem } from '../problems/problems.ts';
import { isVariant } from '../problems/variants.ts';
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
  /** Problems whose diagram or checks failed. The next audit tries them again. */
  failed: BadItem[];
  /** Problems whose image shows no diagram, or was not imported. */
  unread: BadItem[];
}

/** Starting it again does only what is missing, so it needs no other way to resume. */
export const AUDIT_JOB: JobKind<AuditConfig, AuditReport> = {
  name: 'audit',
  prepare: ({ dataset, split }, workspace) => void problemKeys(workspace, requireDataset(workspace, dataset), split),
  async run({ dataset: name, split, readDiagrams }, context) {
    const dataset = requireDataset(context.workspace, name);
    const batch = new Batch(context);
    const toRead = readDiagrams ? problemKeys(context.workspace, dataset, split) : [];
    const unread = await readDiagramsOf(context, toRead, batch);
    const checked = await refreshAudit(context, dataset, split, batch);
    return { ...summarizeAudit(context.workspace, dataset, split), checked, failed: batch.failed, unread };
  },
};

/** Returns the problems whose image shows no diagram, or was not imported. Those on which the parser failed are the batch's. */
export async function readDiagramsOf(
  context: WorkContext,
  wanted: readonly number[],
  batch = new Batch(context),
): Promise<BadItem[]> {
  const { workspace } = context;
  // No account rests on the reading of a page that the studio drew.
  const keys = wanted.filter(
    (key) => !(isVariant(workspace, key) && drawingOf(workspace, readProblem(workspace, key))),
  );
  const problems = keys.flatMap((key) => {
    const picture = pictureOf(workspace, key);
    return picture ? { key, ...picture } : [];
  });
  // Problems that show the same pixels are done one after another, so that the picture is read once.
  const pictures = new Map(
    [...Map.groupBy(problems, ({ pixelHash }) => pixelHash).values()].map((alike) => [alike[0]?.key ?? 0, alike]),
  );
  const refusals = new Map<number, string>();
  const withImage = new Set(problems.map(({ key }) => key));
  for (const key of keys.filter((each) => !withImage.has(each))) {
    const lost = batch.attemptNow(key, () => missingImageOf(readProblem(workspace, key)));
    if (lost) refusals.set(key, lost);
  }
  await batch.forEach([...pictures.keys()], 'reading diagrams', async (first) => {
    let twin: string | undefined;
    for (const { key, image } of pictures.get(first) ?? []) {
      const reading = await batch.attempt(key, () => readingOf(context, image, twin));
      if (reading) twin = image;
      if (reading?.refusal) refusals.set(key, reading.refusal);
    }
  });
  return badItems(workspace, refusals);
}
