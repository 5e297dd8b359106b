import type { Account } from '../../core/audit/account/entries.ts';
import { provesKey, type Standing, standingFrom, withProof } from '../../core/audit/account/standing.ts';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import { APPROVED_STATES } from '../../core/problem/review.ts';
import { solverInput } from '../../core/solver/input.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS, type WorkerPool } from '../jobs/pool.ts';
import { solveInPool } from '../jobs/solve-in-pool.ts';
import { Batch } from '../problems/batch.ts';
import { draftedAmong } from '../problems/credits.ts';
import { drawingOf } from '../problems/drawings.ts';
import { missingImageOf, readProblem } from '../problems/problems.ts';
import { problemRows } from '../problems/search.ts';
import { readingOf } from '../vision/readings.ts';
import { readInputs } from './inputs.ts';
import { readDiagramsOf } from './job.ts';
import { refreshProblems } from './refresh.ts';

/** Labels or a question that are being edited. What is left out is as it is stored. */
export interface Unsaved {
  formalization?: Formalization;
  text?: string;
}

/** Reads the diagram first if need be. `pool` makes the account, so that it need not wait behind a batch. */
export async function accountFor(
  context: WorkContext,
  key: number,
  unsaved: Unsaved = {},
  pool: WorkerPool = context.pool,
): Promise<Account> {
  const stored = readProblem(context.workspace, key);
  const formalization = unsaved.formalization ?? readInputs(context.workspace, key).problem.formalization;
  const text = unsaved.text ?? stored.text;
  const drawing = drawingOf(context.workspace, { ...stored, text }, formalization);
  const input = {
    text,
    formalization,
    drafted: draftedAmong(context.workspace, key, WORKING, formalization.literals),
    drawing,
    reading: stored.image && !drawing ? await readingOf(context, stored.image.hash) : undefined,
    isTextOnly: !stored.image && !missingImageOf(stored),
  };
  return pool.run('account', input, { signal: context.signal, timeoutMs: TASK_TIMEOUT_MS });
}

export interface Evidence {
  formalization: Formalization;
  /** With the gaps of its proof. */
  account: Account;
  standing: Standing;
}

/** The whole account of a problem as it is stored. */
export async function evidenceFor(context: WorkContext, key: number): Promise<Evidence> {
  const { workspace, pool } = context;
  const { formalization, key: answerKey } = readInputs(workspace, key).problem;
  const verdict = await solveInPool(pool, solverInput(formalization));
  const account = withProof(await accountFor(context, key, { formalization }), verdict);
  const isApproved = problemRows(workspace, [key]).some(({ review }) => APPROVED_STATES.includes(review));
  return {
    formalization,
    account,
    standing: standingFrom(provesKey(verdict, answerKey), account.gaps.length, isApproved),
  };
}

/** Reads the diagrams of these problems, and stores their accounts' gaps with their audits. */
export async function refreshAccounts(
  context: WorkContext,
  keys: readonly number[],
  batch = new Batch(context),
): Promise<void> {
  if (keys.length === 0) return;
  await readDiagramsOf(context, keys, batch);
  await refreshProblems(context, keys, (done, total) => context.progress?.(done, total, 'checking labels'));
}
