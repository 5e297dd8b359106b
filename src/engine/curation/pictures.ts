import { bucketsOf, nearness, type Print } from '../images/likeness.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';

interface Picture {
  pixelHash: string;
  image: string;
  family: string;
  print: Print;
}

/** Bounds on the work for one picture, however many look like it from afar. */
const MOST_FROM_A_BUCKET = 24;
const MOST_CLOSE_LOOKS = 4;

/** Sorts pictures into families of those that look alike. New ones wait here until `save` is called in a transaction. */
export class PictureFamilies {
  readonly #context: WorkContext;
  #unsaved: Picture[] = [];

  constructor(context: WorkContext) {
    this.#context = context;
  }

  /** Undefined for a problem without an image. Without a print, only the same pixels count. */
  async familyOf(problem: number, print: Print | undefined): Promise<string | undefined> {
    const own = this.#context.workspace.get<Omit<Picture, 'print' | 'family'> & { family: string | null }>(
      `SELECT p.pixel_hash AS pixelHash, p.image, known.family FROM problems p LEFT JOIN picture_prints known USING (pixel_hash)
       WHERE p.key = ? AND p.pixel_hash IS NOT NULL`,
      problem,
    );
    const known = own?.family ?? this.#unsaved.find(({ pixelHash }) => pixelHash === own?.pixelHash)?.family;
    if (!own || known || !print) return known ?? own?.pixelHash;
    const family = (await this.#lookalike(own.image, print))?.family ?? own.pixelHash;
    this.#unsaved.push({ ...own, family, print });
    return family;
  }

  save(): void {
    const { workspace } = this.#context;
    for (const picture of this.#unsaved) {
      workspace.run('INSERT OR IGNORE INTO picture_prints VALUES (@pixelHash, @image, @family, @print)', picture);
      for (const bucket of picture.family === picture.pixelHash ? bucketsOf(picture.print) : []) {
        workspace.run('INSERT OR IGNORE INTO picture_buckets VALUES (?, ?)', bucket, picture.pixelHash);
      }
    }
    this.#unsaved = [];
  }

  async #lookalike(image: string, print: Print): Promise<Picture | undefined> {
    const { workspace, pool, signal } = this.#context;
    const stored = bucketsOf(print).flatMap((bucket) =>
      workspace.all<Picture>(
        `SELECT pixel_hash AS pixelHash, image, family, print FROM picture_buckets JOIN picture_prints USING (pixel_hash)
         WHERE bucket = ? LIMIT ${MOST_FROM_A_BUCKET}`,
        bucket,
      ),
    );
    const leaders = [...stored, ...this.#unsaved.filter(({ family, pixelHash }) => family === pixelHash)];
    const near = [...new Map(leaders.map((picture) => [picture.pixelHash, picture])).values()]
      .map((picture) => ({ picture, score: nearness(print, picture.print) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    for (const { picture } of near.slice(0, MOST_CLOSE_LOOKS)) {
      const paths: [string, string] = [workspace.blobs.pathOf(image), workspace.blobs.pathOf(picture.image)];
      if (await pool.run('arePicturesAlike', paths, { signal, timeoutMs: TASK_TIMEOUT_MS })) return picture;
    }
    return undefined;
  }
}
