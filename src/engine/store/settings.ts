import type { Workspace } from './workspace.ts';

export function readSetting(workspace: Workspace, name: string): string | undefined {
  return workspace.value('SELECT value FROM settings WHERE name = ?', name);
}

export function storeSetting(workspace: Workspace, name: string, value: string): void {
  workspace.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, value);
}

export function removeSetting(workspace: Workspace, name: string): void {
  workspace.run('DELETE FROM settings WHERE name = ?', name);
}
