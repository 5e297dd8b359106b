import { leastBy } from '../../common/lists.ts';
import { overlap, padded } from '../../geometry/boxes.ts';
import type { Position } from '../../geometry/plane.ts';
import { DEGREE, distance } from '../../geometry/plane.ts';
import { parseLiteral } from '../../language/parse.ts';
import type { TracedFigure } from '../figure/traced.ts';
import type { Observation } from '../observe.ts';
import type { ReadText, TextKind } from '../reading.ts';
import { assign, type Option } from './assign.ts';
import { weighted } from './features.ts';
import { measureTerm, type Part, type Parts } from './parts.ts';
import { Placement } from './placement.ts';
import { dimensionOptions, pointedPlaces } from './pointers.ts';

const NEARLY_AS_GOOD = 3.5;

export interface Measure {
  text: ReadText;
  part: Part;
  literal: string;
  /** The literal to use if the text turns out to be an angle's number and not a length. */
  asAngle?: string;
  /** The literal to use if the text belongs to the next best part. */
  otherwise?: string;
  confidence: number;
}

const CANDIDATES: Partial<Record<TextKind, (keyof Parts)[]>> = {
  length: ['segments', 'arcs'],
  degree: ['angles', 'reflexAngles', 'arcs'],
  angle: ['angles'],
};
export const COST_OF_NO_PART = 14;
const COST_OF_IGNORING_AN_ARROW = 4;
const COST_OF_AN_ARC_LENGTH = 2.5;
/** The cost of a segment that is drawn too long or too short, per unit of the logarithm of that ratio. */
const COST_OF_SCALE = 8;
const MOST_COST_OF_SCALE = 3.5;

const NUMBER = /^[\d.]+$/;

/** A text that is a length, a degree or an angle's number. */
export interface MeasureText {
  text: ReadText;
  /** Every part that it could label. */
  options: Option<Part>[];
  /** The same if it is an angle's number. */
  asAngle(): Option<Part>[];
}

type Lettering = Pick<Observation, 'texts' | 'marks' | 'em'>;

export function measureTexts(traced: TracedFigure, parts: Parts, { texts: all, marks, em }: Lettering): MeasureText[] {
  const texts = all.filter(({ kind }) => kind in CANDIDATES);
  const placement = new Placement(traced, em);
  const tips = pointedPlaces(texts, marks, em);
  const optionsAs = (text: ReadText, tip: Position | undefined): Option<Part>[] => [
    ...(CANDIDATES[text.kind] ?? [])
      .flatMap((group): Part[] => parts[group])
      .filter((part) => mayLabel(text, part, traced))
      .map((part) => {
        const beside = besideCost(placement, text, part);
        const cost = tip ? Math.min(placement.pointedAt(tip, part), beside + COST_OF_IGNORING_AN_ARROW) : beside;
        return { target: part, cost: cost + misfit(text, part) };
      }),
    ...(text.kind === 'length' ? dimensionOptions(text, marks, traced, parts, em) : []),
  ];
  const isByAnArc = ({ box }: ReadText): boolean =>
    marks.some((mark) => mark.family === 'angle' && overlap(padded(box, 0.4 * em), mark.box) > 0);
  const optionsFor = (text: ReadText): Option<Part>[] => {
    const kinds = [{ kind: text.kind, odds: 1 }, ...(text.otherwise ? [text.otherwise] : [])];
    return kinds.flatMap(({ kind, odds }) => {
      const doubt =
        -Math.log(odds) +
        (kind === 'angle' ? costOfNumbering(text, texts) - Number(isByAnArc(text)) * 2.5 : 0) +
        6 * Math.max(0.6 - text.confidence, 0);
      return optionsAs({ ...text, kind }, tips.get(text)).map(({ target, cost }) => ({ target, cost: cost + doubt }));
    });
  };
  const options = texts.map((text) => cheapestPerTarget(optionsFor(text)));
  return toScale(texts, options).map((own, index) => {
    const text = texts[index] as ReadText;
    return { text, options: own, asAngle: () => optionsAs({ ...text, kind: 'angle' }, tips.get(text)) };
  });
}

/** Gives each length, degree and angle number to its segment, angle or arc. */
export function attachMeasures(texts: readonly MeasureText[]): Measure[] {
  const options = texts.map((each) => each.options);
  return assign(options, COST_OF_NO_PART).flatMap((choice, index) => {
    if (!choice) return [];
    const own = texts[index] as MeasureText;
    const read = own.text;
    const text = textOn(read, choice.target);
    const literal = literalFor(text, choice.target);
    if (!parseLiteral(literal).term) return [];
    const [angle] = read.otherwise && text.kind === 'length' ? own.asAngle().sort((a, b) => a.cost - b.cost) : [];
    const asAngle =
      angle && angle.cost < COST_OF_NO_PART ? literalFor({ ...read, kind: 'angle' }, angle.target) : undefined;
    const { next } = choice;
    const otherwise =
      next && next.cost < NEARLY_AS_GOOD ? literalFor(textOn(read, next.target), next.target) : undefined;
    const confidence = Math.min(text.confidence, choice.confidence);
    return [{ text, part: choice.target, literal, asAngle, otherwise, confidence }];
  });
}

