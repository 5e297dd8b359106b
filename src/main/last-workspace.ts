import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { app } from 'electron';
import { defaultWorkspace } from '../engine/workspace/location.ts';

const memoFile = (): string => join(app.getPath('userData'), 'last-workspace');

/** The one named on the command line or in the environment, else the one last chosen in the window. */
export function firstWorkspace(): string {
  const options = { workspace: { type: 'string', short: 'w' } } as const;
  const named = parseArgs({ args: process.argv.slice(1), options, strict: false }).values.workspace;
  if (typeof named === 'string') return resolve(named);
  try {
    return process.env.GEOFORM_WORKSPACE || readFileSync(memoFile(), 'utf8');
  } catch {
    return defaultWorkspace();
  }
}

export function rememberWorkspace(folder: string): void {
  writeFileSync(memoFile(), folder);
}
