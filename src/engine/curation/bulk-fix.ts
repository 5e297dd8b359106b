import { z } from 'zod';
import { type FixedLiteral, MECHANICAL_FIX_NAMES, type MechanicalFix } from '../../core/audit/mechanical.ts';
import type { BadItem } from '../../core/common/bad-item.ts';
import { chunks } from '../../core/common/lists.ts';
import { addedBy, removedBy } from '../../core/editing/edits.ts';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import { mapInOrder } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import type { JobKind } from '../jobs/runner.ts';
import { Batch } from '../problems/batch.ts';
import { requireDataset } from '../problems/datasets.ts';
import { readPart } from '../problems/parts.ts';
import { problemKeys, readProblem } from '../problems/problems.ts';
import { type BatchChange, type BatchReport, ChangeBatch, type Listed, PROBLEMS_A_COMMIT } from './change-batches.ts';
import { codeOf } from './inputs.ts';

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
  /** Every problem that changes. */
  listed: Listed;
  failed: BadItem[];
}

const CHANGES_SHOWN = 300;

interface Fixed extends BatchChange {
  changes: FixedLiteral[];
  code: string;
}

/** Changes nothing. `onChange` hears of every change, however many there are. */
export function previewBulkFix(
  context: WorkContext,
  scope: BulkScope,
  onChange?: (change: BulkChange) => void,
): Promise<BulkReport> {
  return walk(context, new Batch(context), scope, { onChange });
}

/** With `listed`, from a preview, it makes those changes and no others. */
export const BULK_FIX_JOB: JobKind<BulkScope & { author: string; listed?: Listed }, BulkReport & BatchReport> = {
  name: 'bulk-fix',
  async run({ listed, ...scope }, context) {
    const batch = new Batch(context);
    const changeBatch = new ChangeBatch(context, batch);
    const codes = listed && new Map(listed.map(({ key, code }) => [key, code]));
    const save = (keys: number[], fixed: Fixed[]): Promise<Fixed[]> =>
      changeBatch.add(keys, (key) => {
        const item = fixed.find(({ problem }) => problem === key);
        const isAsListed = !codes || batch.causeOf(key) || item?.code === codes.get(key);
        return isAsListed ? item : changeBatch.leave(key, 'It was changed after the preview.');
      });
    return {
      ...(await walk(context, batch, scope, { only: codes && [...codes.keys()], save })),
      ...changeBatch.report,
    };
  },
};

interface WalkOptions {
  only?: number[];
  /** Returns the changes that were made. */
  save?(keys: number[], fixed: Fixed[]): Promise<Fixed[]>;
  onChange?(change: BulkChange): void;
}

async function walk(
  context: WorkContext,
  batch: Batch,
  { dataset, split, fixes }: BulkScope,
  { only, save, onChange }: WalkOptions,
): Promise<BulkReport> {
  const { workspace, pool, signal } = context;
  const keys = only ?? problemKeys(workspace, requireDataset(workspace, dataset), split);
  const fix = async (some: number[]): Promise<Fixed[]> => {
    const contents = some.map((problem) => readPart(workspace, problem, WORKING));
    const results = await pool.run('mechanicalFixes', { contents, fixes }, { signal, timeoutMs: TASK_TIMEOUT_MS });
    return some.flatMap((problem, index) => {
      const [before, result] = [contents[index] as Formalization, results[index]];
      return result ? { problem, label: 'Mechanical fixes', before, ...result, code: codeOf(result.changes) } : [];
    });
  };
  const groups = mapInOrder(chunks(keys, PROBLEMS_A_COMMIT), pool.size, async (some) => ({
    some,
    fixed: await batch.attemptTogether(some, fix),
  }));
  const counts = { syntax: 0, capitals: 0, repeats: 0 };
  const shown: BulkChange[] = [];
  const listed: Listed = [];
  let done = 0;
  for await (const { some, fixed } of groups) {
    for (const { problem, changes, code } of save ? await save(some, fixed) : fixed) {
      const { id, split } = readProblem(workspace, problem);
      listed.push({ key: problem, code });
      for (const each of changes) {
        const [before, after] = [removedBy(each.edit)?.text ?? '', addedBy(each.edit)?.text ?? null];
        const change = { id, split, ...each, before, after };
        if (++counts[change.fix] <= CHANGES_SHOWN) shown.push(change);
        onChange?.(change);
      }
    }
    done += some.length;
    context.progress?.(done, keys.length);
  }
  return { problems: listed.length, counts, changes: shown, listed, failed: batch.failed };
}
