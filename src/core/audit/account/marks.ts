import type { Fact } from '../../compare/facts.ts';
import {
  COST_OF_NO_PART,
  chosenPlaces,
  type Marked,
  type MarkedLiteral,
  type PlaceableMark,
  type PlacedMarks,
  placedBy,
  placesOfMarks,
  readMarks,
} from '../../vision/meaning/marks.ts';
import type { Measure } from '../../vision/meaning/measures.ts';
import { type DetectedSymbol, indexOfLargest } from '../../vision/symbols.ts';
import type { LaidFigure } from './figure.ts';
import type { Ledger } from './ledger.ts';

const MARK_NAMES: Partial<Record<DetectedSymbol['family'], string>> = {
  perpendicular: 'right-angle mark',
  bar: 'tick',
  angle: 'angle arc',
  parallel: 'parallel arrow',
};
/** Costs are negative log-odds. A mark may be on a part that is this much less likely than its best. */
const MOST_EXTRA_COST = 2;
const MOST_PLACES = 3;
const LEAST_CHANCE_OF_COUNT = 0.1;
/** Below this a mark is more often a speck or a crossing, and need not be used. */
const FAINT = 0.55;
const SURE = 0.9;

/** Ties right-angle marks, ticks, angle arcs and parallel arrows to the literals that they say. */
export function accountForMarks(
  ledger: Ledger,
  { traced, parts, page }: LaidFigure,
  measures: readonly Measure[],
): void {
  const placeable = placesOfMarks(traced, parts, page.marks, page.em);
  const chosen = chosenPlaces(placeable);
  const read = readMarks(chosen, measures);
  const ofLabels = arcsOfLabels(chosen.angle, measures);
  const allowed = [...read, ...readMarks(placedBy(placeable, plausiblePlaces), [])];
  const possible = ledger.factsOf(allowed.map(({ text }) => text)).all;
  const users = new Map<DetectedSymbol, Fact[]>();
  for (const fact of ledger.ours.all) {
    const same = possible.find(({ key }) => key === fact.key);
    if (!same) continue;
    const { symbols, confidence } = allowed[same.index] as MarkedLiteral;
    const isAmbiguous = symbols.some((symbol) => ofLabels.has(symbol));
    ledger.support(fact, 'printed', { boxes: symbols.map(({ box }) => box) }, isAmbiguous ? 0 : confidence);
    for (const symbol of symbols) users.set(symbol, [...(users.get(symbol) ?? []), fact]);
  }

  const [said, lacking] = [new Set<DetectedSymbol>(), new Set<DetectedSymbol>()];
  for (const fact of ledger.factsOf(read.map(({ text }) => text)).all) {
    const { text, symbols, confidence } = read[fact.index] as MarkedLiteral;
    const isReadOtherwise = symbols.every((symbol) => ofLabels.has(symbol) || (users.has(symbol) && confidence < SURE));
    if (ledger.ours.say(fact)) for (const symbol of symbols) said.add(symbol);
    else if (!isReadOtherwise && symbols.every((symbol) => symbol.confidence >= FAINT)) {
      for (const symbol of symbols) lacking.add(symbol);
      ledger.leaveOut({ kind: 'mark', text, origin: 'diagram', boxes: symbols.map(({ box }) => box), confidence });
    }
  }

  for (const symbol of page.marks) {
    const name = MARK_NAMES[symbol.family];
    if (!name) continue;
    const boxes = [symbol.box];
    const isUsed = users.has(symbol) || said.has(symbol);
    // An arc that has no twin only shows which angle a label is for.
    const isIdle = !lacking.has(symbol) && (symbol.confidence < FAINT || symbol.family === 'angle');
    ledger.item('mark', name, isUsed ? 'used' : isIdle ? 'idle' : 'unaccounted', { boxes }, users.get(symbol));
    if (!isUsed && !isIdle && !lacking.has(symbol))
      ledger.gap('mark', `No literal uses this ${name}.`, { boxes, confidence: symbol.confidence });
  }
}

/** Where every labelled angle has a single arc, those arcs may only show what the labels are for. */
function arcsOfLabels(arcs: PlacedMarks['angle'], measures: readonly Measure[]): Set<DetectedSymbol> {
  const own = measures
    .filter(({ part }) => part.kind === 'angle')
    .map(({ part }) => arcs.find(({ target, count }) => target === part && count === 0)?.symbol);
  return new Set(own.every((symbol) => symbol !== undefined) ? own : []);
}

/** Each mark on every part, and with every count, that it could well have. None is the parser's choice, so none is sure. */
function plausiblePlaces<Target>(marks: PlaceableMark<Target>[]): Marked<Target>[] {
  return marks.flatMap(({ symbol, options }) => {
    const best = options.toSorted((a, b) => a.cost - b.cost).slice(0, MOST_PLACES);
    const most = Math.min((best[0]?.cost ?? 0) + MOST_EXTRA_COST, COST_OF_NO_PART);
    const counts = [...symbol.variants.keys()].filter(
      (count) => (symbol.variants[count] as number) >= LEAST_CHANCE_OF_COUNT,
    );
    return best
      .filter(({ cost }) => cost <= most)
      .flatMap(({ target, cost }) =>
        (counts.length > 0 ? counts : [indexOfLargest(symbol.variants)]).map((count) => ({
          symbol,
          target,
          count,
          cost,
          share: 0,
        })),
      );
  });
}
