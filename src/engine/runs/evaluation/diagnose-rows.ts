import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { chunks } from '../../../core/common/lists.ts';
import { WORKING } from '../../../core/problem/formalization.ts';
import type { Explanation } from '../../../core/runs/diagnosis/diagnose.ts';
import { NOTHING } from '../../../core/runs/evaluation/settings.ts';
import { mapAll } from '../../jobs/concurrency.ts';
import type { WorkContext } from '../../jobs/context.ts';
import { type Job, readJob } from '../../jobs/records.ts';
import { readCall } from '../../models/calls.ts';
import { formalizationAsOf, problemAsOf } from '../../problems/as-of.ts';
import { Batch } from '../../problems/batch.ts';
import { patchRow, provedInExperiment, type RunRow, rowPages } from '../run-rows.ts';
import type { EvaluateConfig } from './plan.ts';

const ROWS_AT_ONCE = 50;

export interface Diagnosis extends Partial<Explanation> {
  /** The problem's labels prove its key, so a miss is not label noise. */
  isProved: boolean;
  /** The reply that `falseMeasure` points into. */
  call?: string;
}

/** After the replies are in, so that the solver takes no time from the requests. */
export async function diagnoseRows(context: WorkContext, id: number): Promise<void> {
  const { workspace, pool, signal } = context;
  const run = readJob(workspace, id) as Job<EvaluateConfig>;
  if (run.config.diagnose === false) return;
  const { forms, method, annotate } = run.config;
  context.progress?.(run.total, run.total, 'Checking the answers with the solver');

  const diagnose = async (row: RunRow): Promise<Diagnosis> => {
    const problem = problemAsOf(workspace, row.key, run.asOf);
    const labels = formalizationAsOf(workspace, row.key, WORKING, run.asOf);
    // The cells of a grid have the same problems, and need not each prove them.
    const isProved =
      provedInExperiment(workspace, run.experiment, row.key) ??
      (await pool.run('provesKey', { key: problem, labels }, { signal }));
    if (row.outcome !== 'wrong') return { isProved };
    const call = row.samples?.find(({ answer }) => answer === row.answer)?.call;
    const textOf = (name: string | undefined): string => (name ? readCall(workspace, id, name).text : '');
    const stored = formalizationAsOf(workspace, row.key, forms, run.asOf);
    const description =
      method.given === NOTHING
        ? undefined
        : row.generation
          ? { text: textOf(row.generation), isAnnotated: annotate }
          : stored;
    const wrong = { key: problem, question: problem.text, labels, description, reply: textOf(call), isProved };
    return { isProved, call, ...(await pool.run('explainWrongAnswer', wrong, { signal })) };
  };

  const batch = new Batch(context);
  const store = (some: RunRow[], diagnoses: (Diagnosis | undefined)[]): void => {
    for (const [index, { key, message }] of some.entries()) {
      // A check that fails costs only its own row's diagnosis, and that row says why.
      const remark = `The solver could not check this answer: ${batch.causeOf(key)}`;
      const diagnosis = diagnoses[index];
      patchRow(
        workspace,
        id,
        key,
        diagnosis ? { diagnosis } : { message: `${message.replace(remark, '')} ${remark}`.trim() },
      );
    }
  };
  // One worker stays free for the images of the runs that are still asking.
  const width = Math.max(1, pool.size - 1);
  for (const rows of rowPages(workspace, id)) {
    const open = rows.filter((row) => row.outcome !== 'failed' && !row.diagnosis);
    for (const some of chunks(open, ROWS_AT_ONCE)) {
      const diagnoses = await mapAll(some, width, (row) => batch.attempt(row.key, () => diagnose(row)));
      workspace.transaction(() => store(some, diagnoses));
    }
    await yieldToEventLoop(undefined, { signal });
  }
}
