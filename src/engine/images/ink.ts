/** Opaque, four bytes a pixel. */
export interface Pixels {
  rgba: Uint8Array;
  width: number;
  height: number;
}

/** For each pixel, how far the nearest stroke is, in thirds of a pixel and at most `FAR`. */
export interface InkDistance {
  distance: Uint8Array;
  width: number;
  height: number;
}

export const PER_PIXEL = 3;
const DIAGONAL = 4;
export const FAR = 8 * PER_PIXEL;
const INK_BRIGHTNESS = 170;

export function inkDistance({ rgba, width, height }: Pixels): InkDistance {
  const distance = new Uint8Array(width * height);
  for (let index = 0, at = 0; index < distance.length; index++, at += 4) {
    const brightness = ((rgba[at] as number) * 5 + (rgba[at + 1] as number) * 9 + (rgba[at + 2] as number) * 2) >> 4;
    distance[index] = brightness < INK_BRIGHTNESS ? 0 : FAR;
  }
  chamferPass(distance, width, 1);
  chamferPass(distance, width, -1);
  return { distance, width, height };
}

/** One pass of a 3-4 chamfer transform. Rows wrap around, which matters only for ink that touches a side. */
function chamferPass(distance: Uint8Array, width: number, step: 1 | -1): void {
  const row = width * step;
  let index = step === 1 ? width + 1 : distance.length - width - 2;
  for (let left = distance.length - width - 1; left > 0; left--, index += step) {
    const straight = Math.min(distance[index - step] as number, distance[index - row] as number) + PER_PIXEL;
    const slanted = Math.min(distance[index - row - 1] as number, distance[index - row + 1] as number) + DIAGONAL;
    distance[index] = Math.min(distance[index] as number, straight, slanted);
  }
}
