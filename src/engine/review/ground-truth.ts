import type { Formalization } from '../../core/model/formalization.ts';
import { contentAt, currentRevision, isApproved } from '../annotation/revisions.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** The ground truth's revision by problem, left out where it is the source. A run keeps it in its configuration. */
export type PinnedTruths = Record<number, number>;

export function pinGroundTruths(workspace: Workspace, problems: readonly number[]): PinnedTruths {
  const approved = problems.filter((problem) => isApproved(workspace, problem));
  return Object.fromEntries(approved.map((problem) => [problem, currentRevision(workspace, problem)]));
}

/** `working` once review has marked the problem fixed or accepted, else `source`: now, or as it was when pinned. */
export function groundTruth(
  workspace: Workspace,
  problem: number,
  pinned: PinnedTruths = pinGroundTruths(workspace, [problem]),
): Formalization {
  return contentAt(workspace, problem, pinned[problem] ?? 0);
}
