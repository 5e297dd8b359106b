import { InputError } from '../../core/common/errors.ts';
import { chunks, isSameJson } from '../../core/common/lists.ts';
import type { LineCredit } from '../../core/problem/credits.ts';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import type { RunContext, WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { readRevision } from '../problems/history.ts';
import { readPart } from '../problems/parts.ts';
import { readProblem, requireDataset } from '../problems/problems.ts';
import { writePart } from '../problems/revisions.ts';
import type { Workspace } from '../store/workspace.ts';
import { refreshProblems } from './refresh.ts';

// A lot is the changes that one job makes to many problems. One undo takes it back.

/** A new working formalization, and the one that it was made from. */
export interface LotItem {
  problem: number;
  label: string;
  before: Formalization;
  content: Formalization;
  credits?: LineCredit[];
}

export const PROBLEMS_A_COMMIT = 100;

export interface LastLot {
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

/** Returns the items that were written. A problem that someone edited in the last moment is left as they made it. */
export async function addToLot<Item extends LotItem>(
  context: RunContext,
  items: readonly Item[],
  startedBy: string,
): Promise<Item[]> {
  const { workspace, id } = context;
  const written = workspace.transaction(() => {
    const untouched = items.filter(({ problem, before }) => isSameJson(readPart(workspace, problem, WORKING), before));
    for (const { problem, label, content, credits } of untouched) {
      const change = { problem, part: WORKING, content, label, credits, isUnseen: true };
      workspace.run(
        'INSERT INTO bulk_edits VALUES (?, ?, ?)',
        id,
        problem,
        writePart(workspace, { ...change, machine: 'cleaning' }, startedBy),
      );
    }
    return untouched;
  });
  await refreshIfAudited(
    context,
    written.map(({ problem }) => problem),
  );
  return written;
}

/** The latest of a data set's lots that is not undone. */
export function lastLot(workspace: Workspace, dataset: string): LastLot | null {
  const last = workspace.get<LastLot>(
    `SELECT job, count(*) AS problems, j.config ->> 'author' AS author, j.created_at AS createdAt
     FROM bulk_edits b JOIN jobs j ON j.key = b.job JOIN problems p ON p.key = b.problem
     WHERE p.dataset = ? GROUP BY job ORDER BY job DESC LIMIT 1`,
    requireDataset(workspace, dataset).key,
  );
  return last ?? null;
}

export const UNDO_LOT_JOB: JobKind<{ dataset: string; author: string }, UndoReport> = {
  name: 'bulk-undo',
  prepare({ dataset }, workspace) {
    if (!lastLot(workspace, dataset)) throw new InputError(`"${dataset}" has no lot of changes to undo.`);
  },
  async run({ dataset, author }, context) {
    const { workspace } = context;
    const job = lastLot(workspace, dataset)?.job ?? 0;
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
  const label = 'Undo a lot of changes';
  writePart(workspace, { problem, part: WORKING, kind: 'restore', label, content: fix.before, isUnseen: true }, author);
  return true;
}

async function refreshIfAudited(context: WorkContext, keys: readonly number[]): Promise<void> {
  await refreshProblems(
    context,
    keys.filter((key) => context.workspace.get('SELECT 1 FROM audits WHERE problem = ?', key)),
  );
}
