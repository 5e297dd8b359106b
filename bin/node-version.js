// Runs before any dependency and on an old Node, so it is plain JavaScript that imports only built-in modules.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { constants, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

/** On an older Node, better-sqlite3 installs and then crashes the process. */
export const isNodeRecent = major > 22 || (major === 22 && minor >= 12);

export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'geoform');

/** @returns {string | undefined} */
export function findConda() {
  return ['micromamba', 'mamba', 'conda'].find((tool) => spawnSync(tool, ['--version']).status === 0);
}

/** @returns {string} the path of a Node that is recent enough */
function recentNode() {
  if (isNodeRecent) return process.execPath;
  const prefix = join(cacheFolder, 'node24');
  const complete = join(prefix, 'installed');
  if (!existsSync(complete)) {
    const conda = findConda();
    if (conda) {
      console.error(`Installing Node 24 from conda-forge into ${prefix} …`);
      rmSync(prefix, { recursive: true, force: true });
      mkdirSync(cacheFolder, { recursive: true });
    }
    const install = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'nodejs=24'];
    if (!conda || spawnSync(conda, install, { stdio: ['ignore', 2, 2] }).status !== 0) {
      console.error(
        `Geoform Studio needs Node 22.12 or later, and this is ${process.version}. Install Node 24 from nodejs.org.`,
      );
      process.exit(1);
    }
    writeFileSync(complete, '');
  }
  console.error(`Node ${process.versions.node} is too old for Geoform Studio; using Node 24 from ${prefix}.`);
  return join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
}

/**
 * Runs a recent Node in this one's place.
 * @param {string[]} args
 * @returns {void}
 */
export function handOver(args) {
  const node = recentNode();
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
  const child = spawn(node, args, { stdio: 'inherit', env });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
    process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}
