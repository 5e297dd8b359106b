import { InputError } from '../../core/common/errors.ts';
import { interval95 } from '../../core/grading/statistics.ts';
import type { Criterion } from '../../core/runs/evaluation/settings.ts';
import type { Workspace } from '../store/workspace.ts';
import { readRows } from './run-rows.ts';

// This module owns the table `ratings`.

export interface Stepwise {
  rated: number;
  accuracy: number;
  interval: [number, number];
}

interface Rated {
  run: number;
  problem: number;
  author: string;
}

/** `failed` lists the criteria that the reasoning does not meet; null takes the rating back. */
export function rate(workspace: Workspace, rated: Rated, failed: Criterion[] | null): void {
  const isDone = readRows(workspace, rated.run, rated.problem).some(({ outcome }) => outcome !== 'failed');
  if (!isDone) throw new InputError(`Run ${rated.run} has no result for that problem.`);
  if (failed === null)
    workspace.run('DELETE FROM ratings WHERE run = @run AND problem = @problem AND author = @author', rated);
  else
    workspace.run('INSERT OR REPLACE INTO ratings VALUES (@run, @problem, @author, @failed)', {
      ...rated,
      failed: JSON.stringify(failed),
    });
}

export function readRating(workspace: Workspace, rated: Rated): Criterion[] | null {
  const sql = 'SELECT failed_criteria FROM ratings WHERE run = @run AND problem = @problem AND author = @author';
  return JSON.parse(workspace.value<string>(sql, rated) ?? 'null');
}

export function countRatings(workspace: Workspace, runs: number[]): number {
  const sql = 'SELECT count(*) FROM ratings WHERE run IN (SELECT value FROM json_each(?))';
  return workspace.value<number>(sql, JSON.stringify(runs)) ?? 0;
}

export function deleteRatings(workspace: Workspace, run: number, problem: number): void {
  workspace.run('DELETE FROM ratings WHERE run = ? AND problem = ?', run, problem);
}

/** Of the rated problems, the share whose answer is right and whose reasoning most raters pass on all criteria. */
export function stepwiseAccuracy(workspace: Workspace, run: number): Stepwise | null {
  const problems = workspace.all<{ sound: number }>(
    `SELECT outcome = 'right' AND avg(failed_criteria = '[]') > 0.5 AS sound FROM ratings JOIN run_rows USING (run, problem)
     WHERE run = ? GROUP BY problem`,
    run,
  );
  const [rated, sound] = [problems.length, problems.filter((problem) => problem.sound).length];
  return rated === 0 ? null : { rated, accuracy: sound / rated, interval: interval95(sound, rated) };
}
