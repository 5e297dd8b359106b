import { leastBy } from '../../common/lists.ts';
import type { Position } from '../../geometry/plane.ts';
import { distance } from '../../geometry/plane.ts';
import { parseLiteral } from '../../language/parse.ts';
import { overlap, padded } from '../boxes.ts';
import type { TracedFigure } from '../figure/sketch.ts';
import type { Observation } from '../observe.ts';
import type { ReadText, TextKind } from '../reading.ts';
import { assign, type Option } from './assign.ts';
import { type Bow, measureTerm, type Parts, type Stretch, type Wedge } from './parts.ts';
import { Placement } from './placement.ts';
import { dimensionOptions, pointedPlaces } from './pointers.ts';

type Part = Stretch | Wedge | Bow;

const NEARLY_AS_GOOD = 3.5;

export interface Measure {
  text: ReadText;
  part: Part;
  literal: string;
  /** What it says if it numbers an angle after all. */
  asAngle?: string;
  /** What it says if it belongs to the next best part. */
  otherwise?: string;
  confidence: number;
}

const CANDIDATES: Partial<Record<TextKind, (keyof Parts)[]>> = {
  length: ['stretches', 'bows'],
  degree: ['wedges', 'reflexes', 'bows'],
  angle: ['wedges'],
};
const TOO_ODD = 14;
const COST_OF_IGNORING_AN_ARROW = 4;
const COST_OF_AN_ARC_LENGTH = 2.5;
/** For each unit of the logarithm by which a segment is drawn too long or too short. */
const COST_OF_SCALE = 8;
const MOST_COST_OF_SCALE = 3.5;
const DEGREE = Math.PI / 180;
const NUMBER = /^[\d.]+$/;

