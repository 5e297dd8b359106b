import { SOURCE } from '../../../core/problem/formalization.ts';
import { readComments } from '../../problems/comments.ts';
import { type Dataset, formerNames, requireDataset } from '../../problems/datasets.ts';
import { revisedParts } from '../../problems/history.ts';
import { workedOnProblems } from '../../problems/lists.ts';
import { sourceFields } from '../../problems/problems.ts';
import { partsWithVersions, readSharedVersions } from '../../problems/shared-versions.ts';
import { readSignOffs, withPopulation } from '../../problems/sign-offs.ts';
import { nextPosition } from '../../problems/storing.ts';
import type { Workspace } from '../../store/workspace.ts';
import { packAdded } from './added-problems.ts';
import { CHANGES_FORMAT, type Header, type ProblemChanges } from './changes-file.ts';
import { dismissalsAndAssignees } from './merge-marks.ts';
import { shareEdits } from './shared-versions.ts';
import { sourceMarks } from './source-marks.ts';

/** A page is made in one transaction, which must stay short. */
const PROBLEMS_PER_PAGE = 50;
const POSITIONS_PER_PAGE = 5000;

export interface ChangesPage {
  text: string;
  problems: number;
  /** Where the next page starts; null after the last. */
  next: number | null;
}

/** One page of the file that holds everything in which the data set differs from its import. */
export function changesPage(workspace: Workspace, name: string, from = 0): ChangesPage {
  const dataset = requireDataset(workspace, name);
  const until = from + POSITIONS_PER_PAGE;
  const rows = workedOnProblems(workspace, { dataset: dataset.key, from, until, most: PROBLEMS_PER_PAGE + 1 });
  const entries = workspace
    .transaction(() => rows.slice(0, PROBLEMS_PER_PAGE).map(({ key }) => entryOf(workspace, key)))
    .filter(holdsChanges);
  const lines = from === 0 ? [headerOf(workspace, dataset), ...entries] : entries;
  return {
    text: lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
    problems: entries.length,
    next: rows[PROBLEMS_PER_PAGE]?.position ?? (until < nextPosition(workspace, dataset.key) ? until : null),
  };
}

function headerOf(workspace: Workspace, dataset: Dataset): Header {
  return {
    geoformChanges: CHANGES_FORMAT,
    dataset: dataset.name,
    formerNames: formerNames(workspace, dataset),
    signOffs: readSignOffs(workspace, dataset.key).map((each) => withPopulation(workspace, dataset.key, each)),
  };
}

function entryOf(workspace: Workspace, problem: number): ProblemChanges {
  const parts = new Set([...revisedParts(workspace, problem), ...partsWithVersions(workspace, problem)]);
  parts.delete(SOURCE);
  // Every version goes, also other people's, so that the route by which one arrives does not matter.
  const versions = [...parts].sort().flatMap((part) => {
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
