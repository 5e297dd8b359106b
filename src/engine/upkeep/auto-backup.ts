import { troubleOf } from '../workspace/trouble.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { isBackupDue } from './backups.ts';
import { runChore } from './chores.ts';

/** Backs up a workspace that has changed, unless a recent backup exists. Returns why that failed, if it did. */
export async function backUpIfDue(workspace: Workspace): Promise<string | undefined> {
  const { folder } = workspace;
  try {
    const isWorthKeeping = !workspace.trouble && workspace.get('SELECT 1 FROM datasets') !== undefined;
    if (isWorthKeeping && isBackupDue(folder)) await runChore('takeBackup', { folder, kind: 'auto' });
    return undefined;
  } catch (error) {
    // A backup reads every page, so it is often the first to find damage.
    if (troubleOf(error)?.kind === 'damaged') workspace.noteFailure(error);
    return `The automatic backup failed. ${(error as Error).message}`;
  }
}
