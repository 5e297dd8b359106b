import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { InputError } from '../../../core/common/errors.ts';
import { INCOMPLETE_MARKER } from './release-files.ts';

export interface FileChange {
  path: string;
  /** Absent for a file to remove. */
  hash?: string;
  /** What is there now: nothing, the same bytes, an earlier export's file, or someone else's. */
  found: 'nothing' | 'same' | 'ours' | 'foreign';
}

/** The old files go first, the last of them first, so that a manifest never stands beside files it does not list. */
export async function replaceFiles(folder: string, changes: FileChange[], scratch: string): Promise<void> {
  await requireNoLinks(folder, changes);
  const marker = join(folder, INCOMPLETE_MARKER);
  const wasIncomplete = existsSync(marker);
  const undo: (() => Promise<void>)[] = [];
  const move = async (from: string, to: string): Promise<void> => {
    const made = await mkdir(dirname(to), { recursive: true });
    if (made) undo.push(() => removeEmpty(made));
    await rename(from, to);
    undo.push(() => rename(to, from));
  };
  await writeFile(marker, 'An export to this folder has not finished. Export again before using these files.\n');
  try {
    const replaced = changes.filter(({ found }) => found === 'ours').map(({ path }) => path);
    for (const path of replaced.toReversed()) await move(join(folder, path), join(scratch, 'old', path));
    for (const { path, hash } of changes) if (hash) await move(join(scratch, 'new', path), join(folder, path));
  } catch (error) {
    for (const step of undo.reverse()) await step();
    if (!wasIncomplete) await rm(marker);
    throw error;
  }
  // Readers of Geometry3K take every folder for a problem.
  const emptied = foldersAbove(changes.filter(({ hash }) => hash === undefined))
    .sort()
    .reverse();
  for (const path of emptied) await rmdir(join(folder, path)).catch(() => {});
  await rm(marker);
}

/** Fails rather than delete a file. */
async function removeEmpty(folder: string): Promise<void> {
  for (const name of await readdir(folder)) await removeEmpty(join(folder, name));
  await rmdir(folder);
}

/** A file whose folder is a link would be written somewhere else. */
async function requireNoLinks(folder: string, changes: FileChange[]): Promise<void> {
  for (const path of foldersAbove(changes)) {
    if (!(await lstat(join(folder, path)).catch(() => undefined))?.isSymbolicLink()) continue;
    throw new InputError(`${join(folder, path)} is a link, which an export does not follow. Nothing was changed.`);
  }
}

function foldersAbove(changes: FileChange[]): string[] {
  const folders = new Set<string>();
  for (const { path } of changes) {
    for (let above = posix.dirname(path); above !== '.'; above = posix.dirname(above)) folders.add(above);
  }
  return [...folders];
}
