import { isDeepStrictEqual } from 'node:util';
import type { Outcome } from '../../core/grading/outcome.ts';
import { outcomeOf } from '../../core/grading/outcome.ts';
import { fieldDifferences } from '../../core/problem/fields.ts';
import type { Formalization } from '../../core/problem/formalization.ts';
import { emptyFormalization, WORKING } from '../../core/problem/formalization.ts';
import { solverInput } from '../../core/solver/input.ts';
import { mapInOrder } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import { solveInPool } from '../jobs/solve-in-pool.ts';
import { codeVersion } from '../store/code-versions.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { Batch } from './batch.ts';
import { requireDataset } from './datasets.ts';
import { readFormalization } from './formalizations.ts';
import { readProblem, type StoredProblem } from './problems.ts';

const PROBLEMS_A_COMMIT = 50;

/** What the solver and the grader see of a problem. */
interface Solved {
  problem: StoredProblem;
  formalization: Formalization;
}

/** The problems of a filter that were never solved, were edited since, or were solved by other code. */
export function withoutOutcome(
  workspace: Workspace,
  { dataset, split }: { dataset: string; split?: string },
): number[] {
  const select = (comparison: string): string => `SELECT key FROM problems INDEXED BY problems_by_outcome_code
    WHERE dataset = @key AND outcome_code ${comparison} @code AND (@split IS NULL OR split = @split)`;
  const values = { key: requireDataset(workspace, dataset).key, code: codeVersion('verdict'), split: split ?? null };
  return selectKeys(workspace, `${select('<')} UNION ALL ${select('>')}`, values);
}

export function forgetOutcome(workspace: Workspace, problem: number): void {
  workspace.run(
    "UPDATE problems SET last_outcome = NULL, outcome_code = '' WHERE key = ? AND last_outcome IS NOT NULL",
    problem,
  );
}

/** Keeps the outcome for the list's filters, unless the problem was edited while the solver worked. */
export function rememberOutcome(workspace: Workspace, solved: Solved, outcome: Outcome): void {
  const { key } = solved.problem;
  const now = readSolved(workspace, key);
  if (
    !isDeepStrictEqual(now.formalization, solved.formalization) ||
    fieldDifferences(now.problem, solved.problem).length > 0
  )
    return;
  // A failure is shown, and tried again.
  const code = outcome === 'failed' ? '' : codeVersion('verdict');
  workspace.run('UPDATE problems SET last_outcome = ?, outcome_code = ? WHERE key = ?', outcome, code, key);
}

/** A problem on which the solver fails gets the outcome `failed`, and the batch has its cause. */
export async function refreshOutcomes(context: WorkContext, keys: number[], batch = new Batch(context)): Promise<void> {
  const { workspace, pool, signal, progress } = context;
  const results = mapInOrder(keys, 4 * pool.size, (key) =>
    batch.attempt(key, async () => {
      const solved = readSolved(workspace, key);
      const outcome = await batch.attempt(key, async () =>
        outcomeOf(await solveInPool(pool, solverInput(solved.formalization), {}, signal), solved.problem),
      );
      return { solved, outcome: outcome ?? 'failed' };
    }),
  );
  const unsaved: { solved: Solved; outcome: Outcome }[] = [];
  let done = 0;
  for await (const result of results) {
    done++;
    progress?.(done, keys.length, 'solving');
    if (result) unsaved.push(result);
    if (unsaved.length < PROBLEMS_A_COMMIT && done < keys.length) continue;
    workspace.transaction(() => {
      for (const { solved, outcome } of unsaved.splice(0)) rememberOutcome(workspace, solved, outcome);
    });
  }
}

function readSolved(workspace: Workspace, key: number): Solved {
  const formalization = readFormalization(workspace, key, WORKING)?.content ?? emptyFormalization();
  return { problem: readProblem(workspace, key), formalization };
}
