import { mapInOrder } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { Batch } from '../problems/batch.ts';
import { type Dataset, problemKeys, readFormalization, readProblem } from '../problems/problems.ts';
import type { Workspace } from '../store/workspace.ts';
import { checkInPool } from './check.ts';
import { readFindings, type StoredFinding, withCodes } from './findings.ts';

export type ListedFinding = StoredFinding & { id: string; split: string };

/** The keys of the audited problems, the most suspicious first. */
export function bySuspicion(workspace: Workspace, dataset: Dataset, split?: string): number[] {
  const rows = workspace.all<{ key: number }>(
    `SELECT p.key FROM audits a JOIN problems p ON p.key = a.problem
     WHERE a.dataset = @key AND (@split IS NULL OR p.split = @split) ORDER BY a.suspicion DESC, a.problem`,
    { key: dataset.key, split: split ?? null },
  );
  return rows.map(({ key }) => key);
}

export function* storedFindings(workspace: Workspace, keys: readonly number[]): Generator<ListedFinding> {
  for (const key of keys) {
    const { id, split } = readProblem(workspace, key);
    for (const finding of readFindings(workspace, key)) yield { id, split, ...finding };
  }
}

/** For a formalization other than the working one. Nothing is stored, and twins are not looked for. */
export async function* findingsOfForms(
  context: WorkContext,
  batch: Batch,
  dataset: Dataset,
  forms: string,
  split?: string,
): AsyncGenerator<ListedFinding> {
  const { workspace, pool } = context;
  const keys = problemKeys(workspace, dataset, split).filter((key) => readFormalization(workspace, key, forms));
  const results = mapInOrder(keys, 4 * pool.size, (key) => checkInPool(context, batch, key, forms));
  for await (const { key, findings } of results) {
    const { id, split } = readProblem(workspace, key);
    yield* withCodes(findings).map((finding) => ({ id, split, ...finding }));
  }
}
