import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, readFile, realpath, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { count } from '../../../core/text/numbers.ts';
import { InputError } from '../../errors.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { Dataset } from '../../workspace/problems.ts';
import { inOrder } from '../in-order.ts';
import { firstFew, messageOf } from '../report.ts';
import { makeScratchFolder } from '../scratch.ts';
import { hashOf, Output } from './output.ts';

/** Stands in the folder only while files are moved in, so that an export cut short there does not look whole. */
const INCOMPLETE_MARKER = 'EXPORT-INCOMPLETE.txt';

interface Change {
  path: string;
  /** Absent for a file to remove. */
  hash?: string;
  /** What is there now: nothing, the same bytes, an earlier export's file, or someone else's. */
  found: 'nothing' | 'same' | 'ours' | 'foreign';
}

/** Lets `fill` write the files aside, then puts them all in `out`, or leaves `out` as it was. */
export async function publish(
  out: string,
  dataset: Dataset,
  context: JobContext,
  fill: (output: Output) => Promise<void>,
): Promise<void> {
  let scratch: string | undefined;
  try {
    const { existing, missing } = await splitAtExisting(resolve(out));
    scratch = await makeScratchFolder(existing);
    const output = new Output(join(scratch, 'new', ...missing));
    await mkdir(output.folder, { recursive: true });
    await fill(output);
    const folder = join(existing, ...missing);
    const changes = await plan(folder, output, dataset, context, missing.length > 0);
    remember(folder, changes, dataset, context);
    if (missing[0] === undefined) await merge(folder, changes, scratch);
    else await rename(join(scratch, 'new', missing[0]), join(existing, missing[0]));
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
): Promise<Change[]> {
  const look = async (path: string): Promise<Change> => {
    const hash = output.written.get(path);
    const status = isNew ? undefined : await lstat(join(folder, path)).catch(() => undefined);
    if (!status) return { path, hash, found: 'nothing' };
    const present = status.isFile() ? hashOf(await readFile(join(folder, path))) : '';
    if (present === hash) return { path, hash, found: 'same' };
    const sql = 'SELECT 1 FROM exported_files WHERE dataset = ? AND folder = ? AND path = ? AND hash = ?';
    return { path, hash, found: context.workspace.get(sql, dataset.key, folder, path, present) ? 'ours' : 'foreign' };
  };
  const changes: Change[] = [];
  const paths = [...new Set([...output.written.keys(), ...output.retired])];
  for await (const change of inOrder(paths, look, context, 'Checking the folder')) changes.push(change);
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
function remember(folder: string, changes: Change[], dataset: Dataset, { workspace }: JobContext): void {
  const sql = 'INSERT OR IGNORE INTO exported_files (dataset, folder, path, hash) VALUES (?, ?, ?, ?)';
  workspace.transaction(() => {
    for (const { path, hash } of changes) if (hash) workspace.run(sql, dataset.key, folder, path, hash);
  });
}

async function merge(folder: string, changes: Change[], scratch: string): Promise<void> {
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
    for (const { path, hash, found } of changes) {
      if (found === 'ours') await move(join(folder, path), join(scratch, 'old', path));
      if (hash) await move(join(scratch, 'new', path), join(folder, path));
    }
  } catch (error) {
    for (const step of undo.reverse()) await step();
    if (!wasIncomplete) await rm(marker);
    throw error;
  }
  await rm(marker);
}

/** Fails rather than delete a file. */
async function removeEmpty(folder: string): Promise<void> {
  for (const name of await readdir(folder)) await removeEmpty(join(folder, name));
  await rmdir(folder);
}
