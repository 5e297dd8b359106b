import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';

const MOST_COMPLETIONS = 50;

/** A path as typed in the window, where no shell has expanded `~`. */
export function typedPath(text: string): string {
  return resolve(text.trim().replace(/^~(?=$|[\\/])/, homedir()));
}

export async function completePath(text: string): Promise<string[]> {
  const path = typedPath(text);
  const [folder, start] = /(?:^|[\\/])$/.test(text) ? [path, ''] : [dirname(path), basename(path)];
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries
    .filter(({ name }) => name.startsWith(start) && (start !== '' || !name.startsWith('.')))
    .slice(0, MOST_COMPLETIONS)
    .map((entry) => join(folder, entry.name) + (entry.isDirectory() ? sep : ''));
}
