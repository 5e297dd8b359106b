import { InputError } from '../../core/common/errors.ts';
import type { Criterion } from '../../core/runs/evaluation/settings.ts';
import type { Verdict } from '../../core/solver/verdict.ts';
import type { Engine } from '../api/engine.ts';
import { type CallRecord, readCall } from '../models/calls.ts';
import { problemAsOf } from '../problems/as-of.ts';
import type { StoredProblem } from '../problems/problems.ts';
import { shownVerdict } from './proofs.ts';
import { readRating } from './ratings.ts';
import { readRun } from './results.ts';
import { type RunRow, readRows } from './run-rows.ts';

export interface RowInspection {
  problem: StoredProblem;
  row: RunRow;
  /** Every call that the row names, with its exact prompt. */
  calls: Record<string, CallRecord>;
  /** Where the solver took part: its verdict on the same input. */
  verdict: Verdict | null;
  /** The asker's own. */
  rating: Criterion[] | null;
}

export async function inspectRow(
  { workspace, livePool, author }: Engine,
  id: number,
  key: number,
): Promise<RowInspection> {
  const run = readRun(workspace, id);
  const [row] = readRows(workspace, id, key);
  const problem = problemAsOf(workspace, key, run.asOf);
  if (!row) throw new InputError(`Run ${id} has no result for problem ${problem.id}.`);
  const names = [row.generation, ...[...(row.samples ?? []), ...(row.rounds ?? [])].map(({ call }) => call)].filter(
    (name) => name !== undefined,
  );
  const calls = Object.fromEntries(names.map((name) => [name, readCall(workspace, id, name)]));
  const verdict = row.status ? await shownVerdict({ workspace, pool: livePool }, run, row) : null;
  return { problem, row, calls, verdict, rating: readRating(workspace, { run: id, problem: key, author }) };
}
