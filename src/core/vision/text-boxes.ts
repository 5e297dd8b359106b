import { type Box, boundsOf, cornersOfBox, heightOf, overlap, padded, widthOf } from '../geometry/boxes.ts';
import { brightnessAt, type Raster } from './picture.ts';
import type { ReadText } from './reading.ts';
import type { DetectedSymbol } from './symbols.ts';

const INK_CONTRAST = 70;
/** In heights of a line of text. */
const SEARCH = 0.45;
const MARGIN = 0.1;

/** The detector's boxes often clip a character, most of all in a fraction. Each grows to hold those that it cuts. */
export function aroundWholeCharacters(picture: Raster, texts: readonly DetectedSymbol[], em: number): DetectedSymbol[] {
  const kept: DetectedSymbol[] = [];
  for (const symbol of texts) {
    const area = padded(symbol.box, SEARCH * em);
    const components = componentsIn(picture, { ...area, top: area.top - em, bottom: area.bottom + em });
    const cut = [...components, ...fractionsAmong(components, em)].filter(
      (component) => overlap(component, symbol.box) > 0.3,
    );
    const box = cut.map((component) => padded(component, MARGIN * em)).reduce(union, symbol.box);
    const twin = kept.find((other) => overlap(other.box, box) > 0.6);
    if (twin) twin.box = union(twin.box, box);
    else kept.push({ ...symbol, box });
  }
  return kept;
}

/** Joins the two boxes that `4 cm` may get, since a lone unit reads as a variable. Undefined if there are none. */
export function withUnitsJoined(
  symbols: readonly DetectedSymbol[],
  texts: readonly ReadText[],
  em: number,
): DetectedSymbol[] | undefined {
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
  return symbols.flatMap((symbol) => {
    const pair = pairs.find(({ number, unit }) => symbol.box === number || symbol.box === unit);
    return !pair ? symbol : symbol.box === pair.unit ? [] : { ...symbol, box: union(pair.number, pair.unit) };
  });
}

/** A fraction is a short bar with one character close above it and another close below. */
function fractionsAmong(components: readonly Box[], em: number): Box[] {
  return components
    .filter((bar) => heightOf(bar) < 0.15 * em && widthOf(bar) > 0.25 * em)
    .flatMap((bar) => {
      const stacked = components.filter(
        (component) =>
          component.left > bar.left - 0.1 * em &&
          component.right < bar.right + 0.1 * em &&
          heightOf(component) > 0.25 * em,
      );
      const above = stacked.filter(({ bottom }) => bottom <= bar.top && bar.top - bottom < 0.3 * em);
      const below = stacked.filter(({ top }) => top >= bar.bottom && top - bar.bottom < 0.3 * em);
      return above.length > 0 && below.length > 0 ? [...above, ...below].reduce(union, bar) : [];
    });
}

function union(a: Box, b: Box): Box {
  return boundsOf([a, b].flatMap(cornersOfBox));
}

/** The connected pieces of ink that lie wholly inside the area. The figure's strokes run out of it. */
function componentsIn(picture: Raster, area: Box): Box[] {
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
