import { randomUUID } from 'node:crypto';
import { listed } from '../../../core/audit/finding.ts';
import { isSameJson } from '../../../core/common/lists.ts';
import type { SharedVersion } from '../../../core/problem/versions.ts';
import { VersionGraph } from '../../../core/problem/versions.ts';
import { addConflict, conflictsOf, dropConflict } from '../../problems/conflicts.ts';
import { lastRevision } from '../../problems/history.ts';
import { readPart, sourcePart } from '../../problems/parts.ts';
import { writePart } from '../../problems/revisions.ts';
import type { Workspace } from '../../store/workspace.ts';

// A part is the merge of the shared versions that are applied to it, plus the edits made here since.

interface Known {
  graph: VersionGraph;
  /** The newest of the applied versions. */
  applied: string[];
}

export function readSharedVersions(
  workspace: Workspace,
  problem: number,
  part: string,
): (SharedVersion & { applied: number })[] {
  const sql =
    'SELECT id, parents, author, content, applied FROM shared_versions WHERE problem = ? AND part = ? ORDER BY rowid';
  return workspace
    .all<Record<keyof SharedVersion, string> & { applied: number }>(sql, problem, part)
    .map((row) => ({ ...row, parents: JSON.parse(row.parents), content: JSON.parse(row.content) }));
}

export function knownVersions(workspace: Workspace, problem: number, part: string): Known {
  const versions = readSharedVersions(workspace, problem, part);
  const graph = new VersionGraph(part, sourcePart(workspace, problem, part), versions);
  return { graph, applied: graph.heads(versions.filter(({ applied }) => applied).map(({ id }) => id)) };
}

/** A version that is known already stays as it is. */
export function addVersion(
  workspace: Workspace,
  problem: number,
  part: string,
  { id, parents, author, content }: SharedVersion,
): void {
  workspace.run(
    'INSERT OR IGNORE INTO shared_versions (problem, part, id, parents, author, content, applied) VALUES (?, ?, ?, ?, ?, ?, 0)',
    ...[problem, part, id, JSON.stringify(parents), author, JSON.stringify(content)],
  );
}

/** Makes a version of the edits since the last one, if there are any. `settled` is a conflicting version that they settle. */
export function shareEdits(workspace: Workspace, problem: number, part: string, settled?: string): void {
  const { graph, applied } = knownVersions(workspace, problem, part);
  const content = readPart(workspace, problem, part);
  const merged = graph.merged(applied);
  if (settled === undefined && merged.isClean && isSameJson(merged.content, content)) return;
  const parents = settled === undefined ? applied : [...applied, settled];
  const id = randomUUID();
  addVersion(workspace, problem, part, { id, parents, content, author: lastRevision(workspace, problem, part).author });
  markApplied(workspace, problem, part, [id, ...graph.within(parents)]);
}

/**
 * Merges the versions that are new into the part. One that conflicts changes nothing, and waits for a person. Call
 * `shareEdits` before adding versions, or edits made here would be lost.
 */
export function applyVersions(
  workspace: Workspace,
  problem: number,
  part: string,
): { isChanged: boolean; conflicts: number } {
  const { graph, applied } = knownVersions(workspace, problem, part);
  const fresh = graph.heads(graph.ids).filter((id) => !applied.includes(id));
  const areAllClean = graph.merged(graph.ids).isClean;
  const taken: string[] = [];
  for (const id of fresh) if (areAllClean || graph.merged([...applied, ...taken, id]).isClean) taken.push(id);
  markApplied(workspace, problem, part, [...graph.within([...applied, ...taken])]);

  const waiting = new Set(fresh.filter((id) => !taken.includes(id)));
  const conflicts = waiting.size;
  for (const { key, editId } of conflictsOf(workspace, problem, part))
    if (editId !== undefined && !waiting.delete(editId)) dropConflict(workspace, key);
  for (const editId of waiting) {
    const { author, content } = graph.version(editId);
    addConflict(workspace, problem, part, { editId, author, content });
  }

  const { content } = graph.merged([...applied, ...taken]);
  const authors = [...new Set(taken.map((id) => graph.version(id).author))];
  const isChanged = taken.length > 0 && !isSameJson(content, readPart(workspace, problem, part));
  const label = `Merge ${listed(authors)}'s changes`;
  if (isChanged) writePart(workspace, { problem, part, label, content, isUnseen: true }, authors[0] as string);
  return { isChanged, conflicts };
}

function markApplied(workspace: Workspace, problem: number, part: string, ids: string[]): void {
  workspace.run(
    'UPDATE shared_versions SET applied = 1 WHERE problem = ? AND part = ? AND NOT applied AND id IN (SELECT value FROM json_each(?))',
    ...[problem, part, JSON.stringify(ids)],
  );
}