/** Gives each length, degree and angle number to its segment, angle or arc. */
export function attachMeasures(sketch: TracedFigure, parts: Parts, { texts: all, marks, em }: Observation): Measure[] {
  const texts = all.filter(({ kind }) => kind in CANDIDATES);
  const placement = new Placement(sketch, em);
  const tips = pointedPlaces(texts, marks, em);
  const optionsAs = (text: ReadText, tip: Position | undefined): Option<Part>[] => [
    ...(CANDIDATES[text.kind] ?? [])
      .flatMap((group): Part[] => parts[group])
      .filter((part) => mayLabel(text, part, sketch))
      .map((part) => {
        const beside = besideCost(placement, text, part);
        const cost = tip ? Math.min(placement.pointedAt(tip, part), beside + COST_OF_IGNORING_AN_ARROW) : beside;
        return { target: part, cost: cost + misfit(text, part) };
      }),
    ...(text.kind === 'length' ? dimensionOptions(text, marks, sketch, parts, em) : []),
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
  return assign(
    toScale(
      texts,
      texts.map((text) => cheapestPerTarget(optionsFor(text))),
    ),
    TOO_ODD,
  ).flatMap((choice, index) => {
    if (!choice) return [];
    const read = texts[index] as ReadText;
    const text: ReadText = read.otherwise
      ? { ...read, kind: choice.target.kind === 'wedge' ? 'angle' : 'length' }
      : read;
    const literal = literalFor(text, choice.target);
    if (!parseLiteral(literal).term) return [];
    const [wedge] =
      read.otherwise && text.kind === 'length'
        ? optionsAs({ ...read, kind: 'angle' }, tips.get(read)).sort((a, b) => a.cost - b.cost)
        : [];
    const asAngle = wedge && wedge.cost < TOO_ODD ? literalFor({ ...read, kind: 'angle' }, wedge.target) : undefined;
    const { next } = choice;
    const otherwise =
      next && next.cost < NEARLY_AS_GOOD
        ? literalFor(
            read.otherwise ? { ...read, kind: next.target.kind === 'wedge' ? 'angle' : 'length' } : read,
            next.target,
          )
        : undefined;
    return [
      {
        text,
        part: choice.target,
        literal,
        asAngle,
        otherwise,
        confidence: Math.min(text.confidence, choice.confidence),
      },
    ];
  });
}

/** Lengths are seldom drawn far from their proportions. The options are weighed at the scale that suits them best. */
function toScale(texts: readonly ReadText[], options: Option<Part>[][]): Option<Part>[][] {
  const scaleOf = (index: number, part: Part): number => {
    const { kind, text } = texts[index] as ReadText;
    const value = kind === 'length' && NUMBER.test(text) ? Number(text) : 0;
    return part.kind === 'stretch' && !part.across && value > 0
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
  const cheapest = (own: Option<Part>[]): number => Math.min(TOO_ODD, ...own.map(({ cost }) => cost));
  const scales = options
    .flatMap((own, index) =>
      own.filter(({ cost }) => cost < cheapest(own) + 3).map(({ target }) => scaleOf(index, target)),
    )
    .filter(Number.isFinite);
  return leastBy(scales.map(weighed), (all) => all.reduce((sum, own) => sum + cheapest(own), 0)) ?? options;
}

/** Angles are mostly numbered in a run, such as 1, 2, 3, and in diagrams that give no lengths. */
function costOfNumbering({ text, otherwise }: ReadText, texts: readonly ReadText[]): number {
  if (!otherwise) return 0;
  const bare = texts.filter((other) => other.kind === 'angle' || other.otherwise).map((other) => Number(other.text));
  const inRun = bare.filter((other) => Math.abs(other - Number(text)) === 1).length + Number(text === '1');
  const isRepeated = bare.filter((other) => other === Number(text)).length > 1;
  const hasLengths = texts.some((other) => other.kind === 'length' && !other.otherwise);
  const isWholeRun = bare.length > 2 && bare.every((number) => number <= bare.length);
  return 1 - 1.3 * Math.min(inRun, 2) + (hasLengths ? 2 : 0) + (isRepeated ? 3 : isWholeRun ? -3.5 : 0);
}

/** A label often stands outside its angle for want of room. It measures the outside only by its size, or at a circle's centre. */
function mayLabel({ text }: ReadText, part: Part, { circles }: TracedFigure): boolean {
  if (part.kind !== 'wedge' || part.sweep < Math.PI) return true;
  return NUMBER.test(text) ? Number(text) > 180 : circles.some(({ center }) => center === part.vertex);
}

function besideCost(placement: Placement, { box }: ReadText, part: Part): number {
  if (part.kind === 'stretch') return placement.besideStretch(box, part);
  return part.kind === 'wedge' ? placement.insideWedge(box, part) : placement.besideBow(box, part);
}

/** Diagrams are not to scale, but an angle is seldom drawn far from its number. */
function misfit({ kind, text }: ReadText, part: Part): number {
  if (kind === 'length') return part.kind === 'bow' ? COST_OF_AN_ARC_LENGTH + (part.sweep > Math.PI ? 1 : 0) : 0;
  if (kind !== 'degree' || !('sweep' in part) || !NUMBER.test(text)) return 0;
  return Math.min(Math.max(Math.abs(Number(text) - part.sweep / DEGREE) - 5, 0) / 10, 4);
}

function cheapestPerTarget(options: Option<Part>[]): Option<Part>[] {
  return [...new Map(options.sort((a, b) => b.cost - a.cost).map((option) => [option.target, option])).values()];
}

function literalFor({ kind, text }: ReadText, part: Part): string {
  if (kind === 'angle')
    return `Equals(${measureTerm(part, 'MeasureOf')}, ${/^\d+$/.test(text) ? `MeasureOf(angle ${text})` : text})`;
  // A number above 180 says by itself that the major arc is meant, which is how the data sets write it.
  const major = part.kind === 'bow' && part.sweep > 190 * DEGREE && !(kind === 'degree' && NUMBER.test(text));
  return `Equals(${measureTerm(part, kind === 'length' ? 'LengthOf' : 'MeasureOf', major)}, ${text.replace(/^[a-z]=/, '')})`;
}