/** A bare number is an angle's number on an angle, and a length on anything else. */
export function textOn(text: ReadText, { kind }: Part): ReadText {
  return text.otherwise ? { ...text, kind: kind === 'angle' ? 'angle' : 'length' } : text;
}

/** Lengths are seldom drawn far from their proportions. The options are weighed at the scale that suits them best. */
function toScale(texts: readonly ReadText[], options: Option<Part>[][]): Option<Part>[][] {
  const scaleOf = (index: number, part: Part): number => {
    const { kind, text } = texts[index] as ReadText;
    const value = kind === 'length' && NUMBER.test(text) ? Number(text) : 0;
    return part.kind === 'segment' && !part.across && value > 0
      ? Math.log(distance(part.from, part.to) / value)
      : Number.NaN;
  };
  const weighed = (scale: number): Option<Part>[][] =>
    options.map((own, index) =>
      own.map(({ target, cost }) => {
        const off = Math.abs(scaleOf(index, target) - scale) || 0;
        return { target, cost: cost + Math.min(COST_OF_SCALE * Math.max(off - 0.05, 0), MOST_COST_OF_SCALE) };
      }),
    );
  const cheapest = (own: Option<Part>[]): number => Math.min(COST_OF_NO_PART, ...own.map(({ cost }) => cost));
  const scales = options
    .flatMap((own, index) =>
      own.filter(({ cost }) => cost < cheapest(own) + 3).map(({ target }) => scaleOf(index, target)),
    )
    .filter(Number.isFinite);
  return leastBy(scales.map(weighed), (all) => all.reduce((sum, own) => sum + cheapest(own), 0)) ?? options;
}

const NUMBERING_WEIGHTS = { bias: 1, neighbours: -1.3, hasLengths: 2, isRepeated: 3, isWholeSequence: -3.5 };

/** Angles are mostly numbered in sequence, such as 1, 2, 3, and in diagrams that give no lengths. */
function costOfNumbering({ text, otherwise }: ReadText, texts: readonly ReadText[]): number {
  if (!otherwise) return 0;
  const bare = texts.filter((other) => other.kind === 'angle' || other.otherwise).map((other) => Number(other.text));
  const neighbours = bare.filter((other) => Math.abs(other - Number(text)) === 1).length + Number(text === '1');
  const isRepeated = bare.filter((other) => other === Number(text)).length > 1;
  return weighted(NUMBERING_WEIGHTS, {
    bias: 1,
    neighbours: Math.min(neighbours, 2),
    hasLengths: texts.some((other) => other.kind === 'length' && !other.otherwise),
    isRepeated,
    isWholeSequence: !isRepeated && bare.length > 2 && bare.every((number) => number <= bare.length),
  });
}

/** Labels often stand outside their angles, so one means a reflex angle only above 180° or at a circle's centre. */
function mayLabel({ text }: ReadText, part: Part, { circles }: TracedFigure): boolean {
  if (part.kind !== 'angle' || part.sweep < Math.PI) return true;
  return NUMBER.test(text) ? Number(text) > 180 : circles.some(({ center }) => center === part.vertex);
}

function besideCost(placement: Placement, { box }: ReadText, part: Part): number {
  if (part.kind === 'segment') return placement.besideSegment(box, part);
  return part.kind === 'angle' ? placement.insideAngle(box, part) : placement.besideArc(box, part);
}

/** Diagrams are not to scale, but an angle is seldom drawn far from its number. */
function misfit({ kind, text }: ReadText, part: Part): number {
  if (kind === 'length') return part.kind === 'arc' ? COST_OF_AN_ARC_LENGTH + (part.sweep > Math.PI ? 1 : 0) : 0;
  if (kind !== 'degree' || !('sweep' in part) || !NUMBER.test(text)) return 0;
  return Math.min(Math.max(Math.abs(Number(text) - part.sweep / DEGREE) - 5, 0) / 10, 4);
}

function cheapestPerTarget(options: Option<Part>[]): Option<Part>[] {
  return [...new Map(options.sort((a, b) => b.cost - a.cost).map((option) => [option.target, option])).values()];
}

export function literalFor({ kind, text }: ReadText, part: Part): string {
  if (kind === 'angle')
    return `Equals(${measureTerm(part, 'MeasureOf')}, ${/^\d+$/.test(text) ? `MeasureOf(angle ${text})` : text})`;
  // A number above 180 says by itself that the major arc is meant, which is how the data sets write it.
  const major = part.kind === 'arc' && part.sweep > 190 * DEGREE && !(kind === 'degree' && NUMBER.test(text));
  return `Equals(${measureTerm(part, kind === 'length' ? 'LengthOf' : 'MeasureOf', major)}, ${text.replace(/^[a-z]=/, '')})`;
}
