import { ConflictError, InputError } from '../../../core/common/errors.ts';
import { count } from '../../../core/common/numbers.ts';
import { changedLines, creditsFor } from '../../../core/problem/credits.ts';
import type { Picks, Versions } from '../../../core/problem/merge.ts';
import { merge, mergeWith } from '../../../core/problem/merge.ts';
import { areAlike } from '../../../core/problem/new-source.ts';
import { dropConflict, requireConflict } from '../../problems/conflicts.ts';
import { lastRevision, readCredits } from '../../problems/history.ts';
import { readPart } from '../../problems/parts.ts';
import { readProblem } from '../../problems/problems.ts';
import { writePart } from '../../problems/revisions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { applyVersions, creditsOfVersions, knownVersions, shareEdits } from './shared-versions.ts';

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
    base: theirs.base ?? graph.base(applied, [editId]).content,
    ours: readPart(workspace, problem, part),
    theirs: theirs.base ? theirs.content : graph.merged([editId]).content,
  };
}

/** Their changes come in first, and the picks are one undo step on top. So undo takes back the decision, and no edit. */
export function resolveConflict(
  workspace: Workspace,
  { key, revision, picks }: { key: number; revision: number; picks: Picks },
  author: string,
): void {
  workspace.transaction(() => {
    const conflict = readConflict(workspace, key);
    const { problem, part, base, ours, theirAuthor } = conflict;
    if (conflict.revision !== revision) throw new ConflictError('The problem was changed meanwhile. Look at it again.');
    const { content, open } = merge(conflict, picks);
    if (open > 0) throw new InputError(`Pick a side for ${count(open, 'more conflict')}.`);
    const { editId } = requireConflict(workspace, key);
    if (editId !== undefined) shareEdits(workspace, problem, part);
    const ourCredits = creditsFor(changedLines(part, base, ours), readCredits(workspace, problem, part));
    const withTheirs = mergeWith(conflict, 'theirs');
    const change = { problem, part, isUnseen: true };
    if (!areAlike(part, ours, withTheirs)) {
      const label = `The conflicting version by ${theirAuthor}`;
      const { graph } = knownVersions(workspace, problem, part);
      const arrival =
        editId === undefined
          ? ({ kind: 'update' } as const)
          : ({ kind: 'merge', credits: creditsOfVersions(graph, [editId], ours, withTheirs) } as const);
      writePart(workspace, { ...change, ...arrival, label, content: withTheirs }, theirAuthor);
    }
    if (!areAlike(part, withTheirs, content))
      writePart(
        workspace,
        { ...change, label: `Settle the conflict with ${theirAuthor}`, content, credits: ourCredits },
        author,
      );
    dropConflict(workspace, key);
    if (editId === undefined) return;
    shareEdits(workspace, problem, part, editId);
    applyVersions(workspace, problem, part);
  });
}
