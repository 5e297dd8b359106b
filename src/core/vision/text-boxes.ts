import { heightOf, overlap, padded, widthOf } from './boxes.ts';
import { brightnessAt, type Raster } from './picture.ts';
import type { Box, ReadText } from './reading.ts';
import type { Sign } from './symbols.ts';

const INK_CONTRAST = 70;
/** In heights of a line of text. */
const SEARCH = 0.45;
const MARGIN = 0.1;

/** The detector's boxes often clip a sign, most of all in a fraction. Each grows to hold the signs that it cuts. */
export function aroundWholeSigns(picture: Raster, texts: readonly Sign[], em: number): Sign[] {
  const kept: Sign[] = [];
  for (const sign of texts) {
    const area = padded(sign.box, SEARCH * em);
    const blots = blotsIn(picture, { ...area, top: area.top - em, bottom: area.bottom + em });
    const cut = [...blots, ...fractionsAmong(blots, em)].filter((blot) => overlap(blot, sign.box) > 0.3);
    const box = cut.map((blot) => padded(blot, MARGIN * em)).reduce(union, sign.box);
    const twin = kept.find((other) => overlap(other.box, box) > 0.6);
    if (twin) twin.box = union(twin.box, box);
    else kept.push({ ...sign, box });
  }
  return kept;
}

/** The detector may give `4 cm` two boxes, and a unit by itself reads as a variable. Undefined if it has parted none. */
export function withUnitsJoined(signs: readonly Sign[], texts: readonly ReadText[], em: number): Sign[] | undefined {
  const follows = (unit: Box, number: Box): boolean =>
    unit.left > number.left &&
    Math.abs(unit.left - number.right) < 0.4 * em &&
    Math.abs(unit.bottom - number.bottom) < 0.25 * em;
  const units = texts.filter(({ text }) => /^(?:[ckm]?m|in|ft|yd|mi)$/.test(text));
  const pairs = texts.flatMap(({ text, box }) => {
    const unit = /^[\d.]+$/.test(text) && units.find((each) => follows(each.box, box));
    return unit ? { number: box, unit: unit.box } : [];
  });
  if (pairs.length === 0) return undefined;
  return signs.flatMap((sign) => {
    const pair = pairs.find(({ number, unit }) => sign.box === number || sign.box === unit);
    return !pair ? sign : sign.box === pair.unit ? [] : { ...sign, box: union(pair.number, pair.unit) };
  });
}

/** A short bar with a sign close above it and another close below. */
function fractionsAmong(blots: readonly Box[], em: number): Box[] {
  return blots
    .filter((bar) => heightOf(bar) < 0.15 * em && widthOf(bar) > 0.25 * em)
    .flatMap((bar) => {
      const stacked = blots.filter(
        (blot) => blot.left > bar.left - 0.1 * em && blot.right < bar.right + 0.1 * em && heightOf(blot) > 0.25 * em,
      );
      const above = stacked.filter(({ bottom }) => bottom <= bar.top && bar.top - bottom < 0.3 * em);
      const below = stacked.filter(({ top }) => top >= bar.bottom && top - bar.bottom < 0.3 * em);
      return above.length > 0 && below.length > 0 ? [...above, ...below].reduce(union, bar) : [];
    });
}

function union(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** The connected pieces of ink that lie wholly inside the area. The figure's strokes run out of it. */
function blotsIn(picture: Raster, area: Box): Box[] {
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
  const blots: Box[] = [];
  for (let start = 0; start < unvisited.length; start++) {
    if (!unvisited[start]) continue;
    const blot = { left: width, top: height, right: 0, bottom: 0 };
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
      blot.left = Math.min(blot.left, x);
      blot.top = Math.min(blot.top, y);
      blot.right = Math.max(blot.right, x + 1);
      blot.bottom = Math.max(blot.bottom, y + 1);
      if (x > 0) visit(index - 1);
      if (x < width - 1) visit(index + 1);
      visit(index - width);
      visit(index + width);
    }
    if (blot.left > 0 && blot.top > 0 && blot.right < width && blot.bottom < height)
      blots.push({ left: left + blot.left, top: top + blot.top, right: left + blot.right, bottom: top + blot.bottom });
  }
  return blots;
}

/** By counting, which is many times faster than sorting. */
function medianByte(bytes: Uint8Array): number {
  const counts = new Int32Array(256);
  for (let index = 0; index < bytes.length; index++) (counts[bytes[index] as number] as number)++;
  let below = 0;
  return counts.findIndex((amount) => {
    below += amount;
    return below > bytes.length >> 1;
  });
}
