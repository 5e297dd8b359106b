import { SOURCE } from '../../../core/problem/formalization.ts';
import { nextPosition } from '../../datasets/import/rows.ts';
import { readComments } from '../../problems/comments.ts';
import { datasetNames, requireDataset, sourceFields } from '../../problems/problems.ts';
import { readSharedVersions } from '../../problems/shared-versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { packAdded } from './added-problems.ts';
import { CHANGES_FORMAT, type ProblemChanges } from './changes-file.ts';
import { dismissalsAndAssignees } from './merge-marks.ts';
import { shareEdits } from './shared-versions.ts';
import { sourceMarks } from './source-marks.ts';

/** A page is made in one transaction, which must stay short. */
const PROBLEMS_PER_PAGE = 50;
const POSITIONS_PER_PAGE = 5000;

const TABLES_OF_CHANGES = ['revisions', 'shared_versions', 'comments', 'dismissals', 'assignments', 'withdrawals'];

export interface ChangesPage {
  text: string;
  problems: number;
  /** Where the next page starts; null after the last. */
  next: number | null;
}

/** One page of the file that holds everything in which the data set differs from its import. */
export function changesPage(workspace: Workspace, name: string, from = 0): ChangesPage {
  const isIn = (table: string): string => `EXISTS (SELECT 1 FROM ${table} WHERE problem = p.key)`;
  const dataset = requireDataset(workspace, name);
  const until = from + POSITIONS_PER_PAGE;
  const rows = workspace.all<{ key: number; position: number }>(
    `SELECT key, position FROM problems p WHERE dataset = ? AND position >= ? AND position < ?
       AND (added_as IS NOT NULL OR ${TABLES_OF_CHANGES.map(isIn).join(' OR ')})
     ORDER BY position LIMIT ${PROBLEMS_PER_PAGE + 1}`,
    ...[dataset.key, from, until],
  );
  const entries = workspace
    .transaction(() => rows.slice(0, PROBLEMS_PER_PAGE).map(({ key }) => entryOf(workspace, key)))
    .filter(holdsChanges);
  const formerNames = datasetNames(workspace, dataset).slice(1);
  const lines = from === 0 ? [{ geoformChanges: CHANGES_FORMAT, dataset: name, formerNames }, ...entries] : entries;
  return {
    text: lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
    problems: entries.length,
    next: rows[PROBLEMS_PER_PAGE]?.position ?? (until < nextPosition(workspace, dataset.key) ? until : null),
  };
}

function entryOf(workspace: Workspace, problem: number): ProblemChanges {
  const sql = `SELECT part FROM revisions WHERE problem = @problem AND part <> '${SOURCE}'
    UNION SELECT part FROM shared_versions WHERE problem = @problem`;
  // Every version goes, also other people's, so that the route by which one arrives does not matter.
  const versions = workspace.all<{ part: string }>(sql, { problem }).flatMap(({ part }) => {
    shareEdits(workspace, problem, part);
    return readSharedVersions(workspace, problem, part).map(({ id, author, content, parents, credits, source }) => ({
      part,
      editId: id,
      author,
      content,
      seen: parents,
      credits,
      source,
    }));
  });
  const { id, split } = sourceFields(workspace, problem);
  return {
    id,
    split,
    source: sourceMarks(workspace, problem),
    added: packAdded(workspace, problem),
    versions,
    comments: readComments(workspace, problem),
    ...dismissalsAndAssignees(workspace, problem),
  };
}

/** Not so where every edit was undone, or the problem only followed its source. */
function holdsChanges({ added, versions, comments, dismissals, assignees, removals }: ProblemChanges): boolean {
  return added !== undefined || [versions, comments, dismissals, assignees, removals].some((list) => list.length > 0);
}
