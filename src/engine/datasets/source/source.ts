import { basename, posix } from 'node:path';
import { decodeText, previewText } from '../../../core/common/decode.ts';
import { InputError } from '../../../core/common/errors.ts';
import { LIMITS } from '../formats/limits.ts';
import type { Report } from '../formats/report.ts';

/** A folder, archive or single file. Paths are relative to its root, with forward slashes. */
export interface Source {
  /** The root on disk. */
  root: string;
  /** What the user chose. `read` also reaches the neighbours of a single file. */
  files: string[];
  /** What the listing had to pass over. */
  skipped: Report[];
  /** Ignores case where nothing matches exactly. Throws InputError for a file it cannot or must not read. */
  read(path: string, maxBytes: number): Promise<Buffer>;
  /** The start of a listed file, to tell its format. */
  head(path: string): Promise<Buffer>;
  /** For reading a large file in parts, with the checks of `read`. Nothing for a file in an archive. */
  pathOnDisk?(path: string): Promise<string | undefined>;
  /** Where one file was chosen: the files near it, which its records may name. */
  neighbours?(): Promise<string[]>;
  close(): void;
}

export const HEAD_BYTES = 65_536;

export class MissingFile extends InputError {
  constructor() {
    super('There is no such file.');
  }
}

/** Git leaves a few lines of text in place of each large file unless its extension LFS is installed. */
export function isLfsPointer(head: string): boolean {
  return head.startsWith('version https://git-lfs.github.com/spec/');
}

export const LFS_POINTER =
  'It is a Git LFS pointer: the file itself was not downloaded. Run "git lfs pull" in the repository, or download the file from its site.';

export function requireContent(start: Buffer): void {
  if (isLfsPointer(start.toString('latin1', 0, 64))) throw new InputError(LFS_POINTER);
}

export async function readText(source: Source, path: string, maxBytes = LIMITS.fileBytes): Promise<string> {
  return decodeText(await source.read(path, maxBytes));
}

/** Undefined when there is no such file. */
export async function readOptionalText(source: Source, path: string, maxBytes?: number): Promise<string | undefined> {
  try {
    return await readText(source, path, maxBytes);
  } catch (error) {
    if (error instanceof MissingFile) return undefined;
    throw error;
  }
}

export function canRead(source: Source, path: string): Promise<boolean> {
  return source.head(path).then(
    () => true,
    () => false,
  );
}

/** Empty for a file that cannot be read. */
export async function headText(source: Source, path: string): Promise<string> {
  try {
    return previewText(await source.head(path));
  } catch {
    return '';
  }
}

/** The listed JSON and JSON Lines files whose start has all of these keys or patterns. */
export async function filesShowing(source: Source, ...signs: RegExp[]): Promise<string[]> {
  const isAlone = source.files.length === 1;
  const found: string[] = [];
  for (const path of source.files) {
    const isCandidate = /\.(?:json|jsonl|ndjson)$/i.test(path) && !/(?:^|\/)(?:data|logic_form)\.json$/i.test(path);
    if (!isAlone && !isCandidate) continue;
    const head = await headText(source, path);
    const startsLikeJson = /^\s*[{[]/.test(head);
    if ((isCandidate || startsLikeJson) && signs.every((sign) => sign.test(head))) found.push(path);
  }
  return found;
}

/** A path that a record gives, seen from `folder`. It may point anywhere: `read` refuses what leaves the source. */
export function resolveFrom(folder: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  return isAbsolute(path) ? path : posix.join(folder, path);
}

export function isInside(path: string): boolean {
  return !isAbsolute(path) && !path.includes('\0') && !path.split(/[\\/]/).includes('..');
}

export function requireInside(path: string): void {
  if (!isInside(path)) throw new InputError('The path leads outside the imported folder.');
}

/** What macOS, Windows and version control leave lying about. */
export function isLitter(name: string): boolean {
  return name.startsWith('.') || /^(?:__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$/i.test(name);
}

/** The form in which two names are one file on macOS and Windows. */
export function folded(path: string): string {
  return path.normalize().toLowerCase();
}

export function stemOf(path: string): string {
  return posix.parse(path).name;
}

/** Numbers by value: 2 before 10. */
export const naturalOrder: (a: string, b: string) => number = new Intl.Collator('en', { numeric: true }).compare;

function isAbsolute(path: string): boolean {
  return /^(?:[\\/]|[a-z]+:[\\/])/i.test(path);
}

export const SPLIT = /^(?:train|val|valid|validation|dev|test)$/i;

/** The first of `words` that names a split, or else the nearest folder above the file that does. */
export function splitOfPath(source: Source, path: string, words: string[] = []): string | undefined {
  const folders = [basename(source.root), ...path.split('/').slice(0, -1)].map((name) => name.replace(/\.zip$/i, ''));
  return [...words, ...folders.reverse()].find((name) => SPLIT.test(name))?.toLowerCase();
}
