import type { Picture } from '../../core/chat/chat.ts';
import type { JobContext } from '../jobs/context.ts';
import { isPlainImage } from '../store/plain-images.ts';

/** Enough for the samples of one problem, or the formalizer and the reasoner, to share an image. */
const KEPT = 64;

type Place = Pick<JobContext, 'workspace' | 'pool'>;

const prepared = new Map<string, Promise<string>>();

export function pictureUrl(place: Place, picture: Picture): Promise<string> {
  const name = JSON.stringify(picture);
  let url = prepared.get(name);
  if (!url) {
    url = prepare(place, picture);
    url.catch(() => prepared.delete(name));
    prepared.set(name, url);
    if (prepared.size > KEPT) prepared.delete(prepared.keys().next().value as string);
  }
  return url;
}

async function prepare({ workspace, pool }: Place, { image, points, view }: Picture): Promise<string> {
  const bytes = await workspace.blobs.read(image);
  const isReady = !points?.length && !view && isPlainImage(workspace, image);
  const png = isReady ? bytes : Buffer.from(await pool.run('imageForModel', { bytes, points, view }));
  return `data:image/png;base64,${png.toString('base64')}`;
}
