import { chunks } from '../../../core/common/lists.ts';
import { WORKING } from '../../../core/problem/formalization.ts';
import type { Explanation } from '../../../core/runs/diagnosis/diagnose.ts';
import { NOTHING } from '../../../core/runs/evaluation/settings.ts';
import { mapAll } from '../../jobs/concurrency.ts';
import type { WorkContext } from '../../jobs/context.ts';
import { readCall } from '../../models/calls.ts';
import { formalizationAsOf, problemAsOf } from '../../problems/as-of.ts';
import { Batch } from '../../problems/batch.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type RunRow, readRun, rowsInTurns } from '../results.ts';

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
  const run = readRun(workspace, id);
  if (run.kind !== 'evaluate' || run.config.diagnose === false) return;
  const { forms, method, annotate } = run.config;
  context.progress?.(run.done, run.total, 'Checking the answers with the solver');

  const diagnose = async (row: RunRow): Promise<Diagnosis> => {
    signal?.throwIfAborted();
    const problem = problemAsOf(workspace, row.key, run.asOf);
    const labels = formalizationAsOf(workspace, row.key, WORKING, run.asOf);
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
  for await (const rows of rowsInTurns(workspace, id, signal)) {
    for (const some of chunks(
      rows.filter((row) => row.outcome !== 'failed' && !row.diagnosis),
      ROWS_AT_ONCE,
    )) {
      // One worker stays free for the images of the runs that are still asking.
      const diagnoses = await mapAll(some, Math.max(1, pool.size - 1), (row) =>
        batch.attempt(row.key, () => diagnose(row)),
      );
      workspace.transaction(() => {
        const sql = 'UPDATE run_rows SET result = json_patch(result, ?) WHERE run = ? AND problem = ?';
        for (const [index, { key, message }] of some.entries()) {
          // A check that fails costs only its own row's diagnosis, and that row says why.
          const remark = `The solver could not check this answer: ${batch.causeOf(key)}`;
          const patch = diagnoses[index]
            ? { diagnosis: diagnoses[index] }
            : { message: `${message.replace(remark, '')} ${remark}`.trim() };
          workspace.run(sql, JSON.stringify(patch), id, key);
        }
      });
    }
  }
}

/** The cells of a grid have the same problems, and need not each prove them. */
function provedInExperiment(workspace: Workspace, experiment: number, problem: number): boolean | undefined {
  const found = workspace.get<{ proved: number }>(
    `SELECT r.result ->> '$.diagnosis.isProved' AS proved FROM jobs j CROSS JOIN run_rows r ON r.run = j.key AND r.problem = ?
     WHERE j.experiment = ? AND proved IS NOT NULL LIMIT 1`,
    problem,
    experiment,
  );
  return found && found.proved === 1;
}
