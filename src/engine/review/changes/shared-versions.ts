import { randomUUID } from 'node:crypto';
import { listed } from '../../../core/audit/finding.ts';
import { isSameJson } from '../../../core/common/lists.ts';
import { type Credit, changedLines, creditsFor, type LineCredit } from '../../../core/problem/credits.ts';
import { areAlike, onNewSource } from '../../../core/problem/new-source.ts';
import type { PartContent } from '../../../core/problem/parts.ts';
import { VersionGraph } from '../../../core/problem/versions.ts';
import {
  addConflict,
  conflictsOf,
  dropConflict,
  sourceConflict,
  storeSourceConflict,
} from '../../problems/conflicts.ts';
import { lastRevision, readCredits } from '../../problems/history.ts';
import { readPart, sourcePart } from '../../problems/parts.ts';
import { writePart } from '../../problems/revisions.ts';
import { addSharedVersion, markApplied, readSharedVersions } from '../../problems/shared-versions.ts';
import type { Workspace } from '../../store/workspace.ts';

// A part is the merge of the shared versions that are applied to it, plus the edits made here since.

interface Known {
  graph: VersionGraph;
  /** The newest of the applied versions. */
  applied: string[];
}

export function knownVersions(workspace: Workspace, problem: number, part: string): Known {
  const versions = readSharedVersions(workspace, problem, part);
  const graph = new VersionGraph(part, sourcePart(workspace, problem, part), versions);
  return { graph, applied: graph.heads(versions.filter(({ isApplied }) => isApplied).map(({ id }) => id)) };
}

/**
 * Makes a version of the edits since the last one, and of a conflict with the source that was settled since, if there
 * are any. `settled` is a conflicting version that they settle.
 */
export function shareEdits(workspace: Workspace, problem: number, part: string, settled?: string): void {
  const { graph, applied } = knownVersions(workspace, problem, part);
  const parents = settled === undefined ? applied : [...applied, settled];
  const merged = graph.merged(parents);
  const [content, current] = [readPart(workspace, problem, part), sourcePart(workspace, problem, part)];
  const earlier = settled ? merged.source : sourceConflict(workspace, problem, part)?.base;
  const { source } = onNewSource(part, { content, source: earlier ?? current }, current);
  if (!settled && merged.isClean && isSameJson(merged.content, content) && areAlike(part, merged.source, source))
    return;

  const id = randomUUID();
  const lines = new Set([current, merged.content].flatMap((before) => changedLines(part, before, content)));
  addSharedVersion(workspace, problem, part, {
    ...{ id, parents, content, author: lastRevision(workspace, problem, part).author },
    credits: creditsFor([...lines], readCredits(workspace, problem, part)),
    source: areAlike(part, source, current) ? undefined : source,
  });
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
  if (taken.length === 0) return { isChanged: false, conflicts };

  const merged = graph.merged([...applied, ...taken]);
  const { content } = merged;
  const before = readPart(workspace, problem, part);
  const isChanged = !isSameJson(content, before);
  if (isChanged) {
    const authors = [...new Set(taken.map((id) => graph.version(id).author))];
    const [label, credits] = [`Merge ${listed(authors)}'s changes`, creditsOfVersions(graph, taken, before, content)];
    writePart(
      workspace,
      { problem, part, kind: 'merge', label, content, credits, isUnseen: true },
      authors[0] as string,
    );
  }

  const current = sourcePart(workspace, problem, part);
  const wasOpen = sourceConflict(workspace, problem, part) !== undefined;
  storeSourceConflict(workspace, problem, part, onNewSource(part, merged, current).source, current);
  const isOpen = sourceConflict(workspace, problem, part) !== undefined;
  return { isChanged: isChanged || (wasOpen && !isOpen), conflicts: conflicts + Number(isOpen && !wasOpen) };
}

/** Who made what these versions change on the way from `before` to `after`. */
export function creditsOfVersions(
  graph: VersionGraph,
  ids: readonly string[],
  before: PartContent,
  after: PartContent,
): LineCredit[] {
  const credits = new Map<string, Credit>();
  const versions = ids.map((id) => graph.version(id));
  const unstated = versions.map(({ id, author }) => ({
    author,
    lines: changedLines(graph.part, before, graph.merged([id]).content),
  }));
  const stated = versions.flatMap(({ author, credits }) => credits.map((credit) => ({ author, ...credit })));
  for (const { lines, ...credit } of [...unstated, ...stated])
    for (const line of lines) credits.set(line, { person: credit.author, reason: '', ...credit });
  return creditsFor(changedLines(graph.part, before, after), credits);
}
