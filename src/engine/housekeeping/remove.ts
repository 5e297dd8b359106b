import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../core/common/errors.ts';
import { runBackupTask } from '../backups/in-thread.ts';
import { imagesStay } from '../backups/unused-images.ts';
import { refreshTwins } from '../curation/refresh.ts';
import { relativesOf } from '../curation/twins.ts';
import { contentId } from '../datasets/import/content-id.ts';
import { flagSharedImages } from '../datasets/import/shared-images.ts';
import { abandonDataset, removeAbandoned } from '../datasets/import/unfinished.ts';
import type { JobContext } from '../jobs/context.ts';
import { deleteJob, hideJobs, jobsToDelete } from '../jobs/records.ts';
import type { JobKind } from '../jobs/runner.ts';
import { deleteCalls } from '../models/calls.ts';
import { type Dataset, requireDataset } from '../problems/datasets.ts';
import { addedName, placesOf, problemKeys, readProblem, sourceFields } from '../problems/problems.ts';
import { noteRemoved, sourceName } from '../problems/removed.ts';
import { removeFormalization } from '../problems/revisions.ts';
import { deleteProblem, retireProblemKeys } from '../problems/storing.ts';
import { deleteEmptyExperiments } from '../runs/experiments/records.ts';
import { deleteRatings } from '../runs/ratings.ts';
import { deleteRow, deleteRows } from '../runs/run-rows.ts';
import { inShortTransactions, PAUSE_MS } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';
import { planRemoval, type Removal, type RemovalPlan } from './removal-plan.ts';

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
      if (relatives.sharingImages) await flagSharedImages(workspace, relatives.sharingImages);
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
    hideJobs(workspace, { ids: runs });
    return { keys: [] };
  }
  const { problem, forms } = removal;
  const dataset = requireDataset(workspace, removal.dataset);
  if (problem !== undefined) {
    const keys = forms === undefined ? await relativesOf(workspace, [problem]) : [];
    const wasShared = readProblem(workspace, problem).flags.some(({ kind }) => kind === 'shared-image');
    workspace.transaction(() => {
      for (const run of runs) removeResult(workspace, run, problem);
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
  hideJobs(workspace, { ids: runs });
  noteChanges?.(`Only a part was removed. Run it again to finish it, or restore the backup ${backup} to undo it.`);
  await inShortTransactions(workspace, all, (key) => removeFormalization(workspace, key, forms));
  return { keys: [] };
}

function hideDataset(workspace: Workspace, { key, name }: Dataset): void {
  workspace.transaction(() => {
    retireProblemKeys(workspace);
    hideJobs(workspace, { dataset: name });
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

function removeResult(workspace: Workspace, run: number, problem: number): void {
  deleteRow(workspace, run, problem);
  deleteRatings(workspace, run, problem);
}

/** Also those that a crash left, and proposals and trials whose problem is gone. */
async function deleteHiddenJobs(workspace: Workspace): Promise<void> {
  for (const job of jobsToDelete(workspace, (problem) => placesOf(workspace, [problem]).length === 0)) {
    await deleteRows(workspace, job);
    await deleteCalls(workspace, job);
    deleteJob(workspace, job);
  }
  deleteEmptyExperiments(workspace);
}
