import { sidesOf } from '../../common/lists.ts';
import type { PredicateName } from '../../language/predicates.ts';
import { figures } from './figures.ts';
import { DETERMINERS } from './nouns.ts';
import { call, mentioned, type Phrase, sizeOf } from './phrase.ts';
import type { Predication } from './relations.ts';

// Sides and angles that are said to play a part in a polygon.

type Meaning = (parts: Phrase[], shape: Phrase) => string[] | undefined;

const sizes = (parts: Phrase[]): string => call('Equals', ...parts.flatMap((part) => sizeOf(part) ?? []));
const isOf = (shape: Phrase, kind: PredicateName): boolean => shape.text.includes(kind);

/** The bases join the ends of the legs. */
function basesOf(legs: Phrase[], { points }: Phrase): string[] {
  const isLeg = (side: string[]): boolean => legs.some((leg) => side.every((end) => leg.points.includes(end)));
  const bases = sidesOf(points).filter((side) => !isLeg(side));
  return bases.length === 2 ? [call('Parallel', ...bases.map((side) => call('Line', ...side)))] : [];
}

const legs: Meaning = (parts, shape) => {
  if (parts.length !== 2) return undefined;
  if (isOf(shape, 'Trapezoid')) return [...basesOf(parts, shape), ...(isOf(shape, 'Isosceles') ? [sizes(parts)] : [])];
  return [
    ...(isOf(shape, 'Right') ? [call('Perpendicular', ...parts)] : []),
    ...(isOf(shape, 'Isosceles') ? [sizes(parts)] : []),
  ];
};

const MEANINGS: Record<string, Meaning> = {
  'opposite side': () => [],
  'adjacent side': (parts, shape) => (isOf(shape, 'Kite') && parts.length === 2 ? [sizes(parts)] : []),
  'non - parallel side': legs,
  leg: legs,
  'right angle': (parts) => parts.map((angle) => call('RightAngle', angle)),
  'base angle': (parts) => (parts.length !== 2 ? undefined : parts[0]?.text === parts[1]?.text ? [] : [sizes(parts)]),
  side: () => [],
};

/** "The legs of right triangle ABC", "opposite sides of ▱ABCD". */
export const partOfShape: Predication = (cursor, subjects) => {
  cursor.skip(...DETERMINERS, 'pair of', 'two');
  const meaning = cursor.takeFrom(MEANINGS);
  const [shape] = (meaning && cursor.take('of', 'in') && cursor.read(figures)) || [];
  const literals = shape && shape.points.length > 2 ? meaning?.(subjects, shape) : undefined;
  return literals && shape && { literals: [...mentioned([shape]).literals, ...literals], topic: shape };
};
