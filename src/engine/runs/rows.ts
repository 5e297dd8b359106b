import { decimal } from '../../core/common/numbers.ts';
import { drawSample, randomStream } from '../../core/common/random.ts';
import { categoriesOf } from '../../core/grading/categories.ts';
import type { Outcome } from '../../core/grading/outcome.ts';
import { expectedAnswer, type GradingMode } from '../../core/grading/reply.ts';
import { goldValue, judgeValue } from '../../core/grading/value.ts';
import { type Formalization, literalTexts } from '../../core/problem/formalization.ts';
import type { GradedSample } from '../../core/runs/evaluation/vote.ts';
import type { Round } from '../../core/runs/formalizer/formalize.ts';
import type { Verdict } from '../../core/solver/verdict.ts';
import { mapAll } from '../jobs/concurrency.ts';
import type { RunContext } from '../jobs/context.ts';
import { readJob } from '../jobs/records.ts';
import { formalizationAsOf, problemAsOf } from '../problems/as-of.ts';
import type { StoredProblem } from '../problems/problems.ts';
import { selectKeys } from '../store/key-lists.ts';
import { withoutWaiting } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Diagnosis } from './evaluation/diagnose-rows.ts';
import { pinRest } from './pins.ts';

/** Rows are stored in batches. Model calls are stored one by one, before. */
const STORE_EVERY_MS = 200;

/** How many problems of its selection a run does not have, by cause. */
export interface LeftOut {
  unformalized: number;
  keyless: number;
}

export function sampleOf(keys: number[], { sample, seed }: { sample?: number; seed: number }): number[] {
  return sample === undefined ? keys : drawSample(keys, sample, randomStream(seed));
}

/** What a row keeps beside its outcome. A proof is not kept: the same input gives it again. */
export interface RowDetails extends Partial<Pick<Verdict, 'status' | 'exact' | 'computed' | 'intended'>> {
  /** As a person reads them: a letter or a value. */
  answer: string | null;
  expected: string | null;
  gold: number | null;
  message: string;
  shapes: string[];
  goals: string[];
  level?: number;
  steps?: number;
  /** The key is not proved, but it is the value that was computed on a figure, or the one that the schoolbook intends. */
  reachedBy?: 'computed' | 'intended';
  /** In Choice: how many there were to guess from. */
  options?: number;
  /** The call in which a policy described the problem. */
  generation?: string;
  samples?: GradedSample[];
  rounds?: Round[];
  diagnosis?: Diagnosis;
  /** The model gave no literals, so the result is the draft. */
  unaligned?: true;
  /** The canonical similarity to the ground truth. */
  jaccard?: number;
}

export interface RowResult extends Partial<RowDetails> {
  outcome: Outcome;
  value: number | null;
  ms?: number;
  /** Runs in the transaction that stores the row. */
  store?(): void;
}

export function verdictFields({
  status,
  value,
  exact,
  computed,
  intended,
  message,
  proof,
  ms,
}: Verdict): Omit<RowResult, 'outcome'> {
  return {
    status,
    value,
    exact,
    computed,
    intended,
    message,
    ms,
    steps: proof.length,
    answer: value === null ? null : (exact ?? decimal(value)),
  };
}

/** Does the rows that have no outcome, or failed. An error in one row is that row's outcome. */
export async function workRows(
  { workspace, id: run, progress, signal }: RunContext,
  { forms, width, mode = 'completion' }: { forms: string; width: number; mode?: GradingMode },
  work: (problem: StoredProblem, formalization: Formalization) => Promise<RowResult>,
): Promise<void> {
  await pinRest(workspace, run, forms, signal);
  const { total, asOf } = readJob(workspace, run);
  const sql = `SELECT problem FROM run_rows WHERE run = ? AND coalesce(outcome, 'failed') = 'failed' ORDER BY problem`;
  const pending = selectKeys(workspace, sql, run);
  const unstored: (() => void)[] = [];
  let done = total - pending.length;
  let storedAt = 0;
  const flush = (): void => {
    withoutWaiting(workspace, () => unstored.splice(0).map((store) => store()));
    storedAt = performance.now();
  };
  progress(done, total);
  try {
    await mapAll(pending, width, async (key) => {
      signal.throwIfAborted();
      const problem = problemAsOf(workspace, key, asOf);
      let categories: Partial<RowDetails> = {};
      const attempt = async (): Promise<RowResult> => {
        const formalization = formalizationAsOf(workspace, key, forms, asOf);
        categories = categoriesOf(problem, literalTexts(formalization));
        return work(problem, formalization);
      };
      const result = await attempt().catch((error): RowResult => {
        signal.throwIfAborted();
        return {
          outcome: 'failed',
          expected: expectedAnswer(problem, mode),
          value: null,
          message: (error as Error).message,
        };
      });
      unstored.push(() => storeRow(workspace, run, problem, { ...categories, ...result }));
      progress(++done, total);
      if (performance.now() - storedAt >= STORE_EVERY_MS) flush();
    });
  } finally {
    flush();
  }
}

export function storeRow(
  workspace: Workspace,
  run: number,
  problem: StoredProblem,
  { outcome, value, ms, store, ...rest }: RowResult,
): void {
  const gold = goldValue(problem);
  const details: RowDetails = {
    answer: null,
    expected: expectedAnswer(problem, 'completion'),
    message: '',
    shapes: [],
    goals: [],
    ...rest,
    gold,
    level: problem.level,
    reachedBy:
      outcome === 'right'
        ? undefined
        : (['computed', 'intended'] as const).find(
            (way) => typeof rest[way] === 'number' && judgeValue(rest[way], problem),
          ),
  };
  store?.();
  workspace.run(
    'UPDATE run_rows SET outcome = ?, value = ?, ms = ?, result = ? WHERE run = ? AND problem = ?',
    ...[outcome, value, ms ?? null, JSON.stringify(details), run, problem.key],
  );
}
