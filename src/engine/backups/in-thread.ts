import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/common/errors.ts';
import { hasJobs } from '../jobs/records.ts';
import { firstImportTime } from '../problems/datasets.ts';
import { workerFile } from '../store/paths.ts';
import { troubleOf, WorkspaceError } from '../store/trouble.ts';
import type { Workspace } from '../store/workspace.ts';
import type { BackupReply, BackupTasks } from './backup-worker.ts';
import { isBackupDue } from './backups.ts';

type Outcome<Name extends keyof BackupTasks> = Awaited<ReturnType<BackupTasks[Name]>>;

/** Work on the whole database gets a thread of its own: it stalls neither the engine nor a pool, and needs neither. */
export async function runBackupTask<Name extends keyof BackupTasks>(
  name: Name,
  input: Parameters<BackupTasks[Name]>[0],
): Promise<Outcome<Name>> {
  const worker = new Worker(workerFile('backups/backup-worker'), { workerData: { name, input } });
  const [reply] = (await once(worker, 'message')) as [BackupReply];
  if ('result' in reply) return reply.result as Outcome<Name>;
  if (reply.trouble) throw new WorkspaceError(reply.trouble.kind, reply.trouble.detail);
  throw reply.isInput ? new InputError(reply.message) : new Error(reply.message);
}

/** Backs up a workspace that has changed, unless a recent backup exists. Returns why that failed, if it did. */
export async function backUpIfDue(workspace: Workspace): Promise<string | undefined> {
  const { folder } = workspace;
  try {
    const isWorthKeeping = !workspace.trouble && (firstImportTime(workspace) !== undefined || hasJobs(workspace));
    if (!isWorthKeeping || !isBackupDue(folder)) return undefined;
    await runBackupTask('takeBackup', { folder, kind: 'auto' });
    // A backup that was rotated out may have been the last to need some. If this fails, they merely stay for now.
    await runBackupTask('freeImages', { folder }).catch(() => {});
    return undefined;
  } catch (error) {
    // A backup reads every page, so it is often the first to find damage.
    if (troubleOf(error)?.kind === 'damaged') workspace.noteFailure(error);
    return `The automatic backup failed. ${(error as Error).message}`;
  }
}
