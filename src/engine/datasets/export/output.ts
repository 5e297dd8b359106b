import { createHash } from 'node:crypto';
import { appendFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hashOf } from '../../store/blobs.ts';
import { isInside } from '../source/source.ts';
import { PathClaims } from './names.ts';

const BUFFER_BYTES = 2 ** 18;

/** A file that is written piece by piece, so that it is never whole in memory. */
export interface GrowingFile {
  add(content: Uint8Array | string): Promise<void>;
  close(): Promise<void>;
}

/** The files of an export, gathered in a scratch folder until all of them are there. */
export class Output extends PathClaims {
  readonly folder: string;
  /** Content hashes by path. The files are moved in in this order. */
  readonly written = new Map<string, string>();
  /** Paths that an earlier export may have written, and that would now mislead. */
  readonly retired = new Set<string>();

  constructor(folder: string) {
    super();
    this.folder = folder;
  }

  /** Problems may share a file; the first to write it does. */
  async write(path: string, content: Uint8Array | string): Promise<void> {
    if (this.written.has(path)) return;
    this.written.set(path, hashOf(content));
    await writeFile(await this.#makeRoom(path), content);
  }

  open(path: string): GrowingFile {
    const hash = createHash('sha256');
    const waiting: Buffer[] = [];
    let waitingBytes = 0;
    const flush = async (): Promise<void> => {
      const bytes = Buffer.concat(waiting.splice(0));
      waitingBytes = 0;
      hash.update(bytes);
      await appendFile(await this.#makeRoom(path), bytes);
    };
    return {
      async add(content) {
        const bytes = Buffer.from(content);
        waiting.push(bytes);
        waitingBytes += bytes.length;
        if (waitingBytes >= BUFFER_BYTES) await flush();
      },
      close: async () => {
        await flush();
        this.written.set(path, hash.digest('hex'));
      },
    };
  }

  /** Takes back all that was written. */
  async restart(): Promise<void> {
    this.clear();
    this.written.clear();
    this.retired.clear();
    await rm(this.folder, { recursive: true });
    await mkdir(this.folder);
  }

  async #makeRoom(path: string): Promise<string> {
    if (!isInside(path)) throw new Error(`${path} would lie outside the export.`);
    const target = join(this.folder, path);
    await mkdir(dirname(target), { recursive: true });
    return target;
  }
}

/** For finding out what a writer would do. */
export class DiscardedOutput extends Output {
  constructor() {
    super('');
  }

  override async write(): Promise<void> {}

  override open(): GrowingFile {
    return { async add() {}, async close() {} };
  }
}
