import { z } from 'zod';
import { type FixedLiteral, MECHANICAL_FIX_NAMES, type MechanicalFix } from '../../core/audit/mechanical.ts';
import { chunks } from '../../core/common/lists.ts';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import { mapInOrder } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { readPart } from '../problems/parts.ts';
import { problemKeys, readProblem, requireDataset } from '../problems/problems.ts';
import { addToLot, type LotItem, PROBLEMS_A_COMMIT } from './lots.ts';

export const bulkScopeSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  fixes: z.array(z.enum(MECHANICAL_FIX_NAMES)),
});

export type BulkScope = z.infer<typeof bulkScopeSchema>;

export interface BulkChange extends FixedLiteral {
  id: string;
  split: string;
  before: string;
  /** Null if it is removed. */
  after: string | null;
}

export interface BulkReport {
  problems: number;
  counts: Record<MechanicalFix, number>;
  /** The first changes of each fix. */
  changes: BulkChange[];
}

const CHANGES_SHOWN = 300;

/** Changes nothing. `onChange` hears of every change, however many there are. */
export function previewBulkFix(
  context: WorkContext,
  scope: BulkScope,
  onChange?: (change: BulkChange) => void,
): Promise<BulkReport> {
  return walk(context, scope, undefined, onChange);
}

export const BULK_FIX_JOB: JobKind<BulkScope & { author: string }, BulkReport> = {
  name: 'bulk-fix',
  run: ({ author, ...scope }, context) => walk(context, scope, (items) => addToLot(context, items, author)),
};

async function walk(
  context: WorkContext,
  { dataset, split, fixes }: BulkScope,
  save?: <Item extends LotItem>(items: Item[]) => Promise<Item[]>,
  onChange?: (change: BulkChange) => void,
): Promise<BulkReport> {
  const { workspace, pool, signal } = context;
  const keys = problemKeys(workspace, requireDataset(workspace, dataset), split);
  const report: BulkReport = { problems: 0, counts: { syntax: 0, capitals: 0, repeats: 0 }, changes: [] };
  const batches = mapInOrder(chunks(keys, PROBLEMS_A_COMMIT), pool.size, async (some) => {
    const contents = some.map((problem) => readPart(workspace, problem, WORKING));
    const results = await pool.run('mechanicalFixes', { contents, fixes }, { signal });
    return some.flatMap((problem, index) =>
      results[index]
        ? [{ problem, label: 'Mechanical fixes', before: contents[index] as Formalization, ...results[index] }]
        : [],
    );
  });
  let done = 0;
  for await (const batch of batches) {
    const fixed = save ? await save(batch) : batch;
    for (const { problem, changes } of fixed) {
      const { id, split } = readProblem(workspace, problem);
      report.problems++;
      for (const change of changes.map((each) => ({
        id,
        split,
        ...each,
        before: each.edit.remove?.text ?? '',
        after: each.edit.add?.text ?? null,
      }))) {
        if (++report.counts[change.fix] <= CHANGES_SHOWN) report.changes.push(change);
        onChange?.(change);
      }
    }
    done = Math.min(done + PROBLEMS_A_COMMIT, keys.length);
    context.progress?.(done, keys.length);
  }
  return report;
}
