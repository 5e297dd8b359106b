import { blindName } from '../../core/problem/parts.ts';
import { findProblems, type ProblemFilter, type ProblemRow, problemRows } from '../datasets/search.ts';
import type { Workspace } from '../store/workspace.ts';

function annotatedBy(workspace: Workspace, author: string, problems: readonly number[]): Set<number> {
  const rows = workspace.all<{ problem: number }>(
    'SELECT problem FROM json_each(?) CROSS JOIN formalizations ON problem = value AND name = ?',
    JSON.stringify(problems),
    blindName(author),
  );
  return new Set(rows.map((row) => row.problem));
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
