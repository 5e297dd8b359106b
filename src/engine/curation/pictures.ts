import { bucketsOf, type Fingerprint, nearness } from '../images/likeness.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import {
  type FingerprintedPicture,
  pictureFamily,
  picturesInBucket,
  storeFingerprint,
} from '../problems/picture-prints.ts';
import { pictureOf } from '../problems/problems.ts';

/** It bounds the work for one picture, however many roughly resemble it. */
const MOST_CLOSE_LOOKS = 4;

/** Sorts pictures into families of those that look alike. New ones wait here until `save` is called in a transaction. */
export class PictureFamilies {
  readonly #context: WorkContext;
  #unsaved: FingerprintedPicture[] = [];

  constructor(context: WorkContext) {
    this.#context = context;
  }

  /** Undefined for a problem without an image. Without a fingerprint, its family is only the pictures with the same pixels. */
  async familyOf(problem: number, fingerprint: Fingerprint | undefined): Promise<string | undefined> {
    const { workspace } = this.#context;
    const own = pictureOf(workspace, problem);
    if (!own) return undefined;
    const known =
      pictureFamily(workspace, own.pixelHash) ??
      this.#unsaved.find(({ pixelHash }) => pixelHash === own.pixelHash)?.family;
    if (known || !fingerprint) return known ?? own.pixelHash;
    const family = (await this.#lookalike(own.image, fingerprint))?.family ?? own.pixelHash;
    this.#unsaved.push({ ...own, family, fingerprint });
    return family;
  }

  save(): void {
    const { workspace } = this.#context;
    for (const picture of this.#unsaved)
      storeFingerprint(workspace, picture, picture.family === picture.pixelHash ? bucketsOf(picture.fingerprint) : []);
    this.#unsaved = [];
  }

  async #lookalike(image: string, fingerprint: Fingerprint): Promise<FingerprintedPicture | undefined> {
    const { workspace, pool, signal } = this.#context;
    const stored = bucketsOf(fingerprint).flatMap((bucket) => picturesInBucket(workspace, bucket));
    const leaders = [...stored, ...this.#unsaved.filter(({ family, pixelHash }) => family === pixelHash)];
    const near = [...new Map(leaders.map((picture) => [picture.pixelHash, picture])).values()]
      .map((picture) => ({ picture, score: nearness(fingerprint, picture.fingerprint) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    for (const { picture } of near.slice(0, MOST_CLOSE_LOOKS)) {
      const paths: [string, string] = [workspace.blobs.pathOf(image), workspace.blobs.pathOf(picture.image)];
      if (await pool.run('arePicturesAlike', paths, { signal, timeoutMs: TASK_TIMEOUT_MS })) return picture;
    }
    return undefined;
  }
}
