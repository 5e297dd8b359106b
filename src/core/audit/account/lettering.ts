import { leastBy } from '../../common/lists.ts';
import type { Fact } from '../../compare/facts.ts';
import { boundsOf, distanceToBox } from '../../geometry/boxes.ts';
import { constantValue } from '../../language/evaluate.ts';
import { parseLiteral } from '../../language/parse.ts';
import { isCall, type Term, walk } from '../../language/term.ts';
import { areaIn } from '../../vision/meaning/areas.ts';
import { assign, type Option } from '../../vision/meaning/assign.ts';
import { captionLiteral } from '../../vision/meaning/captions.ts';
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
import type { Rated, ReadPoint, ReadText } from '../../vision/reading.ts';
import type { LiteralSupport } from './entries.ts';
import type { LaidFigure } from './figure.ts';
import type { Ledger } from './ledger.ts';
import { leaveOutName } from './names.ts';
import type { LooseInk } from './strokes.ts';

/** Costs are negative log-odds. A text may label a part that is this much less likely than the parser's choice. */
const MOST_EXTRA_COST = 3;
/** A text whose best place costs more than this stands where labels seldom do. */
const MOST_USUAL_COST = 8;
/** A figure's title, in English or Chinese, and the words of "not drawn to scale". The reader writes no spaces. */
const IDLE_REMARK = /^(?:fig(?:ure|\.)?\d*|□\d+(?:□□)?|(?:diagram|not|drawn|to|scale)+)$/i;

/** The literals that say what a text says, and how sure the parser is that it says so. */
interface Tie extends Rated, Pick<LiteralSupport, 'printedAt'> {
  facts: Fact[];
}

/** Ties each printed text, other than the `names`, to a literal. Returns the measures as the parser would attach them. */
export function accountForLettering(
  ledger: Ledger,
  figure: LaidFigure,
  names: ReadonlyMap<ReadText, ReadPoint>,
  loose: LooseInk,
): Measure[] {
  const { traced, parts, reading, page } = figure;
  const others = reading.texts.filter((text) => !names.has(text));
  const texts = measureTexts(traced, parts, { ...page, texts: others.filter((text) => !marksPoint(figure, text)) });
  const measures = attachMeasures(texts);
  const ties = new Map([
    ...tieMeasures(ledger, texts, measures),
    ...tieAreas(ledger, others),
    ...tieCaptions(ledger, figure, others),
    ...tieLineNames(ledger, figure, others),
  ]);
  for (const text of others) {
    const boxes = [text.box];
    const tie = ties.get(text);
    for (const fact of tie?.facts ?? [])
      ledger.support(fact, 'printed', { boxes, printedAt: tie?.printedAt }, tie?.confidence);
    if (tie) ledger.item('text', text.text, tie.facts.length > 0 ? 'used' : 'idle', { boxes }, tie.facts);
    else if (
      marksPoint(figure, text) ||
      isExerciseNumber(figure, text) ||
      IDLE_REMARK.test(text.text) ||
      isLineName(text, others) ||
      !loose.isIn(text.box)
    )
      ledger.item('text', text.text, 'idle', { boxes });
    else if (text.kind === 'point') leaveOutName(ledger, figure, text, new Set(names.values()));
    else {
      ledger.item('text', text.text, 'unaccounted', { boxes });
      const measure = measures.find((each) => each.text.box === text.box);
      const literal = measure?.literal ?? captionLiteral(text, reading.points);
      if (literal)
        ledger.leaveOut({
          kind: 'text',
          text: literal,
          origin: 'diagram',
          boxes,
          confidence: (measure ?? text).confidence,
        });
      else ledger.gap('text', `No literal uses the printed text ${text.text}.`, { boxes, confidence: text.confidence });
    }
  }
  return measures;
}

