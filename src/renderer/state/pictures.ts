const KEPT = 12;

const pictures = new Map<string, Promise<HTMLImageElement | null>>();
const decoded = new Map<string, HTMLImageElement>();

/** Decodes ahead, so that a problem and its diagram appear in the same frame. Null if the image cannot be had. */
export function loadPicture(hash: string): Promise<HTMLImageElement | null> {
  const picture = pictures.get(hash) ?? decode(hash);
  pictures.delete(hash);
  pictures.set(hash, picture);
  for (const old of [...pictures.keys()].slice(0, -KEPT)) {
    pictures.delete(old);
    decoded.delete(old);
  }
  return picture;
}

export function loadedPicture(hash: string | undefined): HTMLImageElement | undefined {
  return hash === undefined ? undefined : decoded.get(hash);
}

async function decode(hash: string): Promise<HTMLImageElement | null> {
  const image = new Image();
  image.src = `/api/images/${hash}`;
  try {
    await image.decode();
    if (pictures.has(hash)) decoded.set(hash, image);
    return image;
  } catch {
    pictures.delete(hash);
    return null;
  }
}
