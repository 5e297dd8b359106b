import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { defaultWorkspace } from '../engine/store/paths.ts';
import { recall, remember } from './memory.ts';

const MOST_RECENT = 8;

export interface WorkspaceChoice {
  folder: string;
  /** A remembered one that is gone must not silently become a new, empty one. */
  mustExist: boolean;
}

/** The one named on the command line or in the environment, else the one last chosen in the window. */
export function firstWorkspace(): WorkspaceChoice {
  const options = { workspace: { type: 'string', short: 'w' } } as const;
  const flag = parseArgs({ args: process.argv.slice(1), options, strict: false }).values.workspace;
  const named = typeof flag === 'string' ? flag : process.env.GEOFORM_WORKSPACE;
  if (named) return { folder: resolve(named), mustExist: false };
  const folder = recall('last-workspace') || defaultWorkspace();
  return { folder, mustExist: recentWorkspaces().includes(folder) };
}

export function rememberChosen(folder: string): void {
  remember('last-workspace', folder);
}

/** The newest first. */
export function recentWorkspaces(): string[] {
  return (recall('recent-workspaces') ?? '').split('\n').filter(Boolean);
}

export function rememberOpened(folder: string): void {
  remember('recent-workspaces', [...new Set([folder, ...recentWorkspaces()])].slice(0, MOST_RECENT).join('\n'));
}
