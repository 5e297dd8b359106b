import { type Box, heightOf, widthOf } from '../geometry/boxes.ts';
import { brightnessAt, type Raster } from './picture.ts';

const INK_CONTRAST = 70;

/** The connected pieces of ink that lie wholly inside the area. The figure's strokes run out of it. */
export function componentsIn(picture: Raster, area: Box): Box[] {
  const [left, top] = [Math.floor(area.left), Math.floor(area.top)];
  const [width, height] = [Math.ceil(widthOf(area)), Math.ceil(heightOf(area))];
  const brightness = new Uint8Array(width * height).fill(255);
  for (let y = Math.max(0, -top); y < Math.min(height, picture.height - top); y++) {
    for (let x = Math.max(0, -left); x < Math.min(width, picture.width - left); x++)
      brightness[y * width + x] = brightnessAt(picture, (top + y) * picture.width + left + x);
  }
  const darkest = medianByte(brightness) - INK_CONTRAST;
  const unvisited = new Uint8Array(brightness.length);
  for (let index = 0; index < unvisited.length; index++)
    if ((brightness[index] as number) < darkest) unvisited[index] = 1;
  const components: Box[] = [];
  for (let start = 0; start < unvisited.length; start++) {
    if (!unvisited[start]) continue;
    const component = { left: width, top: height, right: 0, bottom: 0 };
    const pixels = [start];
    unvisited[start] = 0;
    const visit = (index: number): void => {
      if (index < 0 || index >= unvisited.length || !unvisited[index]) return;
      unvisited[index] = 0;
      pixels.push(index);
    };
    for (const index of pixels) {
      const x = index % width;
      const y = (index - x) / width;
      component.left = Math.min(component.left, x);
      component.top = Math.min(component.top, y);
      component.right = Math.max(component.right, x + 1);
      component.bottom = Math.max(component.bottom, y + 1);
      if (x > 0) visit(index - 1);
      if (x < width - 1) visit(index + 1);
      visit(index - width);
      visit(index + width);
    }
    if (component.left > 0 && component.top > 0 && component.right < width && component.bottom < height)
      components.push({
        left: left + component.left,
        top: top + component.top,
        right: left + component.right,
        bottom: top + component.bottom,
      });
  }
  return components;
}

/** It counts the values, which is many times faster than sorting them. */
function medianByte(bytes: Uint8Array): number {
  const counts = new Int32Array(256);
  for (let index = 0; index < bytes.length; index++) (counts[bytes[index] as number] as number)++;
  let below = 0;
  return counts.findIndex((amount) => {
    below += amount;
    return below > bytes.length >> 1;
  });
}
