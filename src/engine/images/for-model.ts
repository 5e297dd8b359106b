import type { Keypoint } from '../../core/model/formalization.ts';
import { isUprightPng } from './display.ts';
import { labelDiagram } from './label.ts';
import { openImage } from './sharp.ts';

/** A worker's task: a data URL of the image, upright and on white. Older servers would turn a clear background black. */
export async function imageForModel({ bytes, points }: { bytes: Uint8Array; points?: Keypoint[] }): Promise<string> {
  const png = points?.length ? await labelDiagram({ bytes, points }) : await flattened(Buffer.from(bytes));
  return `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
}

async function flattened(bytes: Buffer): Promise<Uint8Array> {
  // Most diagrams have an alpha channel that hides nothing, and decoding costs a fraction of encoding.
  if (isUprightPng(bytes)) {
    const alpha = await (await openImage(bytes)).ensureAlpha().extractChannel('alpha').raw().toBuffer();
    if (alpha.equals(Buffer.alloc(alpha.length, 255))) return bytes;
  }
  return (await openImage(bytes)).flatten({ background: 'white' }).png({ compressionLevel: 3 }).toBuffer();
}
