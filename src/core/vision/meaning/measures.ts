import { leastBy } from '../../common/lists.ts';
import { type Box, centreOf, distanceToBox, overlap, padded } from '../../geometry/boxes.ts';
import type { Position } from '../../geometry/plane.ts';
import { bearing, DEGREE, distance } from '../../geometry/plane.ts';
import { parseLiteral } from '../../language/parse.ts';
import { rateMeasure } from '../confidence.ts';
import { type Cost, cheapest, NO_COST, total, weigh } from '../costs.ts';
import type { TracedFigure } from '../figure/traced.ts';
import type { Observation } from '../observe.ts';
import type { Rated, ReadText, TextKind } from '../reading.ts';
import { assign, type Candidate, withCost } from './assign.ts';
import { dimensionOptions } from './dimensions.ts';
import { type AnglePart, measureTerm, offMiddle, type Part, type Parts } from './parts.ts';
import { Placement } from './placement.ts';
import { pointedPlaces } from './pointers.ts';

export interface Measure extends Rated {
  text: ReadText;
  part: Part;
  literal: string;
  /** The literal to use if the text turns out to be an angle's number and not a length. */
  asAngle?: string;
  /** The literal to use if the text belongs to the next best part. */
  otherwise?: string;
}

const CANDIDATES: Partial<Record<TextKind, (keyof Parts)[]>> = {
  length: ['segments', 'arcs'],
  degree: ['angles', 'reflexAngles', 'arcs'],
  angle: ['angles'],
};
/** A text whose every place costs more than this labels nothing. */
export const COST_OF_NO_PART = 14;
/** A place that costs so little more than the best is worth trying too. */
const NEARLY_AS_GOOD = 3.5;
/** In heights of a line of text: how near an angle's arc is to its number, and an arrow's shaft to its tip. */
const TOUCHING = 0.4;
/** A text that the reader is less sure of than this may be no lettering at all. */
const LEGIBLE = 0.6;
/** Drawing errs by `usual`. A part that is off by `most` is not to scale, and more than that tells nothing new. */
const DEGREES_OFF = { usual: 5, most: 45 };
/** The same for the logarithm of a segment's drawn length over its due length. */
const OFF_SCALE = { usual: 0.05, most: 0.4875 };
/** An arc is called major only if it is plainly more than a semicircle. */
const LEAST_MAJOR = 190 * DEGREE;

const NUMBER = /^[\d.]+$/;

/** A text that is a length, a degree or an angle's number. */
export interface MeasureText {
  text: ReadText;
  /** Every part that it could label. */
  options: Candidate<Part>[];
  /** The same if it is an angle's number. */
  asAngle(): Candidate<Part>[];
}

type Lettering = Pick<Observation, 'texts' | 'marks' | 'em'>;

export function measureTexts(traced: TracedFigure, parts: Parts, { texts: all, marks, em }: Lettering): MeasureText[] {
  const texts = all.filter(({ kind }) => kind in CANDIDATES);
  const placement = new Placement(traced, em);
  const tips = pointedPlaces(texts, marks, em);
  // A head without a shaft may as well end a ray or a dimension line.
  const costOfIgnoring = (tip: Position): Cost =>
    weigh('measure', {
      ignoresArrow: true,
      ignoresShaft: marks.some(({ family, box }) => family === 'arrow' && distanceToBox(box, tip) < TOUCHING * em),
    });
  const arcsBy = ({ box }: ReadText): Box[] =>
    marks.flatMap((mark) =>
      mark.family === 'angle' && overlap(padded(box, TOUCHING * em), mark.box) > 0 ? mark.box : [],
    );
  const optionsAs = (text: ReadText, tip: Position | undefined, arcs: readonly Box[]): Candidate<Part>[] => [
    ...(CANDIDATES[text.kind] ?? [])
      .flatMap((group): Part[] => parts[group])
      .filter((part) => mayLabel(text, part, traced))
      .map((part) => {
        const beside = besideCost(placement, text, part);
        const place = tip ? cheapest([placement.pointedAt(tip, part), total(beside, costOfIgnoring(tip))]) : beside;
        const isBehindArc = part.kind === 'angle' && arcs.some((arc) => liesBefore(arc, text.box, part));
        return { target: part, ...total(place, misfit(text, part), weigh('measure', { isBehindArc })) };
      }),
    ...(text.kind === 'length' ? dimensionOptions(text, marks, traced, parts, em) : []),
  ];
  const optionsFor = (text: ReadText): Candidate<Part>[] => {
    const kinds = [{ kind: text.kind, odds: 1 }, ...(text.otherwise ? [text.otherwise] : [])];
    const arcs = arcsBy(text);
    return kinds.flatMap(({ kind, odds }) => {
      const ofKind = total(
        weigh('measure', {
          unlikelyKind: -Math.log(odds),
          isNumberByArc: kind === 'angle' && arcs.length > 0,
          illegibility: Math.max(LEGIBLE - text.confidence, 0),
        }),
        kind === 'angle' ? costOfNumbering(text, texts) : NO_COST,
      );
      return optionsAs({ ...text, kind }, tips.get(text), arcs).map((option) => withCost(option, ofKind));
    });
  };
  const options = texts.map((text) => cheapestPerTarget(optionsFor(text)));
  return toScale(texts, options).map((own, index) => {
    const text = texts[index] as ReadText;
    return { text, options: own, asAngle: () => optionsAs({ ...text, kind: 'angle' }, tips.get(text), arcsBy(text)) };
  });
}

