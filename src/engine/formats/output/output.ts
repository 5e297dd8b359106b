import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isInside } from '../source/source.ts';
import { PathClaims } from './names.ts';

export function hashOf(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** The files of an export, gathered in a scratch folder until all of them are there. */
export class Output extends PathClaims {
  readonly folder: string;
  /** Content hashes by path. */
  readonly written = new Map<string, string>();
  /** Paths that an earlier export may have written, and that would now mislead. */
  readonly retired = new Set<string>();

  constructor(folder: string) {
    super();
    this.folder = folder;
  }

  /** Problems may share a file; the first to write it does. */
  async write(path: string, content: Uint8Array | string): Promise<void> {
    if (!isInside(path)) throw new Error(`${path} would lie outside the export.`);
    if (this.written.has(path)) return;
    this.written.set(path, hashOf(content));
    const target = join(this.folder, path);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, content);
  }
}
