import { readComments } from '../review/comments.ts';
import { sourceFields } from '../review/fields.ts';
import { ALL_REVISIONS } from '../review/part-revisions.ts';
import { readPart } from '../review/parts.ts';
import { readProblem, requireDataset } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { seenEdits } from './ancestry.ts';

import { CHANGES_FORMAT, type Entry, sourceMark } from './changes-file.ts';
import { readMarks } from './merge-marks.ts';

const PROBLEMS_PER_PAGE = 500;
const TABLES_OF_CHANGES = [
  'revisions',
  'part_revisions',
  'comments',
  'dismissals',
  'assignments',
  'exchanged_versions',
];

export interface ChangesPage {
  text: string;
  problems: number;
  /** Where the next page starts; null after the last. */
  next: number | null;
}

/** One page of the file that holds everything in which the data set differs from its import. */
export function changesPage(workspace: Workspace, name: string, from = 0): ChangesPage {
  const isIn = (table: string): string => `EXISTS (SELECT 1 FROM ${table} WHERE problem = p.key)`;
  const rows = workspace.all<{ key: number; position: number }>(
    `SELECT key, position FROM problems p WHERE dataset = ? AND position >= ?
       AND (${TABLES_OF_CHANGES.map(isIn).join(' OR ')})
     ORDER BY position LIMIT ${PROBLEMS_PER_PAGE + 1}`,
    requireDataset(workspace, name).key,
    from,
  );
  const entries = rows.slice(0, PROBLEMS_PER_PAGE).map(({ key }) => entryOf(workspace, key));
  const lines = from === 0 ? [{ geoformChanges: CHANGES_FORMAT, dataset: name }, ...entries] : entries;
  return {
    text: lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
    problems: entries.length,
    next: rows[PROBLEMS_PER_PAGE]?.position ?? null,
  };
}

function entryOf(workspace: Workspace, problem: number): Entry {
  const sql = `SELECT DISTINCT part FROM ${ALL_REVISIONS} WHERE problem = ? ORDER BY part`;
  const versions = workspace.all<{ part: string }>(sql, problem).map(({ part }) => {
    const { revision: _, ...head } = readPart(workspace, problem, part);
    return { part, ...head, seen: seenEdits(workspace, problem, part).filter((id) => id !== head.editId) };
  });
  return {
    id: readProblem(workspace, problem).id,
    split: sourceFields(workspace, problem).split,
    source: sourceMark(workspace, problem),
    versions,
    comments: readComments(workspace, problem),
    ...readMarks(workspace, problem),
  };
}
