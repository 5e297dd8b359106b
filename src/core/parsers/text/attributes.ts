import type { PredicateName } from '../../language/predicates.ts';
import type { Cursor } from './cursor.ts';
import { call, compose, isShape, type Phrase, unnamed } from './phrase.ts';

/** Something that a figure has: a number such as its area, or a part such as a median. */
export interface Attribute {
  /** Gives the number, or the part's length. */
  size?: PredicateName;
  /** Says that a line or point is this part. */
  role?: PredicateName;
  /** The sort of the part. */
  sort?: 'line' | 'point';
  /** The figure that it is assumed to belong to, where the text names none. */
  owner: Phrase;
}

const CIRCLE = unnamed('circle', 'Circle');
const POLYGON = unnamed('polygon', 'Polygon');
const SHAPE = unnamed('polygon', 'Shape');
const LINE = unnamed('line', 'Line');

export const ATTRIBUTES = {
  area: { size: 'AreaOf', owner: POLYGON },
  perimeter: { size: 'PerimeterOf', owner: POLYGON },
  circumference: { size: 'CircumferenceOf', owner: CIRCLE },
  width: { size: 'WidthOf', owner: POLYGON },
  side: { size: 'SideOf', sort: 'line', owner: POLYGON },
  leg: { size: 'LegOf', sort: 'line', owner: POLYGON },
  radius: { size: 'RadiusOf', role: 'IsRadiusOf', sort: 'line', owner: CIRCLE },
  diameter: { size: 'DiameterOf', role: 'IsDiameterOf', sort: 'line', owner: CIRCLE },
  base: { size: 'BaseOf', role: 'IsBaseOf', sort: 'line', owner: POLYGON },
  height: { size: 'HeightOf', role: 'IsAltitudeOf', sort: 'line', owner: POLYGON },
  altitude: { size: 'AltitudeOf', role: 'IsAltitudeOf', sort: 'line', owner: SHAPE },
  hypotenuse: { size: 'HypotenuseOf', role: 'IsHypotenuseOf', sort: 'line', owner: unnamed('polygon', 'Triangle') },
  median: { size: 'MedianOf', role: 'IsMedianOf', sort: 'line', owner: SHAPE },
  midsegment: { size: 'MedianOf', role: 'IsMidsegmentOf', sort: 'line', owner: SHAPE },
  chord: { role: 'IsChordOf', sort: 'line', owner: CIRCLE },
  tangent: { role: 'Tangent', sort: 'line', owner: CIRCLE },
  secant: { role: 'Secant', sort: 'line', owner: CIRCLE },
  diagonal: { role: 'IsDiagonalOf', sort: 'line', owner: SHAPE },
  bisector: { role: 'BisectsAngle', sort: 'line', owner: unnamed('angle', 'Angle') },
  perpendicular_bisector: { role: 'IsPerpendicularBisectorOf', sort: 'line', owner: LINE },
  midpoint: { role: 'IsMidpointOf', sort: 'point', owner: LINE },
  centroid: { role: 'IsCentroidOf', sort: 'point', owner: SHAPE },
  incenter: { role: 'IsIncenterOf', sort: 'point', owner: SHAPE },
  circumcenter: { role: 'IsCircumcenterOf', sort: 'point', owner: SHAPE },
  orthocenter: { role: 'IsOrthocenterOf', sort: 'point', owner: SHAPE },
} as const satisfies Record<string, Attribute>;

export function takeAttribute(cursor: Cursor): Attribute | undefined {
  return cursor.takeFrom<Attribute>(ATTRIBUTES);
}

/** The topic, if it is of a sort that has the attribute, or else an open figure. */
export function impliedOwner({ owner }: Attribute, topic: Phrase | undefined): Phrase {
  const fits = topic !== undefined && (topic.sort === 'circle') === (owner.sort === 'circle');
  return fits ? { ...topic, facts: [] } : owner;
}

/** The literals that say that the part is the owner's. */
export function roleFacts({ role }: Attribute, part: Phrase, owner: Phrase): string[] {
  if (!role) return [];
  const isOfSomeSide = role === 'IsMidpointOf' && isShape(owner);
  return [
    ...owner.facts,
    call(meantRole(role, part, owner), part, isOfSomeSide ? compose('SideOf', owner) : asCircle(owner)),
  ];
}

/** Translations confuse "median" and "midsegment". A median has a corner of its triangle, and a midsegment has none. */
function meantRole(role: PredicateName, part: Phrase, owner: Phrase): PredicateName {
  const isConfusable = role === 'IsMedianOf' || role === 'IsMidsegmentOf';
  if (!isConfusable || owner.points.length !== 3 || part.points.length !== 2) return role;
  return part.points.some((end) => owner.points.includes(end)) ? 'IsMedianOf' : 'IsMidsegmentOf';
}

export function isRound({ sort, text }: Phrase): boolean {
  return sort === 'circle' || text.startsWith('Semicircle');
}

/** Semicircle O has the diameter, chords and tangents of circle O. */
export function asCircle(shape: Phrase): Phrase {
  return isRound(shape) && shape.points.length < 2
    ? { ...shape, sort: 'circle', text: shape.text.replace('Semicircle', 'Circle') }
    : shape;
}

/** The language has a rectangle's width, its shorter side, but no word for its length. */
export function sizeOfOwner(size: PredicateName, owner: Phrase): Phrase {
  if (size === 'LengthOf' && owner.text.startsWith('Rectangle'))
    return compose('Div', compose('AreaOf', owner), compose('WidthOf', owner));
  return compose(size, size === 'RadiusOf' || size === 'DiameterOf' ? asCircle(owner) : owner);
}
