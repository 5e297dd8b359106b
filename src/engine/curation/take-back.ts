import { InputError } from '../../core/common/errors.ts';
import { isSameJson } from '../../core/common/lists.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { REVIEW_PART } from '../../core/problem/parts.ts';
import { APPROVED_STATES } from '../../core/problem/review.ts';
import { stepChange } from '../../core/problem/undo.ts';
import { lastRevision, readRevision, readUndoHistory } from '../problems/history.ts';
import { readPart } from '../problems/parts.ts';
import { readProblem } from '../problems/problems.ts';
import { writePart } from '../problems/revisions.ts';
import type { Workspace } from '../store/workspace.ts';
import { renewProposal } from './proposals.ts';

// A person can take back only their own decisions on proposals.

/** Undoes the revision that accepted a proposal. Later edits stay, and an error says if they or an approval forbid it. */
export function takeBackAcceptance(workspace: Workspace, problem: number, revision: number, person: string): void {
  workspace.transaction(() => {
    const refusal = (why: string): Error =>
      new InputError(`The proposal for ${readProblem(workspace, problem).id} was not taken back. ${why}`);
    const made = readRevision(workspace, problem, WORKING, revision);
    const { past } = readUndoHistory(workspace, problem, [WORKING], person);
    const step = past.findLast(({ before, content }) => isSameJson([before, content], [made.before, made.content]));
    if (!step) throw refusal(`It is not among the changes that "${person}" can undo.`);
    const approval = approvalSince(workspace, problem, revision);
    if (approval) throw refusal(approval);
    const change = stepChange({ past: [step], future: [] }, 'undo', (part) => readPart(workspace, problem, part));
    if (!change || isSameJson(change.before, change.content)) throw refusal('Its changes are gone already.');
    // A revision of the kind `undo` always stands for the person's last step.
    const asEdit = step !== past.at(-1) && { kind: 'restore' as const, label: `Take back: ${change.label}` };
    writePart(workspace, { ...change, ...asEdit, problem }, person);
    renewProposal(workspace, problem);
  });
}

/** Says who has approved the problem after this revision. Undoing the revision would void their approval. */
export function approvalSince(workspace: Workspace, problem: number, revision: number): string | undefined {
  const { state, seen } = readPart(workspace, problem, REVIEW_PART);
  const last = lastRevision(workspace, problem, REVIEW_PART);
  const isApproved = APPROVED_STATES.includes(state) && last.revision > revision;
  return isApproved ? `${seen?.by ?? last.author} has marked it ${state} since.` : undefined;
}
