import { pairsOf } from '../common/lists.ts';
import { type Box, boundsOf, cornersOfBox, heightOf, overlap, padded, widthOf } from '../geometry/boxes.ts';
import { componentsIn } from './components.ts';
import type { Raster } from './picture.ts';
import type { ReadText } from './reading.ts';
import type { DetectedSymbol } from './symbols.ts';

/** In heights of a line of text. */
const SEARCH = 0.45;
const MARGIN = 0.1;
/** In the same unit: how far apart two characters of one text may be, and how far a text may run on from its box. */
const SPACE = 0.5;
const LONGEST_RUN = 7;
const LONGEST_TURNED_RUN = 3;
/** In the same unit: how far a unit may be after its number, and above or below it. */
const UNIT_WITHIN = { across: 0.4, down: 0.25 };
/** In the same unit: a bar is flatter and longer than this, and what it divides is no further from it. */
const BAR = { height: 0.15, width: 0.25, gap: 0.3 };
/** Shares of the smaller box: from the first a character belongs to a text, and from the second two texts are one. */
const OVERLAP = { character: 0.3, twin: 0.6 };

/** The detector's boxes often clip a character, most of all in a fraction. Each grows to hold those that it cuts. */
export function aroundWholeCharacters(picture: Raster, texts: readonly DetectedSymbol[], em: number): DetectedSymbol[] {
  const kept: DetectedSymbol[] = [];
  for (const symbol of texts) {
    const area = padded(symbol.box, SEARCH * em);
    const components = componentsIn(picture, { ...area, top: area.top - em, bottom: area.bottom + em });
    const cut = [...components, ...fractionsAmong(components, em)].filter(
      (component) => overlap(component, symbol.box) > OVERLAP.character,
    );
    const box = cut.map((component) => padded(component, MARGIN * em)).reduce(union, symbol.box);
    const twin = kept.find((other) => overlap(other.box, box) > OVERLAP.twin);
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
    Math.abs(unit.left - number.right) < UNIT_WITHIN.across * em &&
    Math.abs(unit.bottom - number.bottom) < UNIT_WITHIN.down * em;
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

/** The whole of an equation such as `AB = 6 cm`, of which the box has a part. Undefined if it is in no equation. */
export function aroundEquation(picture: Raster, box: Box, readsSign: boolean, em: number): Box | undefined {
  const line = { ...padded(box, SEARCH * em), left: box.left - LONGEST_RUN * em, right: box.right + LONGEST_RUN * em };
  const inLine = componentsIn(picture, line).filter((each) => each.bottom > box.top && each.top < box.bottom);
  const run = runFrom(box, inLine, em);
  const hasSign = pairsOf(run.filter((each) => isBar(each, em))).some(
    ([a, b]) => Math.abs(a.left - b.left) + Math.abs(a.right - b.right) < 2 * MARGIN * em,
  );
  return readsSign || hasSign ? run.map((each) => padded(each, MARGIN * em)).reduce(union, box) : undefined;
}

/** The whole of a turned text, which the detector often cuts in two. It stops at the `upright` texts. */
export function aroundTurnedText(picture: Raster, box: Box, upright: readonly Box[], em: number): Box {
  const characters = componentsIn(picture, padded(box, LONGEST_TURNED_RUN * em)).filter(
    (each) =>
      Math.max(widthOf(each), heightOf(each)) < 2 * em && upright.every((other) => overlap(other, each) < OVERLAP.twin),
  );
  return runFrom(box, characters, em)
    .map((each) => padded(each, MARGIN * em))
    .reduce(union, box);
}

/** The symbols with their `wider` boxes. Those that lie in another's are dropped. */
export function widened(symbols: readonly DetectedSymbol[], wider: ReadonlyMap<DetectedSymbol, Box>): DetectedSymbol[] {
  const kept: DetectedSymbol[] = [];
  for (const [symbol, box] of [...wider, ...symbols.map((each) => [each, each.box] as const)])
    if (kept.every((other) => overlap(other.box, box) <= OVERLAP.twin)) kept.push({ ...symbol, box });
  return kept;
}

/** The characters in the box, and those that follow on from them with no more than a space between. */
function runFrom(box: Box, characters: readonly Box[], em: number): Box[] {
  const run = new Set(characters.filter((each) => overlap(each, box) > OVERLAP.character));
  for (const member of run)
    for (const each of characters) if (overlap(padded(member, SPACE * em), each) > 0) run.add(each);
  return [...run];
}

function isBar(component: Box, em: number): boolean {
  return heightOf(component) < BAR.height * em && widthOf(component) > BAR.width * em;
}

/** A fraction is a short bar with one character close above it and another close below. */
function fractionsAmong(components: readonly Box[], em: number): Box[] {
  return components
    .filter((bar) => isBar(bar, em))
    .flatMap((bar) => {
      const stacked = components.filter(
        (component) =>
          component.left > bar.left - MARGIN * em &&
          component.right < bar.right + MARGIN * em &&
          heightOf(component) > BAR.width * em,
      );
      const above = stacked.filter(({ bottom }) => bottom <= bar.top && bar.top - bottom < BAR.gap * em);
      const below = stacked.filter(({ top }) => top >= bar.bottom && top - bar.bottom < BAR.gap * em);
      return above.length > 0 && below.length > 0 ? [...above, ...below].reduce(union, bar) : [];
    });
}

function union(a: Box, b: Box): Box {
  return boundsOf([a, b].flatMap(cornersOfBox));
}
