import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../scripts/programs.ts';

export const BIN = join(ROOT, 'bin/geoform.js');

/** Runs the built command line. */
export function geoform(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return outcomeOf(status, stdout, stderr);
}

function outcomeOf(status, stdout, stderr) {
  return {
    status,
    stdout,
    stderr,
    get lines() {
      return stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}

/** For when this process must go on serving a scripted model meanwhile. */
export function startGeoform(...args: string[]) {
  const child = spawn(process.execPath, [BIN, ...args]);
  const finished = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [status]]) => outcomeOf(status, stdout, stderr),
  );
  return { child, finished };
}
