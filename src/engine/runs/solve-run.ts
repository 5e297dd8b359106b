import { z } from 'zod';
import { categoriesOf } from '../../core/grading/categories.ts';
import { type Outcome, outcomeOf } from '../../core/grading/outcome.ts';
import { goldValue } from '../../core/grading/value.ts';
import { ABLATION_NAMES, solverOptions } from '../../core/model/ablations.ts';
import { emptyFormalization, WORKING } from '../../core/model/formalization.ts';
import { solverInput } from '../../core/solver/input.ts';
import type { Verdict } from '../../core/solver/verdict.ts';
import { contentAt } from '../annotation/revisions.ts';
import { InputError } from '../errors.ts';
import type { JobContext } from '../jobs/context.ts';
import { mapInOrder } from '../jobs/ordered.ts';
import type { JobKind } from '../jobs/runner.ts';
import {
  problemKeys,
  readFormalization,
  readProblem,
  requireDataset,
  requireFormalizationName,
} from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { solveInPool } from './solve-in-pool.ts';

/** Each commit waits for the disk, so rows are stored in batches. */
const STORE_EVERY_MS = 200;

export const solveConfigSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  forms: z.string().default(WORKING),
  without: z.array(z.enum(ABLATION_NAMES)).default([]),
  timeoutMs: z.number().positive().max(3_600_000).optional(),
});
export type SolveConfig = z.infer<typeof solveConfigSchema>;

/** What a row keeps beside its outcome. The proof is not kept: the same input gives it again. */
export interface RowDetails extends Pick<Verdict, 'exact' | 'message'> {
  status: Verdict['status'] | 'failed';
  steps: number;
  gold: number | null;
  shapes: string[];
  goals: string[];
}

interface PinnedInput {
  problem: number;
  revision: number;
}

interface SolvedRow {
  problem: number;
  outcome: Outcome;
  value: number | null;
  ms: number | null;
  details: RowDetails;
}

export const SOLVE_RUN: JobKind<SolveConfig, void> = {
  name: 'solve',

  prepare({ dataset: name, split, forms }, workspace, run) {
    const dataset = requireDataset(workspace, name);
    requireFormalizationName(workspace, dataset, forms);
    const { changes } = workspace.run(
      `INSERT INTO run_rows (run, problem, revision)
       SELECT @run, wanted.value, coalesce(f.revision, 0) FROM json_each(@keys) wanted
       LEFT JOIN formalizations f ON f.problem = wanted.value AND f.name = @forms
       WHERE f.name IS NOT NULL OR @forms = '${WORKING}'`,
      { run, forms, keys: JSON.stringify(problemKeys(workspace, dataset, split)) },
    );
    if (changes === 0) throw new InputError(`No problem in ${split ?? name} has a formalization named "${forms}".`);
    workspace.run('UPDATE jobs SET total = ? WHERE key = ?', changes, run);
  },

  async run(config, context, run) {
    const { workspace, pool, progress } = context;
    const rows = workspace.all<PinnedInput & { outcome: Outcome | null }>(
      'SELECT problem, revision, outcome FROM run_rows WHERE run = ? ORDER BY problem',
      run,
    );
    const pending = rows.filter(({ outcome }) => outcome === null || outcome === 'failed');
    const unstored: SolvedRow[] = [];
    let done = rows.length - pending.length;
    let storedAt = performance.now();
    progress(done, rows.length);
    try {
      for await (const row of mapInOrder(pending, pool.size * 8, (input) => solveRow(config, context, input))) {
        unstored.push(row);
        progress(++done, rows.length);
        if (performance.now() - storedAt < STORE_EVERY_MS) continue;
        storeRows(workspace, run, unstored.splice(0));
        storedAt = performance.now();
      }
    } finally {
      storeRows(workspace, run, unstored);
    }
  },
};

async function solveRow(
  config: SolveConfig,
  { workspace, pool, signal }: JobContext,
  { problem: key, revision }: PinnedInput,
): Promise<SolvedRow> {
  const problem = readProblem(workspace, key);
  const content =
    config.forms === WORKING
      ? contentAt(workspace, key, revision)
      : readFormalization(workspace, key, config.forms)?.content;
  const input = solverInput(content ?? emptyFormalization());
  const about = { gold: goldValue(problem), ...categoriesOf(problem, input.literals) };
  try {
    const verdict = await solveInPool(pool, input, solverOptions(config.without, config.timeoutMs), signal);
    const { status, value, ms, exact, message, proof } = verdict;
    const details = { ...about, status, exact, message, steps: proof.length };
    return { problem: key, outcome: outcomeOf(verdict, problem), value, ms, details };
  } catch (error) {
    signal.throwIfAborted();
    const message = `The solver failed: ${(error as Error).message}`;
    return {
      problem: key,
      outcome: 'failed',
      value: null,
      ms: null,
      details: { ...about, status: 'failed', exact: null, message, steps: 0 },
    };
  }
}

function storeRows(workspace: Workspace, run: number, rows: SolvedRow[]): void {
  workspace.transaction(() => {
    for (const { details, ...row } of rows) {
      workspace.run(
        'UPDATE run_rows SET outcome = @outcome, value = @value, ms = @ms, result = @result WHERE run = @run AND problem = @problem',
        { ...row, run, result: JSON.stringify(details) },
      );
    }
  });
}