/** A box supports one fact, and must be a plausible label for that fact's part. */
function tieMeasures(ledger: Ledger, texts: readonly MeasureText[], measures: readonly Measure[]): Map<ReadText, Tie> {
  const candidates = texts.flatMap(({ text, options, asAngle }, at) => {
    const chosen = measures.find((measure) => measure.text.box === text.box);
    const costs = options.filter(({ target }) => !chosen || target === chosen.part).map(({ cost }) => cost);
    const most = Math.min(Math.min(...costs) + MOST_EXTRA_COST, COST_OF_NO_PART);
    return [...options, ...(text.otherwise ? asAngle() : [])]
      .filter(({ cost }) => cost <= most)
      .map(({ target, cost }) => {
        const confidence = target === chosen?.part && cost <= MOST_USUAL_COST ? chosen.confidence : 0;
        const literal = literalFor(withoutSpecks(textOn(text, target)), target);
        return { at, cost, confidence, literal, printedAt: target.kind };
      });
  });
  const byKey = Map.groupBy(ledger.ours.all, ({ key }) => key);
  const options = texts.map((): (Option<Fact[]> & Omit<Tie, 'facts'>)[] => []);
  for (const { key, index } of ledger.factsOf(candidates.map(({ literal }) => literal)).all) {
    const [candidate, target] = [candidates[index] as (typeof candidates)[number], byKey.get(key)];
    if (target) options[candidate.at]?.push({ ...candidate, target });
  }
  return new Map(
    assign(options, 2 * COST_OF_NO_PART).flatMap((choice, at) => {
      const same = options[at]?.filter(({ target }) => target === choice?.target) ?? [];
      const [own, likeliest] = [same[0], leastBy(same, ({ cost }) => cost)];
      const tie = own && { facts: own.target, confidence: own.confidence, printedAt: likeliest?.printedAt };
      return tie ? [[(texts[at] as MeasureText).text, tie] as const] : [];
    }),
  );
}

/** An arrow's tail or a tick that reaches into a text's box is read as a full stop or a minus sign. */
function withoutSpecks(text: ReadText): ReadText {
  return { ...text, text: text.text.replace(/^[.,](?!\d)|[-.,]$/g, '') };
}

/** A short bar that marks a point on a line is read as a 1 or a letter. No real text stands on its point. */
function marksPoint({ traced }: LaidFigure, { text, box }: ReadText): boolean {
  return /^[1lIJL]+$/.test(text) && traced.points.some((point) => !point.implied && distanceToBox(box, point) === 0);
}

/** A small c looks like a capital one. It names a line if the letter before or after it does. */
function isLineName({ kind, text }: ReadText, texts: readonly ReadText[]): boolean {
  const isNext = (other: ReadText): boolean =>
    Math.abs(other.text.charCodeAt(0) - text.toLowerCase().charCodeAt(0)) === 1;
  return (
    kind === 'point' && /^[CKOPSUVWXYZ]$/.test(text) && texts.some((other) => other.kind === 'line' && isNext(other))
  );
}

/** A whole number that stands before the figure's first line, and well to the left of it. */
function isExerciseNumber({ traced, page }: LaidFigure, { text, box }: ReadText): boolean {
  const { left, top } = boundsOf(traced.points);
  return /^\d+\.?$/.test(text) && traced.circles.length === 0 && box.right < left - page.em && box.top < top;
}

/** A label such as `A = 25 mm²` supports an area with that number. */
function tieAreas(ledger: Ledger, texts: readonly ReadText[]): Map<ReadText, Tie> {
  const areas = ledger.ours.all.filter(
    ({ term }) => term.name === 'Equals' && [...walk(term)].some((part) => isCall(part, 'AreaOf')),
  );
  return new Map(
    texts.flatMap((text) => {
      const value = areaIn(text);
      const said = value ? parseLiteral(`Equals(x, ${value})`).term?.args[1] : undefined;
      const isIt = (side: Term): boolean => said !== undefined && constantValue(side) === constantValue(said);
      const own = areas.filter(({ term }) => term.args.some(isIt)).slice(0, 1);
      return own.length > 0 ? [[text, { facts: own, confidence: text.confidence }] as const] : [];
    }),
  );
}

/** A caption such as `AB = 6 cm` supports what it says. */
function tieCaptions(ledger: Ledger, { reading }: LaidFigure, texts: readonly ReadText[]): Map<ReadText, Tie> {
  return new Map(
    texts.flatMap((text) => {
      const literal = captionLiteral(text, reading.points);
      const said = ledger.factsOf(literal ? [literal] : []).all;
      const facts = ledger.ours.all.filter(({ key }) => said.some((fact) => fact.key === key));
      return facts.length > 0 ? [[text, { facts, confidence: text.confidence }] as const] : [];
    }),
  );
}

/** A line's name supports the points that are said to lie on it. It is idle if no literal uses it. */
function tieLineNames(ledger: Ledger, { traced, page }: LaidFigure, texts: readonly ReadText[]): Map<ReadText, Tie> {
  return new Map(
    (nameLines(traced, texts, page.em) ?? []).map(({ name, points, confidence }) => {
      const facts = ledger.ours.all.filter(({ term }) => {
        const [point, line] = term.args;
        return (
          term.name === 'PointLiesOnLine' &&
          isCall(line, 'Line') &&
          line.args[0]?.name === name &&
          points.includes(point?.name ?? '')
        );
      });
      return [texts.find(({ kind, text }) => kind === 'line' && text === name) as ReadText, { facts, confidence }];
    }),
  );
}
