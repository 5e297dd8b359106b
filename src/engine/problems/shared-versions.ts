import type { PartContent } from '../../core/problem/parts.ts';
import type { SharedVersion } from '../../core/problem/versions.ts';
import type { Workspace } from '../store/workspace.ts';

type Row = Record<'id' | 'parents' | 'author' | 'content' | 'credits', string> & {
  source: string | null;
  applied: number;
};

export function readSharedVersions(
  workspace: Workspace,
  problem: number,
  part: string,
): (SharedVersion & { isApplied: boolean })[] {
  const sql = 'SELECT * FROM shared_versions WHERE problem = ? AND part = ? ORDER BY rowid';
  return workspace.all<Row>(sql, problem, part).map(({ id, parents, author, content, credits, source, applied }) => ({
    id,
    parents: JSON.parse(parents),
    author,
    content: JSON.parse(content),
    credits: JSON.parse(credits),
    source: source === null ? undefined : JSON.parse(source),
    isApplied: applied === 1,
  }));
}

/** A version that is known already stays as it is. */
export function addSharedVersion(
  workspace: Workspace,
  problem: number,
  part: string,
  { id, parents, author, content, credits, source }: SharedVersion,
): void {
  workspace.run(
    `INSERT OR IGNORE INTO shared_versions (problem, part, id, parents, author, content, credits, source, applied)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)`,
    ...[problem, part, id, JSON.stringify(parents), author, JSON.stringify(content), JSON.stringify(credits)],
    source ? JSON.stringify(source) : null,
  );
}

export function markApplied(workspace: Workspace, problem: number, part: string, ids: string[]): void {
  workspace.run(
    'UPDATE shared_versions SET applied = 1 WHERE problem = ? AND part = ? AND NOT applied AND id IN (SELECT value FROM json_each(?))',
    ...[problem, part, JSON.stringify(ids)],
  );
}

/** Call it before the source changes. Otherwise what a version left as it was would look like its author's change. */
export function recordSourceOfVersions(workspace: Workspace, problem: number, part: string, source: PartContent): void {
  workspace.run(
    'UPDATE shared_versions SET source = ? WHERE problem = ? AND part = ? AND source IS NULL',
    ...[JSON.stringify(source), problem, part],
  );
}

export function partsWithVersions(workspace: Workspace, problem: number): string[] {
  return workspace.column('SELECT DISTINCT part FROM shared_versions WHERE problem = ?', problem);
}

export function deleteSharedVersions(workspace: Workspace, problem: number, part: string): void {
  workspace.run('DELETE FROM shared_versions WHERE problem = ? AND part = ?', problem, part);
}
