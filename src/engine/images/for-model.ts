import type { Keypoint } from '../../core/problem/formalization.ts';
import { labelDiagram } from './label.ts';
import { openImage } from './sharp.ts';

/** A worker's task: a PNG, upright and on white. Older servers would turn a clear background black. */
export async function imageForModel({
  bytes,
  points,
}: {
  bytes: Uint8Array;
  points?: Keypoint[];
}): Promise<Uint8Array> {
  if (points?.length) return labelDiagram({ bytes, points });
  return (await openImage(bytes)).flatten({ background: 'white' }).png({ compressionLevel: 3 }).toBuffer();
}
