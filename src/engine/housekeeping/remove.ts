import { setTimeout } from 'node:timers/promises';
import { chunks } from '../../core/common/lists.ts';
import { isBlind } from '../../core/problem/parts.ts';
import { inBackupThread } from '../backups/in-thread.ts';
import { refreshTwins } from '../curation/refresh.ts';
import { relativesOf } from '../curation/twins.ts';
import { contentId } from '../datasets/import/content-id.ts';
import { flagSharedImages } from '../datasets/import/shared-images.ts';
import { abandonDataset, removeAbandoned } from '../datasets/import/unfinished.ts';
import type { JobKind } from '../jobs/runner.ts';
import type { Dataset } from '../problems/problems.ts';
import {
  problemKeys,
  readProblem,
  requireDataset,
  retireProblemKeys,
  sourceFields,
  sourceName,
} from '../problems/problems.ts';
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
}

/** The configuration is wrapped, so that this job does not go with the data set that it names. */
export const REMOVE_JOB: JobKind<{ removal: Removal }, RemovalReport> = {
  name: 'remove',

  async run({ removal }, { workspace, pool, id, signal, progress }) {
    // What cannot be removed needs no backup.
    planRemoval(workspace, removal, id);
    progress(0, 0, 'Taking a backup');
    const backup = await inBackupThread('takeBackup', { folder: workspace.folder, kind: 'before-removal' });
    signal.throwIfAborted();
    progress(0, 0, 'Removing');
    const plan = planRemoval(workspace, removal, id);
    // Counting has held the engine up for a moment, so the requests that waited go first.
    await setTimeout(PAUSE_MS);
    if ('runs' in removal) hideJobs(workspace, plan.runs);
    else {
      const { problem, forms } = removal;
      const dataset = requireDataset(workspace, removal.dataset);
      const keys = problem === undefined ? problemKeys(workspace, dataset) : [problem];
      if (problem !== undefined) removeResults(workspace, problem, plan.runs);
      else if (forms !== undefined) hideJobs(workspace, plan.runs);
      if (forms !== undefined) await inShortTransactions(workspace, keys, (key) => removeForms(workspace, key, forms));
      else {
        const relatives = await relativesOf(workspace, keys);
        await (problem === undefined ? removeDataset(workspace, dataset) : removeProblem(workspace, dataset, problem));
        await refreshTwins({ workspace, pool }, relatives);
      }
    }
    await deleteHiddenJobs(workspace);
    await inBackupThread('freeImages', { folder: workspace.folder });
    return { ...plan, backup };
  },
};

async function removeDataset(workspace: Workspace, { key, name }: Dataset): Promise<void> {
  workspace.transaction(() => {
    retireProblemKeys(workspace);
    hideJobs(workspace, selectKeys(workspace, "SELECT key FROM jobs WHERE config ->> 'dataset' = ?", name));
    abandonDataset(workspace, key);
  });
  await removeAbandoned(workspace);
}

async function removeProblem(workspace: Workspace, dataset: Dataset, key: number): Promise<void> {
  const wasShared = readProblem(workspace, key).flags.some(({ kind }) => kind === 'shared-image');
  workspace.transaction(() => {
    retireProblemKeys(workspace);
    const sql =
      'INSERT OR IGNORE INTO removed_problems SELECT dataset, coalesce(added_as, ?) FROM problems WHERE key = ?';
    workspace.run(sql, sourceName(sourceFields(workspace, key)), key);
    for (const name of namesInSource(workspace, key))
      workspace.run('INSERT OR IGNORE INTO removed_problems VALUES (?, ?)', dataset.key, name);
    workspace.run('DELETE FROM problems WHERE key = ?', key);
  });
  if (wasShared) await flagSharedImages(workspace, dataset.key, { reports: [], notes: [] });
}

/** An update knows a row without an id by its content, which a problem named by its number or since corrected does not show. */
function namesInSource(workspace: Workspace, key: number): string[] {
  const fields = sourceFields(workspace, key);
  const id = contentId(fields, readProblem(workspace, key).image?.hash);
  return [sourceName(fields), ...(fields.id.startsWith(id) ? [] : [sourceName({ ...fields, id })])];
}

/** A blind annotation has a history too. */
function removeForms(workspace: Workspace, problem: number, forms: string): void {
  workspace.run('DELETE FROM formalizations WHERE problem = ? AND name = ?', problem, forms);
  for (const table of isBlind(forms) ? ['revisions', 'shared_versions', 'conflicts'] : [])
    workspace.run(`DELETE FROM ${table} WHERE problem = ? AND part = ?`, problem, forms);
}

function removeResults(workspace: Workspace, problem: number, runs: number[]): void {
  workspace.transaction(() => {
    for (const run of runs) {
      for (const table of ['run_rows', 'ratings'])
        workspace.run(`DELETE FROM ${table} WHERE run = ? AND problem = ?`, run, problem);
      workspace.run('UPDATE jobs SET total = total - 1 WHERE key = ?', run);
    }
  });
}

function hideJobs(workspace: Workspace, ids: number[]): void {
  workspace.run('UPDATE jobs SET kind = ? WHERE key IN (SELECT value FROM json_each(?))', REMOVED, JSON.stringify(ids));
}

/** Also those that a crash left, and proposals and trials whose problem is gone. */
async function deleteHiddenJobs(workspace: Workspace): Promise<void> {
  const sql =
    "SELECT key FROM jobs WHERE kind = ? OR config ->> 'problem' NOT IN (SELECT key FROM problems) AND config ->> 'problem' IS NOT NULL";
  for (const job of selectKeys(workspace, sql, REMOVED)) {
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
