import { z } from 'zod';
import { type FixedLiteral, MECHANICAL_FIX_NAMES, type MechanicalFix } from '../../core/audit/mechanical.ts';
import { chunks } from '../../core/common/lists.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { mapInOrder } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { lastRevision } from '../problems/history.ts';
import { readPart } from '../problems/parts.ts';
import { problemKeys, readProblem, requireDataset } from '../problems/problems.ts';
import { writePart } from '../problems/revisions.ts';
import { refreshProblems } from './refresh.ts';

export const bulkScopeSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  fixes: z.array(z.enum(MECHANICAL_FIX_NAMES)),
});

export type BulkScope = z.infer<typeof bulkScopeSchema>;

export interface BulkChange extends FixedLiteral {
  id: string;
  split: string;
}

export interface BulkReport {
  problems: number;
  counts: Record<MechanicalFix, number>;
  /** The first changes of each fix. */
  changes: BulkChange[];
}

export const BULK_LABEL = 'Mechanical fixes';
export const PROBLEMS_A_COMMIT = 100;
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
  run: ({ author, ...scope }, context) => walk(context, scope, { job: context.id, author }),
};

async function walk(
  context: WorkContext,
  { dataset, split, fixes }: BulkScope,
  saving?: { job: number; author: string },
  onChange?: (change: BulkChange) => void,
): Promise<BulkReport> {
  const { workspace, pool, signal } = context;
  const keys = problemKeys(workspace, requireDataset(workspace, dataset), split);
  const report: BulkReport = { problems: 0, counts: { syntax: 0, capitals: 0, repeats: 0 }, changes: [] };
  const lots = mapInOrder(chunks(keys, PROBLEMS_A_COMMIT), pool.size, async (some) => {
    const read = some.map((problem) => ({ problem, base: lastRevision(workspace, problem, WORKING).revision }));
    const contents = read.map(({ problem }) => readPart(workspace, problem, WORKING));
    const results = await pool.run('mechanicalFixes', { contents, fixes }, { signal });
    return read.flatMap((each, index) => (results[index] ? [{ ...each, ...results[index] }] : []));
  });
  let done = 0;
  for await (const lot of lots) {
    const fixed = !saving
      ? lot
      : workspace.transaction(() => {
          // A problem that someone edited in the last moment is left as they made it.
          const untouched = lot.filter(
            ({ problem, base }) => lastRevision(workspace, problem, WORKING).revision === base,
          );
          for (const { problem, content } of untouched) {
            const edit = { problem, part: WORKING, content, label: BULK_LABEL, isUnseen: true };
            workspace.run(
              'INSERT INTO bulk_edits VALUES (?, ?, ?)',
              saving.job,
              problem,
              writePart(workspace, edit, saving.author),
            );
          }
          return untouched;
        });
    for (const { problem, changes } of fixed) {
      const { id, split } = readProblem(workspace, problem);
      report.problems++;
      for (const change of changes.map((each) => ({ id, split, ...each }))) {
        if (++report.counts[change.fix] <= CHANGES_SHOWN) report.changes.push(change);
        onChange?.(change);
      }
    }
    if (saving)
      await refreshIfAudited(
        context,
        fixed.map(({ problem }) => problem),
      );
    done = Math.min(done + PROBLEMS_A_COMMIT, keys.length);
    context.progress?.(done, keys.length);
  }
  return report;
}

export async function refreshIfAudited(context: WorkContext, keys: readonly number[]): Promise<void> {
  await refreshProblems(
    context,
    keys.filter((key) => context.workspace.get('SELECT 1 FROM audits WHERE problem = ?', key)),
  );
}
