import { stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { previewText } from '../../../core/common/decode.ts';
import { InputError, messageOf } from '../../../core/common/errors.ts';
import { openFolder, readHead, unreadable } from './folder.ts';
import { folded, isLfsPointer, type Source, stemOf } from './source.ts';
import { openZip } from './zip.ts';

/** Files that make sense only with the folder around them. */
const PART_OF_PROBLEM_FOLDER = /^(?:data|logic_form)\.json$/i;

/** Opens a folder, zip or file for as long as `use` takes. */
export async function withSource<Result>(path: string, use: (source: Source) => Promise<Result>): Promise<Result> {
  const source = await openSource(path);
  return use(source).finally(() => source.close());
}

export async function openSource(chosen: string): Promise<Source> {
  const path = resolve(chosen);
  try {
    const status = await stat(path);
    if (status.isDirectory()) return await withArchives(await openFolder(path));
    if (!status.isFile()) throw new Error('It is neither a file nor a folder.');
    const head = previewText(await readHead(path));
    const isZip = (head.startsWith('PK') && !/\.(?:xls[xmb]|ods|numbers)$/i.test(path)) || /\.zip$/i.test(path);
    if (isZip && !isLfsPointer(head)) return await openZip(path);
    const isPart = PART_OF_PROBLEM_FOLDER.test(basename(path)) && /"(?:problem_text|diagram_logic_form)"/.test(head);
    return await openFolder(dirname(path), isPart ? undefined : [basename(path)]);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`Cannot read ${chosen}: ${unreadable(error).message}`);
  }
}

/** Geometry3K is downloaded as a folder of one zip a split. Those not unpacked yet read as folders. */
async function withArchives(folder: Source): Promise<Source> {
  const unpacked = new Set(folder.files.map((path) => folded(path.split('/')[0] ?? '')));
  const archives = new Map<string, Source>();
  const skipped = [...folder.skipped];
  for (const path of folder.files) {
    if (!/^(?:train|val|test)\.zip$/i.test(path) || unpacked.has(folded(stemOf(path)))) continue;
    try {
      archives.set(path, await openZip((await folder.pathOnDisk?.(path)) ?? path));
    } catch (error) {
      skipped.push({ severity: 'error', file: path, kind: 'broken-record', message: messageOf(error) });
    }
  }
  const locate = (path: string): [Source, string] => {
    const [first = '', ...rest] = path.split('/');
    const archive = archives.get(first);
    return archive ? [archive, rest.join('/')] : [folder, path];
  };
  return {
    root: folder.root,
    files: folder.files.flatMap((path) => archives.get(path)?.files.map((inner) => `${path}/${inner}`) ?? path),
    skipped: [...skipped, ...[...archives.values()].flatMap((archive) => archive.skipped)],
    read(path, maxBytes) {
      const [source, inner] = locate(path);
      return source.read(inner, maxBytes);
    },
    head(path) {
      const [source, inner] = locate(path);
      return source.head(inner);
    },
    async pathOnDisk(path) {
      const [source, inner] = locate(path);
      return source.pathOnDisk?.(inner);
    },
    close() {
      for (const source of [folder, ...archives.values()]) source.close();
    },
  };
}
