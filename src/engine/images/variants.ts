import type { Picture } from '../../core/drawing/picture.ts';
import { makeSeparately } from '../../core/variants/separately.ts';
import type { MadeVariant, Original, Shortfall, VariantRequest } from '../../core/variants/variant.ts';
import { makeVariants } from '../../core/variants/vary.ts';
import { pngOf } from './diagram.ts';
import { ingestImage, type StoredImage } from './ingest.ts';

export interface VaryInput extends VariantRequest {
  original: Original;
  separately?: boolean;
}

export type DrawnVariant = Omit<MadeVariant, 'picture'> & Pick<Picture, 'texts'> & { image: StoredImage };

/** A worker's task. It stores each picture in the blob store that has the folder `blobs`. */
export async function drawVariants({
  blobs,
  ...input
}: VaryInput & { blobs: string }): Promise<{ variants: DrawnVariant[]; shortfall?: Shortfall }> {
  const { variants, shortfall } = variantsOf(input);
  const drawn: DrawnVariant[] = [];
  for (const { picture, ...variant } of variants) {
    const stored = await ingestImage({ bytes: pngOf(picture), blobs });
    if ('fault' in stored) throw new Error(`A variant's picture cannot be stored. ${stored.fault}`);
    drawn.push({ ...variant, texts: picture.texts, image: stored.image });
  }
  return { variants: drawn, shortfall };
}

/** A worker's task. It stores nothing. */
export function variantsOf({ original, separately, ...request }: VaryInput): ReturnType<typeof makeVariants> {
  return (separately ? makeSeparately : makeVariants)(original, request);
}
