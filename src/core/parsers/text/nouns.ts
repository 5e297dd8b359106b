import { type PredicateName, polygonWith } from '../../language/predicates.ts';
import { isArticle } from './arithmetic.ts';
import type { Cursor } from './cursor.ts';
import { objects } from './lists.ts';
import { named, type Phrase, unnamed } from './phrase.ts';
import { pointsOf, type TextToken } from './tokens.ts';

/** A kind of figure. */
export interface Noun {
  sort: Phrase['sort'];
  name: PredicateName;
  /** How many points may name one; any number from three if absent. */
  counts?: readonly number[];
}

const polygon = (name: PredicateName, corners: number): Noun => ({ sort: 'polygon', name, counts: [corners] });
const LINE: Noun = { sort: 'line', name: 'Line', counts: [2] };
const POINT: Noun = { sort: 'point', name: 'Point', counts: [1] };

export const NOUNS = {
  point: POINT,
  vertex: POINT,
  line: LINE,
  segment: LINE,
  angle: { sort: 'angle', name: 'Angle', counts: [1, 3] },
  arc: { sort: 'arc', name: 'Arc', counts: [2, 3] },
  circle: { sort: 'circle', name: 'Circle', counts: [1] },
  semicircle: { sort: 'region', name: 'Semicircle', counts: [1, 2, 3] },
  sector: { sort: 'region', name: 'Sector', counts: [3] },
  region: { sort: 'region', name: 'Shape' },
  section: { sort: 'region', name: 'Shape' },
  portion: { sort: 'region', name: 'Shape' },
  part: { sort: 'region', name: 'Shape' },
  figure: { sort: 'polygon', name: 'Shape' },
  polygon: { sort: 'polygon', name: 'Polygon' },
  triangle: polygon('Triangle', 3),
  quadrilateral: polygon('Quadrilateral', 4),
  parallelogram: polygon('Parallelogram', 4),
  rectangle: polygon('Rectangle', 4),
  rhombus: polygon('Rhombus', 4),
  square: polygon('Square', 4),
  trapezoid: polygon('Trapezoid', 4),
  kite: polygon('Kite', 4),
  pentagon: polygon('Pentagon', 5),
  hexagon: polygon('Hexagon', 6),
  heptagon: polygon('Heptagon', 7),
  octagon: polygon('Octagon', 8),
  nonagon: polygon('Polygon', 9),
  decagon: polygon('Polygon', 10),
  dodecagon: polygon('Polygon', 12),
} as const satisfies Record<string, Noun>;

export const DETERMINERS = 'the a its this these each any all both one'.split(' ');

export function takeNoun(cursor: Cursor): Noun | undefined {
  const noun = cursor.takeFrom<Noun>(NOUNS);
  // "Minor arc ⌒AC" and "triangle △ABC" say it twice.
  if (noun && cursor.attempt(() => (cursor.takeFrom<Noun>(NOUNS) === noun ? noun : undefined))) return noun;
  if (noun?.sort === 'polygon') cursor.take('figure', 'region');
  return noun;
}

/** The figure of this kind with these points. "Polygon ABCD" is a quadrilateral. */
export function figureOf({ sort, name, counts }: Noun, points: readonly string[]): Phrase | undefined {
  const isTagged = sort === 'polygon' && points.length === 1;
  if (!isTagged && !(counts?.includes(points.length) ?? points.length > 2)) return undefined;
  return named(sort, counts || isTagged ? name : polygonWith(points.length), points);
}

/** The segment between two phrases that each name a point. */
export function lineBetween(ends: readonly Phrase[]): Phrase | undefined {
  const points = ends.flatMap((end) => end.points);
  return figureOf(LINE, points);
}

/** The name after a noun: points, an angle's number or a line's letter. */
export function takeName(cursor: Cursor, noun: Noun): Phrase | undefined {
  const name = cursor.takeKind('name') ?? cursor.attempt(bracketedName);
  if (name) return figureOf(noun, pointsOf(name));
  const number = noun.sort === 'angle' ? cursor.takeKind('number') : undefined;
  const label =
    number ??
    ((noun.sort === 'line' || noun.sort === 'angle') && !isArticle(cursor) ? cursor.takeKind('letter') : undefined);
  const index =
    label?.text === 'l' && cursor.peek()?.span.from === label.span.to ? cursor.takeKind('number') : undefined;
  return label && unnamed(noun.sort, noun.name, label.text + (index?.text ?? ''));
}

/** The names after a noun. A plural announces a list. */
export function takeNames(cursor: Cursor, noun: Noun, isPlural: boolean): Phrase[] | undefined {
  const one = (): Phrase[] | undefined => {
    if (noun.sort === 'line') cursor.take('line', 'segment');
    else if (cursor.peek(1)?.kind === 'name') cursor.attempt(() => (takeNoun(cursor) === noun ? noun : undefined));
    const figure = takeName(cursor, noun);
    return figure && [figure];
  };
  // Translations drop the plural, as in "the bisector BD and CD of △ABC".
  const isList =
    isPlural || (cursor.peek(1)?.text === 'and' && cursor.peek(2)?.kind === 'name' && cursor.peek(3)?.text === 'of');
  return cursor.attempt(() => (isList ? objects(cursor, one, true) : one()));
}

function bracketedName(cursor: Cursor): TextToken | undefined {
  const name = cursor.take('(') ? cursor.takeKind('name') : undefined;
  return cursor.take(')') ? name : undefined;
}

/** Without a noun, the number of points tells the kind. */
export function bareName(cursor: Cursor): Phrase | undefined {
  const name = cursor.takeKind('name');
  const points = name ? pointsOf(name) : [];
  return figureOf([POINT, LINE][points.length - 1] ?? NOUNS.polygon, points);
}
