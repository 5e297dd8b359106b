import { InputError } from '../../../core/common/errors.ts';
import { expectedAnswer } from '../../../core/grading/reply.ts';
import { gradeVerdict } from '../../../core/runs/evaluation/attempt.ts';
import { type Scoring, scoringOf } from '../../../core/runs/evaluation/scoring.ts';
import { decidingSample, gradeSample } from '../../../core/runs/evaluation/vote.ts';
import type { WorkContext } from '../../jobs/context.ts';
import { readJob } from '../../jobs/records.ts';
import { readCall } from '../../models/calls.ts';
import { readProblem } from '../../problems/problems.ts';
import { codeVersion } from '../../store/code-versions.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { readExperiment } from '../experiments/records.ts';
import type { RunRow } from '../results.ts';
import { type Evaluation, evaluationsOf, rowsInTurns } from '../results.ts';
import { storeRow } from '../rows.ts';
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
  const code = run.config.method.answerer === 'model' ? codeVersion('verdict') : readJob(workspace, id).code;
  // If this is cut short, the run shows as stale.
  workspace.run(
    "UPDATE jobs SET config = json_set(config, '$.method', json(?)), code = '' WHERE key = ?",
    JSON.stringify(grading),
    id,
  );
  let changed = 0;
  const regradeRow = ({ key, id: _id, split: _split, revision: _revision, ms, ...row }: RunRow): void => {
    if (row.outcome === 'failed') return;
    const problem = readProblem(workspace, key);
    const samples = (row.samples ?? []).map(({ call }) =>
      gradeSample({ ...readCall(workspace, id, call), call }, grading, problem),
    );
    const verdict = { status: row.status ?? 'unsolved', value: row.value, exact: row.exact ?? null };
    const { outcome, answer, value } =
      samples.length > 0 ? decidingSample(samples, measure) : gradeVerdict(verdict, grading, problem);
    storeRow(workspace, id, problem, {
      ...row,
      ms: ms ?? undefined,
      diagnosis: undefined,
      samples,
      outcome,
      answer,
      value,
      expected: expectedAnswer(problem, grading.mode),
    });
    if (outcome !== row.outcome) changed++;
  };
  for await (const rows of rowsInTurns(workspace, id)) await inShortTransactions(workspace, rows, regradeRow);
  workspace.run('UPDATE jobs SET code = ? WHERE key = ?', code, id);
  return changed;
}
