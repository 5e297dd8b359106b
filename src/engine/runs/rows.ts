import { decimal } from '../../core/common/numbers.ts';
import { categoriesOf } from '../../core/grading/categories.ts';
import type { Outcome } from '../../core/grading/outcome.ts';
import { expectedAnswer, type GradingMode } from '../../core/grading/reply.ts';
import { goldValue, judgeValue } from '../../core/grading/value.ts';
import { describeDoubt } from '../../core/narration/caveats.ts';
import { type Formalization, literalTexts } from '../../core/problem/formalization.ts';
import type { Verdict } from '../../core/solver/verdict.ts';
import { mapAll } from '../jobs/concurrency.ts';
import type { RunContext } from '../jobs/context.ts';
import { readJob } from '../jobs/records.ts';
import { formalizationAsOf, problemAsOf } from '../problems/as-of.ts';
import type { StoredProblem } from '../problems/problems.ts';
import { withoutWaiting } from '../store/short-transactions.ts';
import { insertPlannedRows, pendingProblems, type RowDetails, type StoredRow, writeRow } from './run-rows.ts';

/** Rows are stored in batches. Model calls are stored one by one, before. */
const STORE_EVERY_MS = 200;

const BLANK_DETAILS: RowDetails = { answer: null, expected: null, gold: null, message: '', shapes: [], goals: [] };

export interface RowResult extends Partial<StoredRow> {
  outcome: Outcome;
  value: number | null;
  /** Runs in the transaction that stores the row. */
  store?(): void;
}

export function verdictFields(verdict: Verdict): Omit<RowResult, 'outcome'> {
  const { status, value, exact, computed, intended, proof, ms, doubts } = verdict;
  const message = doubts.length > 0 ? describeDoubt(doubts.join(' ')) : verdict.message;
  const answer = value === null ? null : (exact ?? decimal(value));
  return {
    status,
    value,
    exact,
    computed,
    intended,
    message,
    ms,
    steps: proof.length,
    answer,
    ...(doubts.length > 0 && { doubts }),
  };
}

/** Does the rows that have no outcome, or failed. An error in one row is that row's outcome, and stops no other. */
export async function workRows(
  { workspace, id: run, progress, signal }: RunContext,
  { forms, width, mode = 'completion' }: { forms: string; width: number; mode?: GradingMode },
  work: (problem: StoredProblem, formalization: Formalization) => Promise<RowResult>,
): Promise<void> {
  await insertPlannedRows(workspace, run, forms, signal);
  const { total, asOf } = readJob(workspace, run);
  const pending = pendingProblems(workspace, run);
  const unstored: { key: number; row: StoredRow; store?(): void }[] = [];
  let done = total - pending.length;
  let storedAt = 0;
  const flush = (): void => {
    withoutWaiting(workspace, () => {
      for (const { key, row, store } of unstored.splice(0)) {
        store?.();
        writeRow(workspace, run, key, row);
      }
    });
    storedAt = performance.now();
  };
  const attempt = async (key: number): Promise<(typeof unstored)[number]> => {
    let problem: StoredProblem | undefined;
    let categories: Partial<RowDetails> = {};
    try {
      problem = problemAsOf(workspace, key, asOf);
      const formalization = formalizationAsOf(workspace, key, forms, asOf);
      categories = categoriesOf(problem, literalTexts(formalization));
      const { store, ...result } = await work(problem, formalization);
      return { key, store, row: rowOf(problem, mode, { ...categories, ...result }) };
    } catch (error) {
      signal.throwIfAborted();
      const failed = {
        ...categories,
        outcome: 'failed',
        value: null,
        ms: null,
        message: (error as Error).message,
      } as const;
      return { key, row: problem ? rowOf(problem, mode, failed) : { ...BLANK_DETAILS, ...failed } };
    }
  };
  progress(done, total);
  try {
    await mapAll(pending, width, async (key) => {
      signal.throwIfAborted();
      unstored.push(await attempt(key));
      progress(++done, total);
      if (performance.now() - storedAt >= STORE_EVERY_MS) flush();
    });
  } finally {
    flush();
  }
}

/** Completes a result with what every row says of its problem. */
export function rowOf(problem: StoredProblem, mode: GradingMode, result: RowResult): StoredRow {
  const reaches = (way: 'computed' | 'intended'): boolean =>
    typeof result[way] === 'number' && judgeValue(result[way], problem) === true;
  return {
    ...BLANK_DETAILS,
    ...result,
    expected: expectedAnswer(problem, mode),
    options: mode === 'choice' ? problem.choices.length : undefined,
    ms: result.ms ?? null,
    gold: goldValue(problem),
    level: problem.level,
    reachedBy: result.outcome === 'right' ? undefined : (['computed', 'intended'] as const).find(reaches),
  };
}
