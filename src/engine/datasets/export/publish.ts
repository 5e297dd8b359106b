import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { lstat, mkdir, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError, messageOf } from '../../../core/common/errors.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import { withProgress } from '../../jobs/concurrency.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { Dataset } from '../../problems/datasets.ts';
import { makeScratchFolder } from '../../store/scratch.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import { Output } from './output.ts';
import { type FileChange, replaceFiles } from './replace-files.ts';

export interface Destination {
  out: string;
  dataset: Dataset;
  /** Whether a file that this data set wrote there earlier goes, if it is not written again. */
  supersedes(path: string): boolean;
}

/** Lets `fill` write the files aside, then puts them all in `out`, or leaves `out` as it was. */
export async function publish<Result>(
  { out, dataset, supersedes }: Destination,
  context: JobContext,
  fill: (output: Output) => Promise<Result>,
): Promise<Result> {
  let scratch: string | undefined;
  try {
    const { existing, missing } = await splitAtExisting(resolve(out));
    scratch = await makeScratchFolder(existing);
    const output = new Output(join(scratch, 'new', ...missing));
    await mkdir(output.folder, { recursive: true });
    const result = await fill(output);
    const folder = join(existing, ...missing);
    const sql = 'SELECT DISTINCT path FROM exported_files WHERE dataset = ? AND folder = ?';
    const earlier = missing.length > 0 ? [] : context.workspace.column<string>(sql, dataset.key, folder);
    for (const path of earlier) if (supersedes(path)) output.retired.add(path);
    const changes = await plan(folder, output, dataset, context, missing.length > 0);
    await remember(folder, changes, dataset, context);
    if (missing[0] === undefined) await replaceFiles(folder, changes, scratch);
    else await rename(join(scratch, 'new', missing[0]), join(existing, missing[0]));
    return result;
  } catch (error) {
    if (!(error as NodeJS.ErrnoException)?.syscall) throw error;
    throw new InputError(`Cannot export to ${out}: ${messageOf(error)}. Nothing was changed.`, { cause: error });
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}

/** The nearest folder that exists, and the names below it that do not. */
async function splitAtExisting(folder: string): Promise<{ existing: string; missing: string[] }> {
  let nearest = folder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  const existing = await realpath(nearest);
  if (!(await lstat(existing)).isDirectory()) throw new InputError(`${nearest} is a file. Export to a folder.`);
  return { existing, missing: relative(nearest, folder).split(sep).filter(Boolean) };
}

async function plan(
  folder: string,
  output: Output,
  dataset: Dataset,
  context: JobContext,
  isNew: boolean,
): Promise<FileChange[]> {
  const look = async (path: string): Promise<FileChange> => {
    const hash = output.written.get(path);
    const status = isNew ? undefined : await lstat(join(folder, path)).catch(() => undefined);
    if (!status) return { path, hash, found: 'nothing' };
    const present = status.isFile() ? await hashOfFile(join(folder, path)) : '';
    if (present === hash) return { path, hash, found: 'same' };
    const sql = 'SELECT 1 FROM exported_files WHERE dataset = ? AND folder = ? AND path = ? AND hash = ?';
    return { path, hash, found: context.workspace.get(sql, dataset.key, folder, path, present) ? 'ours' : 'foreign' };
  };
  const changes: FileChange[] = [];
  const paths = [...(isNew ? [] : output.retired)].filter((path) => !output.written.has(path));
  for (const path of output.written.keys()) paths.push(path);
  for await (const change of withProgress(paths, look, context, 'Checking the folder')) changes.push(change);
  const foreign = changes.filter(({ found }) => found === 'foreign').map(({ path }) => path);
  if (foreign.length > 0) {
    throw new InputError(
      `The export would replace ${count(foreign.length, 'file')} in ${folder} that "${dataset.name}" did not write, ` +
        `or that changed since: ${firstFew(foreign.sort())}. Nothing was changed. Choose another folder, or move them.`,
    );
  }
  return changes.filter(({ hash, found }) => (hash === undefined ? found === 'ours' : found !== 'same'));
}

/** Before the files move, so that after a crash the next export still knows them. */
function remember(folder: string, changes: FileChange[], dataset: Dataset, { workspace }: JobContext): Promise<void> {
  const sql = 'INSERT OR IGNORE INTO exported_files (dataset, folder, path, hash) VALUES (?, ?, ?, ?)';
  return inShortTransactions(workspace, changes, ({ path, hash }) => {
    if (hash) workspace.run(sql, dataset.key, folder, path, hash);
  });
}

async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}
