import { InputError } from '../../core/common/errors.ts';
import { chunks, isSameJson } from '../../core/common/lists.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import type { JobKind } from '../jobs/runner.ts';
import { readRevision } from '../problems/history.ts';
import { readPart } from '../problems/parts.ts';
import { readProblem, requireDataset } from '../problems/problems.ts';
import { writePart } from '../problems/revisions.ts';
import type { Workspace } from '../store/workspace.ts';
import { BULK_LABEL, PROBLEMS_A_COMMIT, refreshIfAudited } from './bulk-fix.ts';

export interface LastBulkFix {
  job: number;
  problems: number;
  author: string;
  createdAt: string;
}

export interface UndoReport {
  undone: number;
  /** The ids of problems that were edited since, and stay as they are. */
  kept: string[];
}

interface BulkEdit {
  problem: number;
  revision: number;
}

/** The latest of a data set's bulk fixes that is not undone. */
export function lastBulkFix(workspace: Workspace, dataset: string): LastBulkFix | null {
  const last = workspace.get<LastBulkFix>(
    `SELECT job, count(*) AS problems, j.config ->> 'author' AS author, j.created_at AS createdAt
     FROM bulk_edits b JOIN jobs j ON j.key = b.job JOIN problems p ON p.key = b.problem
     WHERE p.dataset = ? GROUP BY job ORDER BY job DESC LIMIT 1`,
    requireDataset(workspace, dataset).key,
  );
  return last ?? null;
}

export const BULK_UNDO_JOB: JobKind<{ dataset: string; author: string }, UndoReport> = {
  name: 'bulk-undo',
  prepare({ dataset }, workspace) {
    if (!lastBulkFix(workspace, dataset)) throw new InputError(`"${dataset}" has no bulk fix to undo.`);
  },
  async run({ dataset, author }, context) {
    const { workspace } = context;
    const job = lastBulkFix(workspace, dataset)?.job ?? 0;
    const edits = workspace.all<BulkEdit>('SELECT problem, revision FROM bulk_edits WHERE job = ?', job);
    const report: UndoReport = { undone: 0, kept: [] };
    for (const some of chunks(edits, PROBLEMS_A_COMMIT)) {
      context.signal.throwIfAborted();
      workspace.transaction(() => {
        for (const edit of some) {
          if (undo(workspace, edit, author)) report.undone++;
          else report.kept.push(readProblem(workspace, edit.problem).id);
          workspace.run('DELETE FROM bulk_edits WHERE job = ? AND problem = ?', job, edit.problem);
        }
      });
      await refreshIfAudited(
        context,
        some.map(({ problem }) => problem),
      );
      context.progress(report.undone + report.kept.length, edits.length);
    }
    return report;
  },
};

function undo(workspace: Workspace, { problem, revision }: BulkEdit, author: string): boolean {
  const fix = readRevision(workspace, problem, WORKING, revision);
  if (!isSameJson(readPart(workspace, problem, WORKING), fix.content)) return false;
  const label = `Undo: ${BULK_LABEL}`;
  writePart(workspace, { problem, part: WORKING, kind: 'restore', label, content: fix.before, isUnseen: true }, author);
  return true;
}
