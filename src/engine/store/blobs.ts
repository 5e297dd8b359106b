import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { explained } from './trouble.ts';

const BLOB_HASH = /^[0-9a-f]{64}$/;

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
    return readFile(this.pathOf(hash));
  }

  async put(bytes: Uint8Array): Promise<string> {
    const hash = createHash('sha256').update(bytes).digest('hex');
    const path = this.pathOf(hash);
    if (existsSync(path)) return hash;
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
