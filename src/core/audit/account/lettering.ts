import type { Fact } from '../../compare/facts.ts';
import { isCall, numbersIn, walk } from '../../language/term.ts';
import { assign } from '../../vision/meaning/assign.ts';
import {
  attachMeasures,
  COST_OF_NO_PART,
  literalFor,
  type Measure,
  type MeasureText,
  measureTexts,
  textOn,
} from '../../vision/meaning/measures.ts';
import { nameLines } from '../../vision/meaning/names.ts';
import type { Parts } from '../../vision/meaning/parts.ts';
import type { ReadText } from '../../vision/reading.ts';
import type { LaidFigure } from './figure.ts';
import { leaveOutName, tieNames } from './keypoints.ts';
import type { Ledger } from './ledger.ts';
import type { LooseInk } from './strokes.ts';

/** Costs are negative log-odds. A text may label a part that is this much less likely than the parser's choice. */
const MOST_EXTRA_COST = 3;
const EXERCISE_NUMBER = /^\d+\.$/;

/** Ties each printed text to a name or a literal. Returns the measures as the parser would attach them. */
export function accountForLettering(ledger: Ledger, figure: LaidFigure, parts: Parts, loose: LooseInk): Measure[] {
  const { traced, reading, page } = figure;
  const names = tieNames(ledger, figure);
  const others = reading.texts.filter((text) => !names.has(text));
  const texts = measureTexts(traced, parts, { ...page, texts: others });
  const measures = attachMeasures(texts);
  const users = new Map([
    ...tieMeasures(ledger, texts, measures),
    ...tieAreas(ledger, others),
    ...tieLineNames(ledger, figure, others),
  ]);
  for (const text of others) {
    const boxes = [text.box];
    const own = users.get(text);
    for (const fact of own ?? []) ledger.support(fact, 'printed', { boxes });
    if (own) ledger.item('text', text.text, own.length > 0 ? 'used' : 'idle', { boxes }, own);
    else if (EXERCISE_NUMBER.test(text.text) || !loose.isIn(text.box))
      ledger.item('text', text.text, 'idle', { boxes });
    else if (text.kind === 'point') leaveOutName(ledger, figure, text, new Set(names.values()));
    else {
      ledger.item('text', text.text, 'unaccounted', { boxes });
      const measure = measures.find((each) => each.text.box === text.box);
      if (measure)
        ledger.leaveOut({
          kind: 'text',
          text: measure.literal,
          origin: 'diagram',
          boxes,
          confidence: measure.confidence,
        });
      else ledger.gap('text', `No literal uses the printed text ${text.text}.`, { boxes, confidence: text.confidence });
    }
  }
  return measures;
}

/** A box supports one fact, and must be a plausible label for that fact's part. */
function tieMeasures(
  ledger: Ledger,
  texts: readonly MeasureText[],
  measures: readonly Measure[],
): Map<ReadText, Fact[]> {
  const candidates = texts.flatMap(({ text, options, asAngle }, at) => {
    const chosen = measures.find((measure) => measure.text.box === text.box)?.part;
    const costs = options.filter(({ target }) => !chosen || target === chosen).map(({ cost }) => cost);
    const most = Math.min(Math.min(...costs) + MOST_EXTRA_COST, COST_OF_NO_PART);
    const numbering = text.otherwise ? asAngle() : [];
    return [...options, ...numbering]
      .filter(({ cost }) => cost <= most)
      .map(({ target, cost }) => ({ at, cost, literal: literalFor(textOn(text, target), target) }));
  });
  const byKey = Map.groupBy(ledger.ours.all, ({ key }) => key);
  const options = texts.map((): { target: Fact[]; cost: number }[] => []);
  for (const { key, index } of ledger.factsOf(candidates.map(({ literal }) => literal)).all) {
    const [{ at, cost }, target] = [candidates[index] as (typeof candidates)[number], byKey.get(key)];
    if (target) options[at]?.push({ target, cost });
  }
  return new Map(
    assign(options, 2 * COST_OF_NO_PART).flatMap((choice, at) =>
      choice ? [[(texts[at] as MeasureText).text, choice.target] as const] : [],
    ),
  );
}

/** A label such as `A = 25 mm²` supports an area with that number. */
function tieAreas(ledger: Ledger, texts: readonly ReadText[]): Map<ReadText, Fact[]> {
  const areas = ledger.ours.all.filter(
    ({ term }) => term.name === 'Equals' && [...walk(term)].some((part) => isCall(part, 'AreaOf')),
  );
  return new Map(
    texts.flatMap((text) => {
      const value = text.kind === 'area' && /^A?=?(\d+(?:\.\d+)?)/.exec(text.text)?.[1];
      const own = areas.filter(({ term }) => value && numbersIn(term).join() === String(Number(value))).slice(0, 1);
      return own.length > 0 ? [[text, own] as const] : [];
    }),
  );
}

/** A line's name supports the points that are said to lie on it. It is idle if no literal uses it. */
function tieLineNames(ledger: Ledger, { traced, page }: LaidFigure, texts: readonly ReadText[]): Map<ReadText, Fact[]> {
  return new Map(
    (nameLines(traced, texts, page.em) ?? []).map(({ name, points }) => {
      const facts = ledger.ours.all.filter(({ term }) => {
        const [point, line] = term.args;
        return (
          term.name === 'PointLiesOnLine' &&
          isCall(line, 'Line') &&
          line.args[0]?.name === name &&
          points.includes(point?.name ?? '')
        );
      });
      return [texts.find(({ kind, text }) => kind === 'line' && text === name) as ReadText, facts];
    }),
  );
}
