import { fetchFromEngine } from './session.ts';

const KEPT = 12;

const pictures = new Map<string, Promise<ImageBitmap | null>>();
const decoded = new Map<string, ImageBitmap>();

/** Decodes ahead, so that a problem and its diagram appear in the same frame. Null if the image cannot be had. */
export function loadPicture(hash: string): Promise<ImageBitmap | null> {
  const picture = pictures.get(hash) ?? decode(hash);
  pictures.delete(hash);
  pictures.set(hash, picture);
  for (const old of [...pictures.keys()].slice(0, -KEPT)) {
    pictures.delete(old);
    // Its pixels are outside the heap, so the collector is in no hurry to free them.
    decoded.get(old)?.close();
    decoded.delete(old);
  }
  return picture;
}

export function loadedPicture(hash: string | undefined): ImageBitmap | undefined {
  return hash === undefined ? undefined : decoded.get(hash);
}

async function decode(hash: string): Promise<ImageBitmap | null> {
  try {
    // An img element would be decoded again when it is drawn.
    const image = await createImageBitmap(await (await fetchFromEngine(`/api/images/${hash}`)).blob());
    if (pictures.has(hash)) decoded.set(hash, image);
    else image.close();
    return image;
  } catch {
    pictures.delete(hash);
    return null;
  }
}
