import { open, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import { InputError, messageOf } from '../../../core/common/errors.ts';
import { LIMITS, requireFewFiles, requireWithin } from '../formats/limits.ts';
import type { Report } from '../formats/report.ts';
import {
  folded,
  HEAD_BYTES,
  isInside,
  isLitter,
  MissingFile,
  naturalOrder,
  requireContent,
  requireInside,
  type Source,
} from './source.ts';

/** The folder around one chosen file may be a whole home, so it is searched only this deep. */
const NEIGHBOUR_DEPTH = 2;

/** A failure of the file system, in the user's words. */
export function unreadable(error: unknown): InputError {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return new MissingFile();
  if (code === 'EISDIR') return new InputError('It is a folder, not a file.');
  return new InputError(
    code === 'EACCES' || code === 'EPERM' ? 'There is no permission to read it.' : messageOf(error),
  );
}

/** Lists the whole folder unless `chosen` names its files. */
export async function openFolder(folder: string, chosen?: string[]): Promise<Source> {
  const root = await realpath(folder);
  const skipped: Report[] = [];
  const files = chosen ?? (await listFiles(root, skipped, LIMITS.folderDepth));
  const blobs = hubBlobsOf(root);
  const listings = new Map<string, Promise<Map<string, string>>>();

  async function spelledOnDisk(path: string): Promise<string> {
    let found = root;
    for (const part of path.split('/')) {
      const listing = listings.get(found) ?? namesByFolded(found);
      listings.set(found, listing);
      found = join(found, (await listing).get(folded(part)) ?? part);
    }
    return realpath(found);
  }

  async function withFile<Result>(
    given: string,
    use: (real: string, size: number) => Promise<Result>,
  ): Promise<Result> {
    const ways = isAbsolute(given) ? [root, folder].map((base) => relative(base, given).replaceAll(sep, '/')) : [];
    const path = ways.find(isInside) ?? given;
    requireInside(path);
    try {
      const real = await realpath(join(root, path)).catch(() => spelledOnDisk(path));
      const way = relative(root, real);
      const leaves = (way.split(sep)[0] === '..' || isAbsolute(way)) && dirname(real) !== blobs;
      if (leaves && !chosen?.includes(path)) throw new Error('It is a link that leads outside the imported folder.');
      const status = await stat(real);
      if (!status.isFile()) throw new Error('It is not a file.');
      return await use(real, status.size);
    } catch (error) {
      throw unreadable(error);
    }
  }

  return {
    root,
    files,
    skipped,
    read: (path, maxBytes) =>
      withFile(path, async (real, size) => {
        requireWithin(size, maxBytes, 'The file');
        const bytes = await readFile(real);
        requireContent(bytes);
        return bytes;
      }),
    head: (path) => withFile(path, readHead),
    pathOnDisk: (path) =>
      withFile(path, async (real) => {
        requireContent(await readHead(real));
        return real;
      }),
    neighbours: chosen && (() => listFiles(root, [], NEIGHBOUR_DEPTH).catch(() => [])),
    close: () => listings.clear(),
  };
}

/** Hugging Face's cache keeps a repository's files in `blobs`, and each of its `snapshots` is a folder of links to them. */
function hubBlobsOf(root: string): string | undefined {
  const parts = root.split(sep);
  const snapshots = parts.lastIndexOf('snapshots');
  return snapshots < 0 ? undefined : [...parts.slice(0, snapshots), 'blobs'].join(sep);
}

export async function readHead(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

async function namesByFolded(folder: string): Promise<Map<string, string>> {
  return new Map((await readdir(folder)).map((name) => [folded(name), name]));
}

async function listFiles(root: string, skipped: Report[], deepest: number): Promise<string[]> {
  const files: string[] = [];
  const skip = (file: string, message: string): [] => {
    skipped.push({ severity: 'warning', file, kind: 'skipped-folder', message });
    return [];
  };
  const visit = async (folder: string, depth: number): Promise<void> => {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch((error) => {
      if (depth === 0) throw error;
      return skip(folder, unreadable(error).message);
    });
    for (const entry of entries.filter(({ name }) => !isLitter(name)).sort((a, b) => naturalOrder(a.name, b.name))) {
      const path = posix.join(folder, entry.name);
      const target = entry.isSymbolicLink() ? await stat(join(root, path)).catch(() => entry) : entry;
      if (!target.isDirectory()) files.push(path);
      else if (entry.isSymbolicLink()) skip(path, 'A link to a folder is not followed. Import that folder itself.');
      else if (depth >= deepest) skip(path, `It lies over ${deepest} folders deep.`);
      else await visit(path, depth + 1);
    }
    requireFewFiles(files.length, root);
  };
  await visit('', 0);
  return files;
}
