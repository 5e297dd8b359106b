import type { PartContent } from '../../core/review/parts.ts';
import { ALL_REVISIONS } from '../review/part-revisions.ts';
import { partAt } from '../review/parts.ts';
import type { Workspace } from '../workspace/workspace.ts';

const KNOWN_VERSIONS = `(
  SELECT edit_id, created_at AS seen_at, 1 AS is_own, key AS place, content FROM ${ALL_REVISIONS}
  WHERE problem = @problem AND part = @part
  UNION ALL
  SELECT edit_id, seen_at, 0, rowid, content FROM exchanged_versions WHERE problem = @problem AND part = @part)`;

/** The edits made here or merged in, the newest first. */
export function seenEdits(workspace: Workspace, problem: number, part: string): string[] {
  const sql = `SELECT edit_id AS id FROM ${KNOWN_VERSIONS} ORDER BY seen_at DESC, is_own DESC, place DESC`;
  return workspace.all<{ id: string }>(sql, { problem, part }).map((row) => row.id);
}

/** The newest version that the other side has seen and this workspace holds; failing that, the source. */
export function commonAncestor(workspace: Workspace, problem: number, part: string, seen: string[]): PartContent {
  const known = new Set(seenEdits(workspace, problem, part));
  const sql = `SELECT content FROM ${KNOWN_VERSIONS} WHERE edit_id = @id AND content <> 'null'`;
  for (const id of seen.filter((each) => known.has(each))) {
    const row = workspace.get<{ content: string }>(sql, { problem, part, id });
    if (row) return JSON.parse(row.content);
  }
  return partAt(workspace, problem, part, 0);
}

/** `content` is null for an edit that is known only as an ancestor of another. */
export function noteSeen(
  workspace: Workspace,
  problem: number,
  part: string,
  id: string,
  content: PartContent | null,
): void {
  workspace.run(
    'INSERT OR IGNORE INTO exchanged_versions (problem, part, edit_id, seen_at, content) VALUES (?, ?, ?, ?, ?)',
    ...[problem, part, id, new Date().toISOString(), JSON.stringify(content)],
  );
}
