import { blindName } from '../../core/problem/parts.ts';
import { withFormalization } from '../problems/formalizations.ts';
import { findProblems, type ProblemFilter, type ProblemRow, problemRows } from '../problems/search.ts';
import type { Workspace } from '../store/workspace.ts';

function annotatedBy(workspace: Workspace, author: string, problems: readonly number[]): Set<number> {
  return new Set(withFormalization(workspace, problems, blindName(author)));
}

/** Only by what a blind annotator sees anyway. "Edited" speaks of their own annotation. */
export function findBlind(workspace: Workspace, filter: ProblemFilter, author: string): number[] {
  const { dataset, split, search, shape, goal, assignee, state } = filter;
  const found = findProblems(workspace, { dataset, split, search, shape, goal, assignee }, false);
  if (state !== 'edited' && state !== 'unedited') return found;
  const annotated = annotatedBy(workspace, author, found);
  return found.filter((key) => annotated.has(key) === (state === 'edited'));
}

export function blindRows(workspace: Workspace, keys: readonly number[], author: string): ProblemRow[] {
  const annotated = annotatedBy(workspace, author, keys);
  return problemRows(workspace, keys).map(({ key, id, split, text }) => ({
    ...{ key, id, split, text, edited: annotated.has(key) },
    ...{ flags: [], outcome: null, isOutcomeStale: false, review: 'unchecked', finding: null, suspicion: 0 },
  }));
}
