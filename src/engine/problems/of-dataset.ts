import type { Workspace } from '../store/workspace.ts';

// Most tables name a problem and not its data set. Their owners narrow them to one data set with these.

/** True for a row whose `problem` is in `@dataset`. It looks up each row's problem, so it suits tables with few rows. */
export const IN_DATASET = '(SELECT dataset FROM problems WHERE key = problem) = @dataset';

/** Narrows a table's `problem` to the keys from the first to the last of `@dataset`. Others' may lie between. */
export const NEAR_DATASET = `problem BETWEEN (SELECT min(key) FROM problems WHERE dataset = @dataset)
  AND (SELECT max(key) FROM problems WHERE dataset = @dataset)`;

/** In order, the values that a column has for a data set's problems. It skips from value to value in an index on (column, problem). */
export function distinctValues(workspace: Workspace, table: string, column: string, dataset: number): string[] {
  const sql = `
    WITH RECURSIVE known (value) AS (
      SELECT min(${column}) FROM ${table}
      UNION ALL SELECT (SELECT min(${column}) FROM ${table} WHERE ${column} > value) FROM known WHERE value IS NOT NULL)
    SELECT value FROM known WHERE (
      SELECT 1 FROM ${table} t CROSS JOIN problems p ON p.key = t.problem
      WHERE t.${column} = known.value AND ${NEAR_DATASET} AND p.dataset = @dataset LIMIT 1)`;
  return workspace.column(sql, { dataset });
}

/** How many rows of a table belong to a data set, or to one problem of it, and have these values in their columns. */
export function countRows(
  workspace: Workspace,
  table: string,
  { dataset, problem }: { dataset: number; problem?: number },
  values: Record<string, unknown> = {},
): number {
  const conditions = [
    ...Object.keys(values).map((column) => `${column} = @${column}`),
    problem === undefined ? 'problem IN (SELECT key FROM problems WHERE dataset = @dataset)' : 'problem = @problem',
  ];
  const sql = `SELECT count(*) FROM ${table} WHERE ${conditions.join(' AND ')}`;
  return workspace.value(sql, { ...values, dataset, problem }) ?? 0;
}
