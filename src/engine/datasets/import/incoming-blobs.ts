import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BlobStore } from '../../store/blobs.ts';
import { makeScratchFolder } from '../../store/scratch.ts';
import { explained } from '../../store/trouble.ts';
import type { Workspace } from '../../store/workspace.ts';

/** Lends a store that is removed afterwards, so that a failed import leaves no images behind. */
export async function withIncomingBlobs<Result>(
  workspace: Workspace,
  use: (blobs: BlobStore) => Promise<Result>,
): Promise<Result> {
  let folder: string | undefined;
  try {
    folder = await makeScratchFolder(workspace.folder);
    return await use(new BlobStore(folder));
  } catch (error) {
    throw explained(error);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}

export async function moveBlobs(from: BlobStore, to: BlobStore): Promise<void> {
  for (const shard of await readdir(from.folder)) {
    const hashes = await readdir(join(from.folder, shard));
    if (hashes[0]) await mkdir(dirname(to.pathOf(hashes[0])), { recursive: true });
    await Promise.all(hashes.map((hash) => rename(from.pathOf(hash), to.pathOf(hash))));
  }
}
