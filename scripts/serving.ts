import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from './programs.ts';

export const GEOFORM = join(ROOT, 'bin/geoform.js');

export interface Serving {
  child: ChildProcess;
  /** Undefined if it ended before it served. */
  ready: Promise<{ url: string; origin: string; token: string } | undefined>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts `geoform serve` in a process of its own. */
export function startServing(workspace: string, { geoform = GEOFORM, flags = [] as string[], env = {} } = {}): Serving {
  const child = spawn(process.execPath, [geoform, 'serve', '--json', '-w', workspace, ...flags], {
    stdio: ['ignore', 'pipe', 'ignore'],
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit').then(() => undefined);
  const printed = once(createInterface(child.stdout), 'line').then(([line]) => JSON.parse(line));
  return {
    child,
    ready: Promise.race([printed, exited]),
    stop(signal) {
      child.kill(signal);
      return exited;
    },
  };
}
