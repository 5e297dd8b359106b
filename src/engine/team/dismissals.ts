import { type Dismissal, saveDismissal } from '../audit/findings.ts';
import type { Workspace } from '../workspace/workspace.ts';

type CodedDismissal = Dismissal & { code: string };

export function readDismissals(workspace: Workspace, problem: number): CodedDismissal[] {
  const sql = 'SELECT code, reason, author, created_at AS createdAt FROM dismissals WHERE problem = ? ORDER BY code';
  return workspace.all<CodedDismissal>(sql, problem);
}

/** It is kept even where no audit has made the finding yet. False if it was known. */
export function mergeDismissal(workspace: Workspace, problem: number, { code, ...dismissal }: CodedDismissal): boolean {
  const isNew = readDismissals(workspace, problem).every((known) => known.code !== code);
  if (isNew) saveDismissal(workspace, problem, code, dismissal);
  return isNew;
}
