import { interpret } from '../../core/vision/interpret.ts';
import { observe } from '../../core/vision/observe.ts';
import { NotADiagram } from '../../core/vision/paper.ts';
import { NOTHING_READ, type Reading } from '../../core/vision/reading.ts';
import { scaled } from '../../core/vision/scaled.ts';
import { loadNetworks } from './networks.ts';
import { decodePicture } from './picture.ts';

/** A worker's task. An image without a diagram gives an empty reading that says why. */
export async function readDiagram({ bytes }: { bytes: Uint8Array }): Promise<Reading> {
  try {
    const { picture, enlargement } = await decodePicture(bytes);
    return scaled(interpret(await observe(await loadNetworks(), picture)), enlargement);
  } catch (error) {
    if (error instanceof NotADiagram) return { ...NOTHING_READ, refusal: error.message };
    throw error;
  }
}
