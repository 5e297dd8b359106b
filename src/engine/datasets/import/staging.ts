import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { BlobStore } from '../../store/blobs.ts';
import { makeScratchFolder } from '../../store/scratch.ts';
import { explained } from '../../store/trouble.ts';
import type { Workspace } from '../../store/workspace.ts';

/** Where files and rows wait until all of an import is read. */
export interface Staging {
  blobs: BlobStore;
  /** Rows in it take neither memory nor the workspace's write lock, and a crash leaves none behind. */
  temporaryDb: Database.Database;
}

/** It is removed afterwards, so that a failed import leaves no images behind. */
export async function withStaging<Result>(
  workspace: Workspace,
  use: (staging: Staging) => Promise<Result>,
): Promise<Result> {
  const temporaryDb = new Database('');
  let folder: string | undefined;
  try {
    temporaryDb.exec('PRAGMA journal_mode = OFF; CREATE TABLE staged (row TEXT); BEGIN');
    folder = await makeScratchFolder(workspace.folder);
    return await use({ blobs: new BlobStore(folder), temporaryDb });
  } catch (error) {
    throw explained(error);
  } finally {
    temporaryDb.close();
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}

/** As much of an array as storing needs, so that the rows need not all be in memory. */
export interface Rows<Row> extends Iterable<Row> {
  readonly length: number;
}

export function stagedRows<Row>({ temporaryDb }: Staging): Rows<Row> & { push(row: Row): void } {
  const insert = temporaryDb.prepare('INSERT INTO staged VALUES (?)');
  const select = temporaryDb.prepare('SELECT row FROM staged WHERE rowid = ?').pluck();
  const rowids: (number | bigint)[] = [];
  return {
    get length() {
      return rowids.length;
    },
    push: (row) => rowids.push(insert.run(JSON.stringify(row)).lastInsertRowid),
    *[Symbol.iterator]() {
      for (const rowid of rowids) yield JSON.parse(select.get(rowid) as string);
    },
  };
}

export async function moveBlobs(from: BlobStore, to: BlobStore): Promise<void> {
  for (const shard of await readdir(from.folder)) {
    const hashes = await readdir(join(from.folder, shard));
    if (hashes[0]) await mkdir(dirname(to.pathOf(hashes[0])), { recursive: true });
    await Promise.all(hashes.map((hash) => rename(from.pathOf(hash), to.pathOf(hash))));
  }
}
