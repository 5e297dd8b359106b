import { WORKING } from '../../../core/problem/formalization.ts';
import type { DrawnVariant } from '../../images/variants.ts';
import type { RunContext } from '../../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../../jobs/pool.ts';
import { readJob } from '../../jobs/records.ts';
import { formalizationAsOf, problemAsOf } from '../../problems/as-of.ts';
import { Batch } from '../../problems/batch.ts';
import { inputToVary } from '../../vision/originals.ts';
import { deleteRow, insertPlannedRows, pendingProblems } from '../run-rows.ts';
import type { EvaluateConfig } from './plan.ts';

type Redrawn = Pick<DrawnVariant, 'image' | 'formalization'>;

/**
 * Draws the problems that a run has yet to do anew, in the styles of variants and with nothing else changed. One that
 * cannot be drawn leaves the run. The function that it returns throws for a problem whose drawing failed.
 */
export async function redrawProblems(
  context: RunContext,
  { forms, seed }: EvaluateConfig,
): Promise<(key: number) => Redrawn> {
  const { workspace, pool, id, signal } = context;
  await insertPlannedRows(workspace, id, forms, signal);
  const { asOf, total } = readJob(workspace, id);
  const pending = pendingProblems(workspace, id);
  // The total of a run's progress is its number of rows, by which it counts as complete.
  const batch = new Batch({
    ...context,
    progress: (done, _, step) => context.progress(total - pending.length + done, total, step),
  });
  const redrawn = new Map<number, Redrawn>();
  await batch.forEach(pending, 'Drawing the originals anew', async (key) => {
    const labels = formalizationAsOf(workspace, key, WORKING, asOf);
    const input = await inputToVary(context, problemAsOf(workspace, key, asOf), labels, {
      seed,
      count: 1,
      changes: [],
    });
    const task = { ...input, blobs: workspace.blobs.folder };
    const [drawn] = (await pool.run('drawVariants', task, { signal, timeoutMs: TASK_TIMEOUT_MS })).variants;
    if (drawn) redrawn.set(key, drawn);
  });
  const undrawable = pending.filter((key) => !redrawn.has(key) && batch.causeOf(key) === undefined);
  workspace.transaction(() => {
    for (const key of undrawable) deleteRow(workspace, id, key);
  });
  return (key) => {
    const drawn = redrawn.get(key);
    if (!drawn) throw new Error(`It could not be drawn anew. ${batch.causeOf(key)}`);
    return drawn;
  };
}
