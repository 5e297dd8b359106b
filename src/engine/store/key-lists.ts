import type { Workspace } from './workspace.ts';

/** The keys that a query of one column selects, in its order. As one JSON text they come five times faster than as rows. */
export function selectKeys(workspace: Workspace, sql: string, ...params: unknown[]): number[] {
  const list = `WITH selected (key) AS (${sql}) SELECT json_group_array(key) AS keys FROM selected`;
  return JSON.parse(workspace.value<string>(list, ...params) ?? '[]');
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
