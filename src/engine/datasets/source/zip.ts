import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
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

/** Entries are read in place and never unpacked to disk. With `content`, `root` is only a name for messages. */
export async function openZip(root: string, content?: Buffer): Promise<Source> {
  const { zip, all } = await listArchive(root, content);
  const entries = new Map<string, Entry>();
  const skipped: Report[] = [];
  for (const entry of all) {
    const path = nameOf(entry);
    if (!isInside(path)) {
      const message = 'The path leads outside the archive, so the file is not read.';
      skipped.push({ severity: 'warning', file: path, kind: 'unsafe-path', message });
    } else if (!path.endsWith('/') && !path.split('/').some(isLitter)) entries.set(path, entry);
  }
  const byFoldedPath = new Map([...entries].map(([path, entry]) => [folded(path), entry]));
  const entryAt = (path: string): Entry => {
    requireInside(path);
    const entry = entries.get(path) ?? byFoldedPath.get(folded(path));
    if (!entry) throw new MissingFile();
    return entry;
  };
  return {
    root,
    files: [...entries.keys()].sort(naturalOrder),
    skipped,
    async read(path, maxBytes) {
      const entry = entryAt(path);
      requireWithin(entry.uncompressedSize, maxBytes, 'The file');
      const bytes = await inflate(zip, entry, Infinity);
      if (crc32(bytes) !== entry.crc32) throw new InputError('The archive is damaged here: the checksum is wrong.');
      requireContent(bytes);
      return bytes;
    },
    head: (path) => inflate(zip, entryAt(path), HEAD_BYTES),
    close: () => zip.close(),
  };
}

async function listArchive(root: string, content?: Buffer): Promise<{ zip: ZipFile; all: Entry[] }> {
  let zip: ZipFile | undefined;
  try {
    // Left to decode names itself, yauzl gives up on the whole archive at the first unsafe one.
    const options = { autoClose: false, lazyEntries: true, decodeStrings: false };
    zip = await (content ? yauzl.fromBufferPromise(content, options) : yauzl.openPromise(root, options));
    requireFewFiles(zip.entryCount, 'It');
    const all: Entry[] = [];
    for await (const entry of zip.eachEntry()) all.push(entry);
    if (all.some((entry) => entry.isEncrypted())) throw new Error('It has a password. Unpack it first.');
    const unpacked = all.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    requireWithin(unpacked, LIMITS.archiveBytes, 'Unpacked, it');
    return { zip, all };
  } catch (error) {
    zip?.close();
    throw new InputError(`Cannot read the zip archive ${root}: ${messageOf(error)}`);
  }
}

/** macOS writes UTF-8 names without setting the flag that says so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  const name = isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return name.replaceAll('\\', '/').replace(/^(?:\.\/)+/, '');
}

async function inflate(zip: ZipFile, entry: Entry, enough: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= enough) break;
    }
  } catch (error) {
    throw new InputError(`The archive cannot be read here: ${messageOf(error)}.`);
  }
  return Buffer.concat(chunks);
}
