import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { explained } from './trouble.ts';

const BLOB_HASH = /^[0-9a-f]{64}$/;

/** The SHA-256, in hexadecimal. */
export function hashOf(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** One file that is lost says nothing about the rest of the workspace, so its error is no `WorkspaceError`. */
export async function readBlob(path: string): Promise<Buffer> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      `The image's file ${code === 'ENOENT' ? 'is gone from the workspace' : `cannot be read (${code})`}.`,
    );
  });
  if (hashOf(bytes) !== basename(path)) throw new Error("The image's file in the workspace is damaged.");
  return bytes;
}

/** Files named by the SHA-256 of their bytes. */
export class BlobStore {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  pathOf(hash: string): string {
    if (!BLOB_HASH.test(hash)) throw new Error(`Not a content hash: ${hash}`);
    return join(this.folder, hash.slice(0, 2), hash);
  }

  hashes(): string[] {
    const paths = existsSync(this.folder) ? readdirSync(this.folder, { recursive: true, encoding: 'utf8' }) : [];
    return paths.map((path) => basename(path)).filter((name) => BLOB_HASH.test(name));
  }

  read(hash: string): Promise<Buffer> {
    return readBlob(this.pathOf(hash));
  }

  async put(bytes: Uint8Array): Promise<string> {
    const hash = hashOf(bytes);
    const path = this.pathOf(hash);
    // Importing an image again mends a file that was damaged.
    if (await readBlob(path).catch(() => undefined)) return hash;
    // A crash must not leave half a file under a name that vouches for its content.
    const partial = `${path}.${randomUUID()}.partial`;
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(partial, bytes);
      await rename(partial, path);
    } catch (error) {
      await rm(partial, { force: true }).catch(() => {});
      throw explained(error);
    }
    return hash;
  }
}
