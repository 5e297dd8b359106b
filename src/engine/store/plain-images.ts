import type { Workspace } from './workspace.ts';

/** A plain image can go to a model as it is stored. */
export function isPlainImage(workspace: Workspace, hash: string): boolean {
  return workspace.value('SELECT 1 FROM plain_images WHERE hash = ?', hash) !== undefined;
}

export function notePlainImage(workspace: Workspace, hash: string): void {
  workspace.run('INSERT OR IGNORE INTO plain_images VALUES (?)', hash);
}

export function forgetPlainImage(workspace: Workspace, hash: string): void {
  workspace.run('DELETE FROM plain_images WHERE hash = ?', hash);
}
