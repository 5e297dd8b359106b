import { advance, type Change, startTimeline, type Timeline } from '../../core/editing/timeline.ts';
import { type Formalization, WORKING } from '../../core/model/formalization.ts';
import { FIELDS_PART, REVIEW_PART } from '../../core/review/parts.ts';
import { type Revision, readHistory } from '../annotation/revisions.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { ALL_REVISIONS } from './part-revisions.ts';
import { partAt } from './parts.ts';

export interface PartRevision extends Revision {
  part: string;
}

export const SHARED_PARTS = [REVIEW_PART, FIELDS_PART, WORKING];

/** The newest first. */
export function readPartHistory(workspace: Workspace, problem: number, parts: string[]): PartRevision[] {
  return parts
    .flatMap((part) => readHistory(workspace, problem, part).map((entry) => ({ ...entry, part })))
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

export function readTimeline(workspace: Workspace, problem: number, part: string): Timeline<Formalization> {
  const sql = `SELECT kind, label, key AS content FROM ${ALL_REVISIONS} WHERE problem = ? AND part = ? ORDER BY key`;
  const { past, present, future } = workspace.all<Change<number>>(sql, problem, part).reduce(advance, startTimeline(0));
  const at = (revision: number): Formalization => partAt(workspace, problem, part, revision) as Formalization;
  const loaded = (steps: typeof past): Timeline<Formalization>['past'] =>
    steps.map(({ label, content }) => ({ label, content: at(content) }));
  return { past: loaded(past), present: at(present), future: loaded(future) };
}
