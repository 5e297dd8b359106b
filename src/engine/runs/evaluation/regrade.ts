import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { InputError } from '../../../core/common/errors.ts';
import { gradeVerdict } from '../../../core/runs/evaluation/attempt.ts';
import { type Scoring, scoringOf } from '../../../core/runs/evaluation/scoring.ts';
import { decidingSample, gradeSample } from '../../../core/runs/evaluation/vote.ts';
import type { WorkContext } from '../../jobs/context.ts';
import { updateJob } from '../../jobs/records.ts';
import { readCall } from '../../models/calls.ts';
import { readProblem } from '../../problems/problems.ts';
import { codeVersion } from '../../store/code-versions.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { readExperiment } from '../experiments/records.ts';
import { type Evaluation, evaluationsOf } from '../results.ts';
import { rowOf } from '../rows.ts';
import { type RunRow, rowPages, writeRow } from '../run-rows.ts';
import { diagnoseRows } from './diagnose-rows.ts';

/**
 * Grades the stored replies of a run's whole experiment again, by today's grader and keys, so that its cells stay
 * comparable. Returns how many outcomes changed.
 */
export async function regrade(context: WorkContext, id: number, scoring: Partial<Scoring> = {}): Promise<number> {
  const { runs } = readExperiment(context.workspace, id);
  const evaluations = evaluationsOf(runs);
  if (evaluations.length === 0) throw new InputError(`Run ${id} is no evaluation, so it has no replies to grade.`);
  const running = evaluations.find(({ status }) => status === 'running');
  if (running) throw new InputError(`Run ${running.id} is still running.`);
  let changed = 0;
  for (const run of evaluations) changed += await regradeRun(context.workspace, run, scoring);
  for (const run of evaluations) await diagnoseRows(context, run.id);
  return changed;
}

async function regradeRun(workspace: Workspace, run: Evaluation, scoring: Partial<Scoring>): Promise<number> {
  const { id } = run;
  const used = scoringOf(run.config.method);
  const { rule = used.rule, measure = used.measure, unsolved = used.unsolved } = scoring;
  const grading = { ...run.config.method, rule, measure, unsolved };
  // Where the solver had no part, nothing of an earlier version will be left.
  const code = run.config.method.answerer === 'model' ? codeVersion('verdict') : run.code;
  // If this is cut short, the run shows as stale.
  workspace.transaction(() => updateJob(workspace, id, { config: { ...run.config, method: grading }, code: '' }));
  let changed = 0;
  const regradeRow = ({ key, id: _id, split: _split, revision: _revision, ...row }: RunRow): void => {
    if (row.outcome === 'failed') return;
    const problem = readProblem(workspace, key);
    const samples = (row.samples ?? []).map(({ call }) =>
      gradeSample({ ...readCall(workspace, id, call), call }, grading, problem),
    );
    const verdict = { status: row.status ?? 'unsolved', value: row.value, exact: row.exact ?? null };
    const { outcome, answer, value } =
      samples.length > 0 ? decidingSample(samples, measure) : gradeVerdict(verdict, grading, problem);
    const graded = { ...row, samples, outcome, answer, value, diagnosis: undefined };
    writeRow(workspace, id, key, rowOf(problem, grading.mode, graded));
    if (outcome !== row.outcome) changed++;
  };
  for (const rows of rowPages(workspace, id)) {
    await inShortTransactions(workspace, rows, regradeRow);
    await yieldToEventLoop();
  }
  updateJob(workspace, id, { code });
  return changed;
}
