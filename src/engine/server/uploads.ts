import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../core/common/errors.ts';

/** A browser cannot name a dropped file's path, so it sends the file. It lies here until the server stops. */
export class Uploads {
  #folder: string | undefined;

  /** Returns the path of the first two parts of `name`: the drop, and the file or folder that was dropped. */
  async receive(name: string, body: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
    this.#folder ??= mkdtempSync(join(tmpdir(), 'geoform-uploads-'));
    const path = resolve(this.#folder, name);
    if (!path.startsWith(this.#folder + sep)) throw new InputError(`"${name}" lies outside the dropped folder.`);
    await mkdir(dirname(path), { recursive: true });
    await pipeline(body, createWriteStream(path));
    return join(this.#folder, ...name.split('/').slice(0, 2));
  }

  clear(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }
}
