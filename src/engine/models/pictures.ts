import type { Picture } from '../../core/models/chat.ts';
import type { JobContext } from '../jobs/context.ts';

/** Enough for the samples of one problem, or the formalizer and the reasoner, to share an image. */
const KEPT = 64;

const prepared = new Map<string, Promise<string>>();

export function pictureUrl(
  { workspace, pool }: Pick<JobContext, 'workspace' | 'pool'>,
  picture: Picture,
): Promise<string> {
  const name = JSON.stringify(picture);
  let url = prepared.get(name);
  if (!url) {
    url = workspace.blobs
      .read(picture.image)
      .then((bytes) => pool.run('imageForModel', { bytes, points: picture.points }));
    url.catch(() => prepared.delete(name));
    prepared.set(name, url);
    if (prepared.size > KEPT) prepared.delete(prepared.keys().next().value as string);
  }
  return url;
}
