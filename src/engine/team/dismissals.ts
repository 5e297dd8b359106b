import { type Dismissal, dismissFinding, readFindings } from '../audit/findings.ts';
import type { Workspace } from '../workspace/workspace.ts';

type CodedDismissal = Dismissal & { code: string };

export function readDismissals(workspace: Workspace, problem: number): CodedDismissal[] {
  const sql = 'SELECT code, reason, author, created_at AS createdAt FROM dismissals WHERE problem = ? ORDER BY code';
  return workspace.all<CodedDismissal>(sql, problem);
}

/** It is kept even where no audit has made the finding yet. False if it was known. */
export function mergeDismissal(workspace: Workspace, problem: number, dismissal: CodedDismissal): boolean {
  const { code, reason, author } = dismissal;
  if (readDismissals(workspace, problem).some((known) => known.code === code)) return false;
  if (readFindings(workspace, problem).some((finding) => finding.code === code))
    dismissFinding(workspace, problem, code, reason, author);
  workspace.run(
    `INSERT OR REPLACE INTO dismissals (problem, code, reason, author, created_at)
     VALUES (@problem, @code, @reason, @author, @createdAt)`,
    { ...dismissal, problem },
  );
  return true;
}
