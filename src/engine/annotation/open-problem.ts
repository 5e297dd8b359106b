import type { Timeline } from '../../core/editing/timeline.ts';
import { type Formalization, WORKING } from '../../core/model/formalization.ts';
import { readFormalization, readProblem, type StoredFormalization, type StoredProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { currentRevision, readTimeline } from './revisions.ts';

/** All that the editor needs of a problem, in one reply. */
export interface OpenProblem {
  problem: StoredProblem;
  revision: number;
  timeline: Timeline<Formalization>;
  /** The source and the predictions. */
  others: StoredFormalization[];
}

export function openProblem(workspace: Workspace, key: number): OpenProblem {
  const names = workspace.all<{ name: string }>(
    'SELECT name FROM formalizations WHERE problem = ? AND name <> ?',
    key,
    WORKING,
  );
  return {
    problem: readProblem(workspace, key),
    revision: currentRevision(workspace, key),
    timeline: readTimeline(workspace, key),
    others: names.flatMap(({ name }) => readFormalization(workspace, key, name) ?? []),
  };
}
