import type { Fingerprint } from '../images/likeness.ts';
import { inShortTransactions } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';

/** A picture with its fingerprint. `family` is the pixel hash of the first picture that looks like it. */
export interface FingerprintedPicture {
  pixelHash: string;
  image: string;
  family: string;
  fingerprint: Fingerprint;
}

/** It bounds the work for one picture, however many roughly resemble it. */
const MOST_FROM_A_BUCKET = 24;

export function pictureFamily(workspace: Workspace, pixelHash: string): string | undefined {
  return workspace.value('SELECT family FROM picture_prints WHERE pixel_hash = ?', pixelHash);
}

export function picturesInBucket(workspace: Workspace, bucket: number): FingerprintedPicture[] {
  const sql = `SELECT pixel_hash AS pixelHash, image, family, print AS fingerprint
    FROM picture_buckets JOIN picture_prints USING (pixel_hash)
    WHERE bucket = ? LIMIT ${MOST_FROM_A_BUCKET}`;
  return workspace.all(sql, bucket);
}

export function storeFingerprint(workspace: Workspace, picture: FingerprintedPicture, buckets: number[]): void {
  workspace.run('INSERT OR IGNORE INTO picture_prints VALUES (@pixelHash, @image, @family, @fingerprint)', picture);
  for (const bucket of buckets)
    workspace.run('INSERT OR IGNORE INTO picture_buckets VALUES (?, ?)', bucket, picture.pixelHash);
}

/** New pictures are compared with a family's first. If that one is gone, another member stands in for it. */
export async function replacePrintImages(workspace: Workspace, unused: Set<string>): Promise<void> {
  const fingerprints = workspace
    .all<{ pixels: string; image: string; family: string }>(
      'SELECT pixel_hash AS pixels, image, family FROM picture_prints',
    )
    .filter(({ image }) => unused.has(image));
  if (fingerprints.length === 0) return;
  const members = workspace.all<{ family: string; image: string }>(
    'SELECT family, p.image FROM picture_prints JOIN problems p USING (pixel_hash)',
  );
  const standIns = new Map(members.map(({ family, image }) => [family, image]));
  await inShortTransactions(workspace, fingerprints, ({ pixels, family }) => {
    if (standIns.has(family))
      workspace.run('UPDATE picture_prints SET image = ? WHERE pixel_hash = ?', standIns.get(family), pixels);
    else workspace.run('DELETE FROM picture_prints WHERE pixel_hash = ?', pixels);
  });
}
