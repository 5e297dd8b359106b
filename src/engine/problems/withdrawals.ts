import type { Workspace } from '../store/workspace.ts';

export const WITHDRAWABLE = ['dismissal', 'assignment'] as const;
export type Withdrawable = (typeof WITHDRAWABLE)[number];

/**
 * How often a dismissal, named by its code, or an assignment, named by its person, was taken back. In a merge the side
 * that has done so more often is right, so that an older file cannot bring it back.
 */
export interface Withdrawal {
  of: Withdrawable;
  name: string;
  times: number;
}

export function readWithdrawals(workspace: Workspace, problem: number): Withdrawal[] {
  return workspace.all<Withdrawal>(
    'SELECT kind AS "of", name, times FROM withdrawals WHERE problem = ? ORDER BY kind, name',
    problem,
  );
}

export function countWithdrawal(
  workspace: Workspace,
  of: Withdrawable,
  problems: readonly number[],
  name: string,
): void {
  workspace.run(
    'INSERT INTO withdrawals SELECT value, ?, ?, 1 FROM json_each(?) WHERE TRUE ON CONFLICT DO UPDATE SET times = times + 1',
    ...[of, name, JSON.stringify(problems)],
  );
}

export function storeWithdrawal(workspace: Workspace, problem: number, { of, name, times }: Withdrawal): void {
  workspace.run('INSERT OR REPLACE INTO withdrawals VALUES (?, ?, ?, ?)', problem, of, name, times);
}
