import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';

/**
 * A hidden folder in `parent`, from which a rename into it is atomic. Those that ended processes left
 * there are removed; the host's name keeps that safe on a shared drive.
 */
export async function makeScratchFolder(parent: string): Promise<string> {
  const prefix = `.geoform-partial-${encodeURIComponent(hostname())}-`;
  for (const name of await readdir(parent)) {
    const owner = name.startsWith(prefix) ? /^(\d+)-\w{6}$/.exec(name.slice(prefix.length))?.[1] : undefined;
    if (owner && !isAlive(Number(owner))) await rm(join(parent, name), { recursive: true, force: true });
  }
  return mkdtemp(join(parent, `${prefix}${process.pid}-`));
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
