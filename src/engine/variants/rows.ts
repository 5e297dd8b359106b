import type { Workspace } from '../store/workspace.ts';

// This module owns the table `vary_rows`: each problem that a job is to vary, and what came of it.

export interface VaryRow {
  /** Its place in the job, from 0. */
  place: number;
  original: number;
  /** How many variants it has. Null before its turn. */
  made: number | null;
  /** Why it has fewer than were asked for. */
  reason: string | null;
  /** 1 if that is a fault of the studio's or the workspace's. */
  failed: number;
}

export function readVaryRows(workspace: Workspace, job: number): VaryRow[] {
  return workspace.all('SELECT place, original, made, reason, failed FROM vary_rows WHERE job = ? ORDER BY place', job);
}

/** All at once, so that a job has either its whole plan or none. */
export function storeVaryRows(workspace: Workspace, job: number, rows: VaryRow[]): void {
  workspace.run(
    `INSERT OR REPLACE INTO vary_rows SELECT ?, value ->> 'place', value ->> 'original', value ->> 'made', value ->> 'reason', value ->> 'failed' FROM json_each(?)`,
    job,
    JSON.stringify(rows),
  );
}

export function hasMadeAny(workspace: Workspace, job: number): boolean {
  return workspace.value('SELECT 1 FROM vary_rows WHERE job = ? AND made > 0', job) !== undefined;
}
