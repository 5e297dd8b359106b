import { isDeepStrictEqual } from 'node:util';
import { removeDismissal, saveDismissal } from '../audit/findings.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { noteActivity } from './activity.ts';
import { assign, assigneesOf } from './assignments.ts';
import type { Entry } from './changes-file.ts';
import { type Removable, readRemovals, storeRemoval } from './removals.ts';

/** What people put on a problem and can take off again. */
type Marks = Pick<Entry, 'dismissals' | 'assignees' | 'removals'>;

export function readMarks(workspace: Workspace, problem: number): Marks {
  const sql = 'SELECT code, reason, author, created_at AS createdAt FROM dismissals WHERE problem = ? ORDER BY code';
  return {
    dismissals: workspace.all(sql, problem),
    assignees: assigneesOf(workspace, problem),
    removals: readRemovals(workspace, problem),
  };
}

/** A dismissal is kept even where no audit has made its finding yet. False if nothing changed. */
export function mergeMarks(workspace: Workspace, problem: number, theirs: Marks): boolean {
  const ours = readMarks(workspace, problem);
  const timesOn = ({ removals }: Marks, of: Removable, name: string): number =>
    removals.find((removal) => removal.of === of && removal.name === name)?.times ?? 0;
  const lead = (of: Removable, name: string): number => timesOn(theirs, of, name) - timesOn(ours, of, name);

  for (const removal of theirs.removals.filter(({ of, name }) => lead(of, name) > 0)) {
    if (removal.of === 'dismissal') removeDismissal(workspace, problem, removal.name);
    else assign(workspace, [problem], removal.name, true);
    storeRemoval(workspace, problem, removal);
  }
  const standing = new Set(readMarks(workspace, problem).dismissals.map(({ code }) => code));
  for (const { code, ...dismissal } of theirs.dismissals) {
    if (lead('dismissal', code) >= 0 && !standing.has(code)) saveDismissal(workspace, problem, code, dismissal);
  }
  for (const person of theirs.assignees) if (lead('assignment', person) >= 0) assign(workspace, [problem], person);

  const now = readMarks(workspace, problem);
  const isChanged = !isDeepStrictEqual([now.dismissals, now.assignees], [ours.dismissals, ours.assignees]);
  if (isChanged) noteActivity(workspace, problem);
  return isChanged;
}
