import { isDeepStrictEqual } from 'node:util';
import type { Dismissal } from '../../curation/findings.ts';
import { readDismissals, removeDismissal, saveDismissal } from '../../curation/findings.ts';
import { noteActivity } from '../../problems/activity.ts';
import { assign, assigneesOf } from '../../problems/assignments.ts';
import { readWithdrawals, storeWithdrawal, type Withdrawable } from '../../problems/withdrawals.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { ProblemChanges } from './changes-file.ts';

/** What people put on a problem and can take off again. */
type Marks = Pick<ProblemChanges, 'dismissals' | 'assignees' | 'removals'>;

export function dismissalsAndAssignees(workspace: Workspace, problem: number): Marks {
  return {
    dismissals: readDismissals(workspace, problem),
    assignees: assigneesOf(workspace, problem),
    removals: readWithdrawals(workspace, problem),
  };
}

/** A dismissal is kept even where no audit has made its finding yet. False if nothing changed. */
export function mergeMarks(workspace: Workspace, problem: number, theirs: Marks): boolean {
  const ours = dismissalsAndAssignees(workspace, problem);
  const timesOn = ({ removals }: Marks, of: Withdrawable, name: string): number =>
    removals.find((removal) => removal.of === of && removal.name === name)?.times ?? 0;
  const lead = (of: Withdrawable, name: string): number => timesOn(theirs, of, name) - timesOn(ours, of, name);

  for (const removal of theirs.removals.filter(({ of, name }) => lead(of, name) > 0)) {
    if (removal.of === 'dismissal') removeDismissal(workspace, problem, removal.name);
    else assign(workspace, [problem], removal.name, true);
    storeWithdrawal(workspace, problem, removal);
  }
  const standing = new Map(readDismissals(workspace, problem).map((each) => [each.code, each]));
  // Of two dismissals the first stands, in every workspace.
  const order = ({ createdAt, author, reason }: Dismissal): string => `${createdAt} ${author} ${reason}`;
  for (const { code, ...dismissal } of theirs.dismissals) {
    const own = standing.get(code);
    if (lead('dismissal', code) >= 0 && (!own || order(dismissal) < order(own)))
      saveDismissal(workspace, problem, code, dismissal);
  }
  for (const person of theirs.assignees) if (lead('assignment', person) >= 0) assign(workspace, [problem], person);

  const now = dismissalsAndAssignees(workspace, problem);
  const isChanged = !isDeepStrictEqual([now.dismissals, now.assignees], [ours.dismissals, ours.assignees]);
  if (isChanged) noteActivity(workspace, problem);
  return isChanged;
}
