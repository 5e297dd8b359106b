import type { Workspace } from './workspace.ts';

/** The keys that a query of one column selects, in its order. As one JSON text they come five times faster than as rows. */
export function selectKeys(workspace: Workspace, sql: string, ...params: unknown[]): number[] {
  const list = `WITH selected (key) AS (${sql}) SELECT json_group_array(key) AS keys FROM selected`;
  return JSON.parse(workspace.get<{ keys: string }>(list, ...params)?.keys ?? '[]');
}

/** Tells whether a key is one of these. A Set of 100,000 takes ten times as long to make. */
export function isAmong(keys: readonly number[]): (key: number) => boolean {
  const marks = new Uint8Array(keys.reduce((most, key) => Math.max(most, key), 0) + 1);
  for (const key of keys) marks[key] = 1;
  return (key) => marks[key] === 1;
}

export function keysAmong(keys: readonly number[], others: readonly number[]): number[] {
  return keys.filter(isAmong(others));
}

/** Narrows a table's `problem` to the keys from the first to the last of `@dataset`. Others' may lie between. */
export const NEAR_DATASET = `problem BETWEEN (SELECT min(key) FROM problems WHERE dataset = @dataset)
  AND (SELECT max(key) FROM problems WHERE dataset = @dataset)`;

/** In order, the values that a column has for a data set's problems. It leaps along an index on (column, problem). */
export function distinctValues(workspace: Workspace, table: string, column: string, dataset: number): string[] {
  const sql = `
    WITH RECURSIVE known (value) AS (
      SELECT min(${column}) FROM ${table}
      UNION ALL SELECT (SELECT min(${column}) FROM ${table} WHERE ${column} > value) FROM known WHERE value IS NOT NULL)
    SELECT value FROM known WHERE (
      SELECT 1 FROM ${table} t CROSS JOIN problems p ON p.key = t.problem
      WHERE t.${column} = known.value AND ${NEAR_DATASET} AND p.dataset = @dataset LIMIT 1)`;
  return workspace.all<{ value: string }>(sql, { dataset }).map(({ value }) => value);
}
