import type { Workspace } from '../store/workspace.ts';
import { countAssignments } from './assignments.ts';
import { allDatasets } from './datasets.ts';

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
  const serial = workspace.value<number>('SELECT max(serial) FROM activity') ?? 0;
  const sql = `SELECT problem FROM activity WHERE serial > ? LIMIT ${MOST_LISTED + 1}`;
  const changed = workspace.column<number>(sql, since ?? serial);
  const isListed = changed.length <= MOST_LISTED && (since ?? 0) <= serial;
  const datasets = JSON.stringify(allDatasets(workspace).map(({ name }) => name));
  return { serial, assignments: countAssignments(workspace), datasets, problems: isListed ? changed : null };
}
