import { ConflictError, InputError } from '../../core/errors.ts';
import { merge, type Picks, type Versions } from '../../core/review/merge.ts';
import type { PartContent } from '../../core/review/parts.ts';
import { count } from '../../core/text/numbers.ts';
import { type PartVersion, readPart, writePart } from '../review/parts.ts';
import { readProblem, requireDataset } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { commonAncestor, noteMerged, seenEdits } from './ancestry.ts';
import type { Version } from './changes-file.ts';

export interface Conflict extends Versions {
  key: number;
  problem: number;
  id: string;
  split: string;
  image: string | null;
  /** Of our version. */
  revision: number;
  ourAuthor: string;
  theirAuthor: string;
}

interface Meeting {
  problem: number;
  ours: PartVersion;
  theirs: Version;
  versions: Versions;
}

function meet(workspace: Workspace, problem: number, theirs: Version): Meeting {
  const { part } = theirs;
  const ours = readPart(workspace, problem, part);
  const base = commonAncestor(workspace, problem, part, theirs.seen);
  return { problem, ours, theirs, versions: { part, base, ours: ours.content, theirs: theirs.content } };
}

/** Where anything conflicts, the part stays as it is and the version waits for a person. */
export function mergeVersion(workspace: Workspace, problem: number, theirs: Version): 'known' | 'merged' | 'conflict' {
  const { part, editId, seen, author } = theirs;
  if (seenEdits(workspace, problem, part).includes(editId)) return 'known';
  const waiting = workspace
    .all<{ key: number; version: string }>('SELECT * FROM conflicts WHERE problem = ? AND part = ?', problem, part)
    .map(({ key, version }) => ({ key, ...(JSON.parse(version) as Version) }));
  if (waiting.some((other) => other.editId === editId || other.seen.includes(editId))) return 'conflict';
  for (const { key } of waiting.filter((other) => seen.includes(other.editId))) dropConflict(workspace, key);

  const merged = merge(meet(workspace, problem, theirs).versions);
  if (merged.open > 0) {
    const sql = 'INSERT INTO conflicts (problem, part, version) VALUES (?, ?, ?)';
    workspace.run(sql, problem, part, JSON.stringify(theirs));
    return 'conflict';
  }
  noteMerged(workspace, problem, theirs);
  const sides = new Set(merged.differences.map(({ changedBy }) => changedBy));
  if (!sides.has('theirs')) return 'known';
  const content = sides.has('ours') ? merged.content : theirs.content;
  writePart(workspace, problem, part, { kind: 'edit', label: `Merge ${author}'s changes`, content }, { author });
  return 'merged';
}

function dropConflict(workspace: Workspace, key: number): void {
  workspace.run('DELETE FROM conflicts WHERE key = ?', key);
}

function meetingOf(workspace: Workspace, key: number): Meeting {
  const row = workspace.get<{ problem: number; version: string }>('SELECT * FROM conflicts WHERE key = ?', key);
  if (!row) throw new InputError(`There is no conflict ${key}. Someone may have settled it.`);
  return meet(workspace, row.problem, JSON.parse(row.version));
}

export function conflictKeys(workspace: Workspace, dataset: string): number[] {
  const sql = `SELECT c.key FROM conflicts c CROSS JOIN problems p ON p.key = c.problem WHERE dataset = ?
    ORDER BY position, c.key`;
  return workspace.all<{ key: number }>(sql, requireDataset(workspace, dataset).key).map((row) => row.key);
}

/** Against our version as it is now. */
export function readConflict(workspace: Workspace, key: number): Conflict {
  const { problem, ours, theirs, versions } = meetingOf(workspace, key);
  const { id, split, image } = readProblem(workspace, problem);
  const authors = { ourAuthor: ours.author, theirAuthor: theirs.author };
  return { key, problem, id, split, image: image?.hash ?? null, revision: ours.revision, ...authors, ...versions };
}

/** Their version goes into the history too, whatever is picked. */
export function resolveConflict(
  workspace: Workspace,
  { key, revision, picks }: { key: number; revision: number; picks: Picks },
  author: string,
): void {
  workspace.transaction(() => {
    const { problem, ours, theirs, versions } = meetingOf(workspace, key);
    if (ours.revision !== revision) throw new ConflictError('The problem was changed meanwhile. Look at it again.');
    const { content, open } = merge(versions, picks);
    if (open > 0) throw new InputError(`Pick a side for ${count(open, 'more conflict')}.`);
    noteMerged(workspace, problem, theirs);
    const write = (label: string, written: PartContent, by: string): number =>
      writePart(workspace, problem, theirs.part, { kind: 'edit', label, content: written }, { author: by });
    write(`${theirs.author}'s conflicting version`, theirs.content, theirs.author);
    write(`Settle the conflict with ${theirs.author}`, content, author);
    dropConflict(workspace, key);
  });
}
