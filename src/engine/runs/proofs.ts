import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { InputError } from '../../core/common/errors.ts';
import { chunks } from '../../core/common/lists.ts';
import { outcomeOf } from '../../core/grading/outcome.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { asFormalization } from '../../core/runs/evaluation/attempt.ts';
import { solverInput } from '../../core/solver/input.ts';
import { type ProofSummary, summaryOf } from '../../core/solver/proof/summary.ts';
import { FOR_READERS, type Verdict } from '../../core/solver/verdict.ts';
import { mapAll } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import { solveInPool } from '../jobs/solve-in-pool.ts';
import { readCall } from '../models/calls.ts';
import { formalizationAsOf, problemAsOf } from '../problems/as-of.ts';
import { factsOf } from './kinds.ts';
import { type Run, readRun } from './results.ts';
import { patchRow, type RunRow, rowPages } from './run-rows.ts';

const ROWS_AT_ONCE = 50;

/** A summary without steps says that the row has no proof. */
const NO_PROOF = summaryOf([]);

/** The solver's verdict on the input that it had for this row, with the proof that readers are shown. */
export function shownVerdict({ workspace, pool, signal }: WorkContext, run: Run, row: RunRow): Promise<Verdict> {
  const stored = formalizationAsOf(workspace, row.key, run.forms, run.asOf);
  const solved = row.generation ? asFormalization(readCall(workspace, run.id, row.generation).text, stored) : stored;
  return solveInPool(pool, solverInput(solved), { ...factsOf(run).solver, ...FOR_READERS }, signal);
}

/** Gives each row the theorems and steps of its proof. A run does not, since that takes a further search. */
export async function summarizeProofs(context: WorkContext, id: number): Promise<void> {
  const { workspace, pool, signal } = context;
  const run = readRun(workspace, id);
  if (!run.hasRows) throw new InputError(`Run ${id} has no result for each problem to break down.`);
  for (const rows of rowPages(workspace, id)) {
    for (const some of chunks(rows.filter(lacksSummary), ROWS_AT_ONCE)) {
      const summaries = await mapAll(some, pool.size, (row) => summaryFor(context, run, row));
      workspace.transaction(() => {
        for (const [index, { key }] of some.entries()) patchRow(workspace, id, key, { proof: summaries[index] });
      });
    }
    await yieldToEventLoop(undefined, { signal });
  }
}

export const lacksSummary = ({ proof, outcome }: RunRow): boolean => !proof && outcome !== 'failed';

/** Where only a model answered, the proof is that of the problem's labels, unless it contradicts the key. */
async function summaryFor(context: WorkContext, run: Run, row: RunRow): Promise<ProofSummary> {
  const { workspace, pool, signal } = context;
  if (row.status) {
    const verdict = row.status === 'solved' && (await shownVerdict(context, run, row));
    return verdict && verdict.status === 'solved' ? summaryOf(verdict.proof) : NO_PROOF;
  }
  const labels = formalizationAsOf(workspace, row.key, WORKING, run.asOf);
  const verdict = await solveInPool(pool, solverInput(labels), FOR_READERS, signal);
  const isRight =
    verdict.status === 'solved' && outcomeOf(verdict, problemAsOf(workspace, row.key, run.asOf)) !== 'wrong';
  return isRight ? summaryOf(verdict.proof) : NO_PROOF;
}
