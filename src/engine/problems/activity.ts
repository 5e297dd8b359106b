import type { Workspace } from '../store/workspace.ts';

const MOST_LISTED = 200;

export interface Activity {
  serial: number;
  /** Null when there are too many to list. */
  problems: number[] | null;
  /** How many there are, which tells when someone has assigned problems. */
  assignments: number;
  /** Their names, which tell when someone has renamed one. */
  datasets: string;
}

export function noteActivity(workspace: Workspace, problem: number): void {
  workspace.run('INSERT OR REPLACE INTO activity (problem) VALUES (?)', problem);
}

/** The problems that anyone changed after `since`, which is the serial of an earlier reply. */
export function activitySince(workspace: Workspace, since?: number): Activity {
  const serial = workspace.get<{ serial: number | null }>('SELECT max(serial) AS serial FROM activity')?.serial ?? 0;
  const rows = workspace.all<{ problem: number }>(
    'SELECT problem FROM activity WHERE serial > ? LIMIT ?',
    since ?? serial,
    MOST_LISTED + 1,
  );
  const isListed = rows.length <= MOST_LISTED && (since ?? 0) <= serial;
  const assignments = workspace.get<{ amount: number }>('SELECT count(*) AS amount FROM assignments')?.amount ?? 0;
  const sql = 'SELECT json_group_array(name) AS names FROM whole_datasets';
  const datasets = workspace.get<{ names: string }>(sql)?.names ?? '';
  return { serial, assignments, datasets, problems: isListed ? rows.map((row) => row.problem) : null };
}
