import { setTimeout } from 'node:timers/promises';
import { chunks } from '../../core/common/lists.ts';
import { runBackupTask } from '../backups/in-thread.ts';
import { imagesStay } from '../backups/unused-images.ts';
import { refreshTwins } from '../curation/refresh.ts';
import { relativesOf } from '../curation/twins.ts';
import { messageOf } from '../datasets/formats/report.ts';
import { contentId } from '../datasets/import/content-id.ts';
import { flagSharedImages } from '../datasets/import/shared-images.ts';
import { abandonDataset, removeAbandoned } from '../datasets/import/unfinished.ts';
import type { JobContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { type Dataset, requireDataset } from '../problems/datasets.ts';
import { addedName, placesOf, problemKeys, readProblem, sourceFields } from '../problems/problems.ts';
import { noteRemoved, sourceName } from '../problems/removed.ts';
import { removeFormalization } from '../problems/revisions.ts';
import { deleteProblem, retireProblemKeys } from '../problems/storing.ts';
import { selectKeys } from '../store/key-lists.ts';
import { inShortTransactions, PAUSE_MS } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Removal, RemovalPlan } from './removal-plan.ts';
import { planRemoval } from './removal-plan.ts';

const ROWS_AT_ONCE = 200;
/** In place of a job's kind, which hides it while its rows are deleted. */
const REMOVED = 'removed';

export interface RemovalReport extends RemovalPlan {
  /** Restoring it undoes the removal. */
  backup: string;
  /** What could not be cleared away afterwards, and why. */
  notes: string[];
}

/** The configuration is wrapped, so that this job does not go with the data set that it names. */
export const REMOVE_JOB: JobKind<{ removal: Removal }, RemovalReport> = {
  name: 'remove',
  isRecordOptional: true,

  async run({ removal }, context) {
    const { workspace, pool, id, signal, progress, noteChanges } = context;
    // What cannot be removed needs no backup.
    planRemoval(workspace, removal, id);
    noteChanges?.('Nothing was removed.');
    progress(0, 0, 'Taking a backup');
    const backup = await runBackupTask('takeBackup', { folder: workspace.folder, kind: 'before-removal' });
    signal.throwIfAborted();
    progress(0, 0, 'Removing');
    const plan = planRemoval(workspace, removal, id);
    // Counting has held the engine up for a moment, so the requests that waited go first.
    await setTimeout(PAUSE_MS);
    const relatives = await hide(context, removal, plan, backup);
    // The removal stands from here on, whatever happens to the clearing up.
    const notes: string[] = [];
    try {
      await removeAbandoned(workspace);
      await deleteHiddenJobs(workspace);
      await refreshTwins({ workspace, pool }, relatives.keys);
      if (relatives.sharingImages)
        await flagSharedImages(workspace, relatives.sharingImages, { reports: [], notes: [] });
      await runBackupTask('freeImages', { folder: workspace.folder }).catch((error) => notes.push(imagesStay(error)));
    } catch (error) {
      notes.push(
        `It is removed, but not all of it is cleared away yet. The next removal and the next audit do that. ${messageOf(error)}`,
      );
    }
    return { ...plan, backup, notes };
  },
};

/** Whose findings and flags name what was removed. */
interface Relatives {
  keys: number[];
  /** The data set in which others had its image. */
  sharingImages?: number;
}

/** Takes it out of sight. All but a whole data set's formalizations go in one transaction. */
async function hide(
  { workspace, noteChanges }: JobContext,
  removal: Removal,
  { runs }: RemovalPlan,
  backup: string,
): Promise<Relatives> {
  if ('runs' in removal) {
    hideJobs(workspace, runs);
    return { keys: [] };
  }
  const { problem, forms } = removal;
  const dataset = requireDataset(workspace, removal.dataset);
  if (problem !== undefined) {
    const keys = forms === undefined ? await relativesOf(workspace, [problem]) : [];
    const wasShared = readProblem(workspace, problem).flags.some(({ kind }) => kind === 'shared-image');
    workspace.transaction(() => {
      removeResults(workspace, problem, runs);
      if (forms === undefined) removeProblem(workspace, dataset, problem);
      else removeFormalization(workspace, problem, forms);
    });
    return { keys, sharingImages: wasShared ? dataset.key : undefined };
  }
  const all = problemKeys(workspace, dataset);
  if (forms === undefined) {
    const keys = await relativesOf(workspace, all);
    hideDataset(workspace, dataset);
    return { keys };
  }
  hideJobs(workspace, runs);
  noteChanges?.(`Only a part was removed. Run it again to finish it, or restore the backup ${backup} to undo it.`);
  await inShortTransactions(workspace, all, (key) => removeFormalization(workspace, key, forms));
  return { keys: [] };
}

function hideDataset(workspace: Workspace, { key, name }: Dataset): void {
  workspace.transaction(() => {
    retireProblemKeys(workspace);
    hideJobs(workspace, selectKeys(workspace, "SELECT key FROM jobs WHERE config ->> 'dataset' = ?", name));
    abandonDataset(workspace, key);
  });
}

function removeProblem(workspace: Workspace, dataset: Dataset, key: number): void {
  retireProblemKeys(workspace);
  for (const name of [addedName(workspace, key) ?? [], namesInSource(workspace, key)].flat())
    noteRemoved(workspace, dataset.key, name);
  deleteProblem(workspace, dataset.key, key);
}

/** An update knows a row without an id by its content, which a problem named by its number or since corrected does not show. */
function namesInSource(workspace: Workspace, key: number): string[] {
  const fields = sourceFields(workspace, key);
  const id = contentId(fields, readProblem(workspace, key).image?.hash);
  return [sourceName(fields), ...(fields.id.startsWith(id) ? [] : [sourceName({ ...fields, id })])];
}

function removeResults(workspace: Workspace, problem: number, runs: number[]): void {
  for (const run of runs) {
    for (const table of ['run_rows', 'ratings'])
      workspace.run(`DELETE FROM ${table} WHERE run = ? AND problem = ?`, run, problem);
    workspace.run('UPDATE jobs SET total = total - 1 WHERE key = ?', run);
  }
}

function hideJobs(workspace: Workspace, ids: number[]): void {
  workspace.run('UPDATE jobs SET kind = ? WHERE key IN (SELECT value FROM json_each(?))', REMOVED, JSON.stringify(ids));
}

/** Also those that a crash left, and proposals and trials whose problem is gone. */
async function deleteHiddenJobs(workspace: Workspace): Promise<void> {
  const sql = "SELECT key, kind, config ->> 'problem' AS problem FROM jobs WHERE kind = ? OR problem IS NOT NULL";
  for (const { key: job, kind, problem } of workspace.all<{ key: number; kind: string; problem: number }>(
    sql,
    REMOVED,
  )) {
    if (kind !== REMOVED && placesOf(workspace, [problem]).length > 0) continue;
    for (const [table, column] of [
      ['run_rows', 'run'],
      ['calls', 'job'],
    ]) {
      const rows = selectKeys(workspace, `SELECT rowid FROM ${table} WHERE ${column} = ?`, job);
      await inShortTransactions(workspace, chunks(rows, ROWS_AT_ONCE), (some) =>
        workspace.run(
          `DELETE FROM ${table} WHERE rowid IN (SELECT value FROM json_each(?)) AND ${column} = ?`,
          JSON.stringify(some),
          job,
        ),
      );
    }
    workspace.run('DELETE FROM jobs WHERE key = ?', job);
  }
  workspace.run('DELETE FROM experiments WHERE key NOT IN (SELECT coalesce(experiment, key) FROM jobs)');
}
