import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

/** Chromium refuses to start as root with its sandbox on. */
export const IS_ROOT = process.getuid?.() === 0;

export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Runs one of the project's tools, or any program on the path. Its output goes to `output`. */
export function succeeds(command: string[], env: NodeJS.ProcessEnv = {}, output: 1 | 2 = 1): boolean {
  const [program = '', ...args] = command;
  const PATH = join(ROOT, 'node_modules/.bin') + delimiter + process.env.PATH;
  // On Windows npm's tools are batch files, which only a shell can start.
  const shell = process.platform === 'win32' && program !== process.execPath;
  return (
    spawnSync(program, args, { cwd: ROOT, stdio: ['inherit', output, 2], env: { ...process.env, PATH, ...env }, shell })
      .status === 0
  );
}

/** Debian's packages, where this user may install them without being asked for a password. */
export function installPackages(...packages: string[]): boolean {
  if (!findProgram('apt-get')) return false;
  const apt = [...(IS_ROOT ? [] : ['sudo', '-n']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  console.error(`Installing ${packages.join(', ')} …`);
  succeeds([...apt, 'update']);
  return succeeds([...apt, 'install', '-y', '-o=Dpkg::Use-Pty=0', ...packages]);
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