/** Whether the arc is in the angle, between its vertex and the text. */
function liesBefore(arc: Box, text: Box, angle: AnglePart): boolean {
  const [near, far] = [arc, text].map((box) => distance(angle.vertex, centreOf(box))) as [number, number];
  return near < far && offMiddle(angle, bearing(angle.vertex, centreOf(arc))) < angle.sweep / 2;
}

/** Gives each length, degree and angle number to its segment, angle or arc. */
export function attachMeasures(texts: readonly MeasureText[]): Measure[] {
  const choices = assign(
    texts.map(({ options }) => options),
    COST_OF_NO_PART,
  );
  const all = texts.map(({ text }, index) => (choices[index] ? textOn(text, choices[index].target) : text));
  return choices.flatMap((choice, index) => {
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
    return [
      { text, part: choice.target, literal, asAngle, otherwise, ...rateMeasure(text, choice.target, choice, all) },
    ];
  });
}

/** A bare number is an angle's number on an angle, and a length on anything else. */
export function textOn(text: ReadText, { kind }: Part): ReadText {
  return text.otherwise ? { ...text, kind: kind === 'angle' ? 'angle' : 'length' } : text;
}

/** Lengths are seldom drawn far from their proportions. The options are weighed at the scale that suits them best. */
function toScale(texts: readonly ReadText[], options: Candidate<Part>[][]): Candidate<Part>[][] {
  const scaleOf = (index: number, part: Part): number => {
    const { kind, text } = texts[index] as ReadText;
    const value = kind === 'length' && NUMBER.test(text) ? Number(text) : 0;
    return part.kind === 'segment' && !part.across && value > 0
      ? Math.log(distance(part.from, part.to) / value)
      : Number.NaN;
  };
  const weighed = (scale: number): Candidate<Part>[][] =>
    options.map((own, index) =>
      own.map((option) => {
        const off = Math.abs(scaleOf(index, option.target) - scale) || 0;
        return withCost(option, weigh('measure', { offScale: excess(off, OFF_SCALE) }));
      }),
    );
  const least = (own: Candidate<Part>[]): number => Math.min(COST_OF_NO_PART, ...own.map(({ cost }) => cost));
  const scales = options
    .flatMap((own, index) => {
      const most = least(own) + NEARLY_AS_GOOD;
      return own.filter(({ cost }) => cost < most).map(({ target }) => scaleOf(index, target));
    })
    .filter(Number.isFinite);
  return leastBy(scales.map(weighed), (all) => all.reduce((sum, own) => sum + least(own), 0)) ?? options;
}

function excess(off: number, { usual, most }: { usual: number; most: number }): number {
  return Math.max(Math.min(off, most) - usual, 0);
}

/** Angles are mostly numbered in sequence, such as 1, 2, 3, and in diagrams that give no lengths. */
function costOfNumbering({ text, otherwise }: ReadText, texts: readonly ReadText[]): Cost {
  if (!otherwise) return NO_COST;
  const bare = texts.filter((other) => other.kind === 'angle' || other.otherwise).map((other) => Number(other.text));
  const neighbours = bare.filter((other) => Math.abs(other - Number(text)) === 1).length + Number(text === '1');
  const isRepeated = bare.filter((other) => other === Number(text)).length > 1;
  return weigh('angleNumber', {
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

function besideCost(placement: Placement, { box }: ReadText, part: Part): Cost {
  if (part.kind === 'segment') return placement.besideSegment(box, part);
  return part.kind === 'angle' ? placement.insideAngle(box, part) : placement.besideArc(box, part);
}

/** Diagrams are not to scale, but an angle is seldom drawn far from its number. */
function misfit({ kind, text }: ReadText, part: Part): Cost {
  if (part.kind === 'segment') return NO_COST;
  if (kind === 'length') return weigh('measure', { isArcLength: true, isMajorArcLength: part.sweep > Math.PI });
  if (kind !== 'degree' || !NUMBER.test(text)) return NO_COST;
  return weigh('measure', { degreesOff: excess(Math.abs(Number(text) - part.sweep / DEGREE), DEGREES_OFF) });
}

function cheapestPerTarget(options: Candidate<Part>[]): Candidate<Part>[] {
  return [...Map.groupBy(options, ({ target }) => target)].map(([target, ways]) => ({ target, ...cheapest(ways) }));
}

export function literalFor({ kind, text }: ReadText, part: Part): string {
  if (kind === 'angle')
    return `Equals(${measureTerm(part, 'MeasureOf')}, ${/^\d+$/.test(text) ? `MeasureOf(angle ${text})` : text})`;
  // A number above 180 says by itself that the major arc is meant, which is how the data sets write it.
  const major = part.kind === 'arc' && part.sweep > LEAST_MAJOR && !(kind === 'degree' && NUMBER.test(text));
  return `Equals(${measureTerm(part, kind === 'length' ? 'LengthOf' : 'MeasureOf', major)}, ${text.replace(/^[a-z]=/, '')})`;
}
