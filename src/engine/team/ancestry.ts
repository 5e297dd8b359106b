import { merge } from '../../core/review/merge.ts';
import type { PartContent } from '../../core/review/parts.ts';
import { ALL_REVISIONS } from '../review/part-revisions.ts';
import { partAt } from '../review/parts.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Version } from './changes-file.ts';

/** The newest first. `revision` is null for an edit that was made elsewhere. */
const KNOWN_EDITS = `
  SELECT id, revision, exchanged FROM (
    SELECT edit_id AS id, created_at AS seen_at, key AS revision, key AS place, 'null' AS exchanged FROM ${ALL_REVISIONS}
    WHERE problem = @problem AND part = @part
    UNION ALL
    SELECT edit_id, seen_at, NULL, rowid, content FROM exchanged_versions WHERE problem = @problem AND part = @part)
  ORDER BY seen_at DESC, revision IS NULL, place DESC`;

interface KnownEdit {
  id: string;
  revision: number | null;
  /** JSON: what came with it, or null for an edit that is known only as an ancestor of another. */
  exchanged: string;
}

/** A version whose content this workspace has. */
interface Held {
  id: string;
  /** Whether it has taken that edit into account. */
  includes(id: string): boolean;
  content(): PartContent;
}

/** The edits made here or merged in, the newest first. */
export function seenEdits(workspace: Workspace, problem: number, part: string): string[] {
  return workspace.all<KnownEdit>(KNOWN_EDITS, { problem, part }).map((edit) => edit.id);
}

/**
 * All that both sides have seen, as one version; failing that, the source. Where files have crossed, no single version
 * holds it all, so the newest ones are merged, each pair from its own ancestor.
 */
export function commonAncestor(workspace: Workspace, problem: number, part: string, seen: string[]): PartContent {
  const ancestors = new Map<string, PartContent>();
  const ancestorOf = (versions: Held[]): PartContent => {
    const heads = newestOf(versions);
    const name = JSON.stringify(heads.map(({ id }) => id));
    const content = ancestors.get(name) ?? joined(heads, versions);
    ancestors.set(name, content);
    return content;
  };
  const joined = ([last, ...others]: Held[], versions: Held[]): PartContent => {
    if (!last) return partAt(workspace, problem, part, 0);
    if (others.length === 0) return last.content();
    const behindOthers = versions.filter(({ id }) => others.some((other) => other.includes(id)));
    const base = ancestorOf(behindOthers.filter(({ id }) => last.includes(id)));
    return merge({ part, base, ours: joined(others, behindOthers), theirs: last.content() }).content;
  };
  const common = new Set(seen);
  return ancestorOf(heldVersions(workspace, problem, part).filter(({ id }) => common.has(id)));
}

/** Those that no other includes. Of two that include each other, one stays. */
function newestOf(versions: Held[]): Held[] {
  let heads: Held[] = [];
  for (const version of versions) {
    if (heads.some((head) => head.includes(version.id))) continue;
    heads = [...heads.filter(({ id }) => !version.includes(id)), version];
  }
  return heads;
}

function heldVersions(workspace: Workspace, problem: number, part: string): Held[] {
  const edits = workspace.all<KnownEdit>(KNOWN_EDITS, { problem, part });
  const ages = new Map(edits.map(({ id }, age) => [id, age]));
  return edits.flatMap(({ id, revision, exchanged }, age): Held[] => {
    if (revision !== null) {
      const includes = (other: string): boolean => (ages.get(other) ?? -1) >= age;
      return [{ id, includes, content: () => partAt(workspace, problem, part, revision) }];
    }
    const version: Pick<Version, 'seen' | 'content'> | null = JSON.parse(exchanged);
    if (!version?.content) return [];
    const included = new Set([id, ...version.seen]);
    return [{ id, includes: (other) => included.has(other), content: () => version.content }];
  });
}

/** From now on, what this workspace sends out includes that version. */
export function noteMerged(workspace: Workspace, problem: number, { part, editId, seen, content }: Version): void {
  const known = new Set(seenEdits(workspace, problem, part));
  const note = (id: string, exchanged: object | null): unknown =>
    workspace.run(
      'INSERT OR IGNORE INTO exchanged_versions (problem, part, edit_id, seen_at, content) VALUES (?, ?, ?, ?, ?)',
      ...[problem, part, id, new Date().toISOString(), JSON.stringify(exchanged)],
    );
  for (const id of seen.toReversed()) if (id !== editId && !known.has(id)) note(id, null);
  note(editId, { seen, content });
}
