import { ConflictError, InputError } from '../../../core/common/errors.ts';
import { count } from '../../../core/common/numbers.ts';
import type { Picks, Versions } from '../../../core/problem/merge.ts';
import { merge } from '../../../core/problem/merge.ts';

import { dropConflict, requireConflict } from '../../problems/conflicts.ts';
import { lastRevision } from '../../problems/history.ts';
import { readPart } from '../../problems/parts.ts';
import { readProblem } from '../../problems/problems.ts';
import { writePart } from '../../problems/revisions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { applyVersions, knownVersions, shareEdits } from './shared-versions.ts';

export interface Conflict extends Versions {
  key: number;
  problem: number;
  id: string;
  split: string;
  image: string | null;
  /** The revision of our version, which shows whether it changes meanwhile. */
  revision: number;
  ourAuthor: string;
  theirAuthor: string;
}

/** Against our version as it is now. */
export function readConflict(workspace: Workspace, key: number): Conflict {
  const { problem, part, editId = '', ...theirs } = requireConflict(workspace, key);
  const { id, split, image } = readProblem(workspace, problem);
  const { graph, applied } = knownVersions(workspace, problem, part);
  const { revision, author } = lastRevision(workspace, problem, part);
  return {
    ...{
      key,
      problem,
      part,
      id,
      split,
      image: image?.hash ?? null,
      revision,
      ourAuthor: author,
      theirAuthor: theirs.author,
    },
    base: theirs.base ?? graph.base(applied, [editId]),
    ours: readPart(workspace, problem, part),
    theirs: theirs.content,
  };
}

/** Their version goes into the history too, whatever is picked. */
export function resolveConflict(
  workspace: Workspace,
  { key, revision, picks }: { key: number; revision: number; picks: Picks },
  author: string,
): void {
  workspace.transaction(() => {
    const conflict = readConflict(workspace, key);
    const { problem, part, theirs, theirAuthor } = conflict;
    if (conflict.revision !== revision) throw new ConflictError('The problem was changed meanwhile. Look at it again.');
    const { content, open } = merge(conflict, picks);
    if (open > 0) throw new InputError(`Pick a side for ${count(open, 'more conflict')}.`);
    const { editId } = requireConflict(workspace, key);
    const change = { problem, part, isUnseen: true };
    writePart(
      workspace,
      { ...change, kind: 'update', label: `The conflicting version by ${theirAuthor}`, content: theirs },
      theirAuthor,
    );
    writePart(workspace, { ...change, label: `Settle the conflict with ${theirAuthor}`, content }, author);
    dropConflict(workspace, key);
    if (editId === undefined) return;
    shareEdits(workspace, problem, part, editId);
    applyVersions(workspace, problem, part);
  });
}
