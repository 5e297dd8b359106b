import { isDeepStrictEqual } from 'node:util';
import type { Outcome } from '../../core/grading/outcome.ts';
import { outcomeOf } from '../../core/grading/outcome.ts';
import type { Formalization } from '../../core/model/formalization.ts';
import { emptyFormalization, WORKING } from '../../core/model/formalization.ts';
import { fieldDifferences } from '../../core/review/fields.ts';
import { solverInput } from '../../core/solver/input.ts';
import type { AuditContext } from '../audit/check.ts';
import { mapInOrder } from '../jobs/ordered.ts';
import { solveInPool } from '../runs/solve-in-pool.ts';
import { selectKeys } from '../workspace/key-lists.ts';
import type { StoredProblem } from '../workspace/problems.ts';
import { readFormalization, readProblem, requireDataset } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { ProblemFilter } from './search.ts';

const PROBLEMS_A_COMMIT = 50;

/** What the solver and the grader see of a problem. */
interface Solved {
  problem: StoredProblem;
  formalization: Formalization;
}

/** The problems of a filter that were never solved, or were edited since. */
export function withoutOutcome(workspace: Workspace, { dataset, split }: ProblemFilter): number[] {
  const sql = `SELECT key FROM problems WHERE dataset = @key AND coalesce(last_outcome, 'failed') = 'failed' AND split = coalesce(@split, split)`;
  return selectKeys(workspace, sql, { key: requireDataset(workspace, dataset).key, split: split ?? null });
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
  workspace.run('UPDATE problems SET last_outcome = ? WHERE key = ?', outcome, key);
}

export async function refreshOutcomes(
  { workspace, pool, signal, progress }: AuditContext,
  keys: number[],
): Promise<void> {
  const results = mapInOrder(keys, 4 * pool.size, async (key) => {
    const solved = readSolved(workspace, key);
    const outcome = await solveInPool(pool, solverInput(solved.formalization), {}, signal).then(
      (verdict) => outcomeOf(verdict, solved.problem),
      (): Outcome => 'failed',
    );
    signal?.throwIfAborted();
    return { solved, outcome };
  });
  const unsaved: { solved: Solved; outcome: Outcome }[] = [];
  let done = 0;
  for await (const result of results) {
    done++;
    progress?.(done, keys.length, 'solving');
    if (unsaved.push(result) < PROBLEMS_A_COMMIT && done < keys.length) continue;
    workspace.transaction(() => {
      for (const { solved, outcome } of unsaved.splice(0)) rememberOutcome(workspace, solved, outcome);
    });
  }
}

function readSolved(workspace: Workspace, key: number): Solved {
  const formalization = readFormalization(workspace, key, WORKING)?.content ?? emptyFormalization();
  return { problem: readProblem(workspace, key), formalization };
}
