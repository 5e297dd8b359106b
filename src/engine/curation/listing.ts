import { mapInOrder } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { Batch } from '../problems/batch.ts';
import type { Dataset } from '../problems/datasets.ts';
import { readFormalization } from '../problems/formalizations.ts';
import { problemKeys, readProblem } from '../problems/problems.ts';
import type { Workspace } from '../store/workspace.ts';
import { checkInPool } from './check.ts';
import { readFindings, type StoredFinding, withCodes } from './findings.ts';

export type ListedFinding = StoredFinding & { id: string; split: string };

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
