import type { Position } from '../../geometry/plane.ts';
import { parseLiteral } from '../../language/parse.ts';
import type { Sketch } from '../figure/sketch.ts';
import type { Observation } from '../observe.ts';
import type { ReadText } from '../reading.ts';
import { assign, type Option } from './assign.ts';
import { type Bow, measureTerm, type Parts, type Stretch, type Wedge } from './parts.ts';
import { Placement } from './placement.ts';
import { dimensionOptions, pointedPlaces } from './pointers.ts';

type Part = Stretch | Wedge | Bow;

export interface Measure {
  text: ReadText;
  part: Part;
  literal: string;
  confidence: number;
}

const TOO_ODD = 14;
const COST_OF_IGNORING_AN_ARROW = 4;
const COST_OF_AN_ARC_LENGTH = 2.5;
const DEGREE = Math.PI / 180;
const NUMBER = /^[\d.]+$/;

/** Gives each length, degree and angle number to its segment, angle or arc. */
export function attachMeasures(sketch: Sketch, parts: Parts, { texts: all, marks, em }: Observation): Measure[] {
  const texts = all.filter(({ kind }) => kind === 'length' || kind === 'degree' || kind === 'angle');
  const placement = new Placement(sketch, em);
  const tips = pointedPlaces(texts, marks, em);
  const optionsFor = (text: ReadText, tip: Position | undefined): Option<Part>[] => {
    const candidates = { length: [...parts.stretches, ...parts.bows], degree: [...parts.wedges, ...parts.bows] };
    const options = (text.kind === 'length' || text.kind === 'degree' ? candidates[text.kind] : parts.wedges).map(
      (part) => {
        const beside = besideCost(placement, text, part);
        const cost = tip ? Math.min(placement.pointedAt(tip, part), beside + COST_OF_IGNORING_AN_ARROW) : beside;
        return { target: part, cost: cost + misfit(text, part) };
      },
    );
    return cheapestPerTarget([
      ...options,
      ...(text.kind === 'length' ? dimensionOptions(text, marks, sketch, parts.stretches, em) : []),
    ]);
  };
  const choices = assign(
    texts.map((text) => optionsFor(text, tips.get(text))),
    TOO_ODD,
  );
  return choices.flatMap((choice, index) => {
    const text = texts[index] as ReadText;
    const literal = choice && literalFor(text, choice.target);
    if (!literal || !parseLiteral(literal).term) return [];
    return [{ text, part: choice.target, literal, confidence: Math.min(text.confidence, choice.confidence) }];
  });
}

function besideCost(placement: Placement, { box }: ReadText, part: Part): number {
  if (part.kind === 'stretch') return placement.besideStretch(box, part);
  return part.kind === 'wedge' ? placement.insideWedge(box, part) : placement.besideBow(box, part);
}

/** Diagrams are not to scale, but an angle is seldom drawn far from its number. */
function misfit({ kind, text }: ReadText, part: Part): number {
  if (kind === 'length') return part.kind === 'bow' ? COST_OF_AN_ARC_LENGTH + (part.sweep > Math.PI ? 1 : 0) : 0;
  if (kind !== 'degree' || part.kind === 'stretch' || !NUMBER.test(text)) return 0;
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
