import { pairsOf } from '../../common/lists.ts';
import type { PredicateName } from '../../language/predicates.ts';
import { qualified } from './adjectives.ts';
import { ATTRIBUTES, asCircle, impliedOwner, isRound } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { figures, figuresOrLetter } from './figures.ts';
import { places } from './incidences.ts';
import { objects } from './lists.ts';
import { meeting } from './lying.ts';
import { figureOf, NOUNS, takeNoun } from './nouns.ts';
import {
  all,
  type Clause,
  call,
  compose,
  factsOf,
  mentioned,
  neighbours,
  type Phrase,
  paired,
  plainNumber,
  sizeOf,
  unnamed,
} from './phrase.ts';
import { rightAngleAt } from './possessions.ts';

/** Reads what a clause says about its subjects. */
export type Predication = (cursor: Cursor, subjects: Phrase[]) => Clause | undefined;

const SYMMETRIC: Record<string, PredicateName> = {
  parallel: 'Parallel',
  perpendicular: 'Perpendicular',
  congruent: 'Congruent',
  similar: 'Similar',
};
const ANGLE_SUMS: Record<string, string> = {
  complementary: '90',
  supplementary: '180',
  'form a linear pair': '180',
  'a linear pair': '180',
};
const ENCLOSURES: Record<string, PredicateName> = {
  inscribed: 'InscribedIn',
  circumscribed: 'CircumscribedTo',
  circumscribes: 'CircumscribedTo',
  incircle: 'InscribedIn',
  circumcircle: 'CircumscribedTo',
};

const SIDES = ['externally', 'internally', 'exterior', 'internal'];

/** "∥ CD ∥ EF", "perpendicular to CD at E", or just "similar" after a plural. */
export const symmetricRelation: Predication = (cursor, subjects) => {
  const isMirrored = cursor.take('mirror');
  const word = cursor.take(...Object.keys(SYMMETRIC));
  const name = word && SYMMETRIC[word];
  if (!name) return undefined;
  if (cursor.take('to each other', 'to one another')) return related(name, neighbours(subjects));
  const isInWords = cursor.take('to', 'with');
  const others = isInWords ? objects(cursor, figuresOrLetter) : cursor.read(figuresOrLetter);
  if (!others) return related(name, neighbours(subjects));
  const chain = [others, ...cursor.repeat(() => cursor.readAfter([word], figuresOrLetter))];
  const pairs = neighbours([subjects, ...chain]).flatMap(([left, right]) =>
    paired(left, isMirrored ? right.map(mirrored) : right),
  );
  const feet = name === 'Perpendicular' ? paired(pairs, places(cursor, pairs.length) ?? []) : [];
  const clause = related(name, pairs);
  return clause && { literals: [...clause.literals, ...feet.flatMap(([pair, point]) => meeting(pair, point))] };
};

/** FormalGeo7K writes both polygons counterclockwise, so a mirror image corresponds to the first one in reverse. */
export function mirrored(polygon: Phrase): Phrase {
  const [first = '', ...rest] = polygon.points;
  return figureOf(NOUNS.polygon, [first, ...rest.reverse()]) ?? polygon;
}

function related(name: PredicateName, pairs: [Phrase, Phrase][]): Clause | undefined {
  const literals = pairs.map(([left, right]) => {
    const sizes =
      name === 'Congruent' && left.sort === right.sort && left.sort !== 'arc'
        ? all([left, right].map(sizeOf))
        : undefined;
    return sizes ? call('Equals', ...sizes) : call(name, left, right);
  });
  return pairs.length > 0 ? { literals: [...factsOf(pairs.flat()), ...literals] } : undefined;
}

export const angleSum: Predication = (cursor, subjects) => {
  const total = cursor.takeFrom(ANGLE_SUMS);
  cursor.take('angle');
  const others = cursor.take('to') ? cursor.read(figures) : [];
  const sizes = all([...subjects, ...(others ?? [])].map(sizeOf));
  return total && sizes?.length === 2
    ? { literals: [call('Equals', compose('Add', ...sizes), plainNumber(total))] }
    : undefined;
};

export const verticalAngles: Predication = (cursor, subjects) =>
  cursor.take('vertical angle') ? related('Congruent', neighbours(subjects)) : undefined;

/** "Inscribed in ⊙O", "the circumcircle of △ABC". */
export const enclosure: Predication = (cursor, subjects) => {
  cursor.take('the', 'a');
  const name = cursor.takeFrom(ENCLOSURES);
  const noun =
    name &&
    cursor.attempt(() => {
      cursor.take('regular', 'equilateral', 'isosceles', 'right');
      return takeNoun(cursor);
    });
  const kind = noun ? cursor.peek(-2)?.text : undefined;
  cursor.take('in', 'into', 'inside', 'within', 'about', 'around', 'to', 'of');
  const others = name && cursor.read(figures);
  const inner = subjects.map((each) => {
    if (kind === 'regular' || kind === 'equilateral') return qualified(each, ['Regular']);
    return (noun?.sort === 'polygon' && figureOf(noun, each.points)) || each;
  });
  const clause = others && related(name, paired(inner, others.map(asCircle)));
  if (!clause) return undefined;
  // The solver has no use for one polygon inscribed in another, but it has for their kinds.
  const shapes = [...inner, ...others];
  const kinds = shapes.some(isRound) ? [] : mentioned(shapes).literals;
  return { literals: [...kinds, ...clause.literals], topic: subjects[0] };
};

/** "Tangent to ⊙O at B". */
export const tangency: Predication = (cursor, subjects) => {
  // The diagram shows on which side circles touch.
  cursor.skip('a', 'the', 'two', 'common', 'mutually', ...SIDES);
  if (!cursor.take('tangent', 'touch')) return undefined;
  cursor.skip('line', 'segment', ...SIDES);
  if (
    subjects.length > 1 &&
    subjects.every(isRound) &&
    (cursor.take('to each other', 'each other') || !cursor.sees('to', 'of', 'with', 'the'))
  ) {
    const pairs = pairsOf(subjects.map(asCircle));
    const [contact] = (pairs.length === 1 && places(cursor)) || [];
    const clause = related('Tangent', pairs);
    return clause && { literals: [...clause.literals, ...(contact ? meeting(subjects, contact) : [])] };
  }
  cursor.take('to', 'of', 'with');
  // Translations write "AB and ⊙O are tangent to point A" for "at A".
  const isOfPair =
    subjects.length === 2 && subjects.some(isRound) && (cursor.sees('at', 'point') || cursor.peek()?.kind === 'name');
  if (isOfPair) {
    const pair = subjects.toSorted((a, b) => Number(isRound(a)) - Number(isRound(b))).map(asCircle) as [Phrase, Phrase];
    const [point] = places(cursor) ?? cursor.read(figures) ?? [];
    return { literals: [call('Tangent', ...pair), ...(point ? meeting(pair, point) : [])], topic: pair[1] };
  }
  return touched(cursor, subjects);
};

/** What follows "tangent to": "AB at P and to AC at Q". */
const touched: Predication = (cursor, subjects) => {
  const said = objects(cursor, figuresOrLetter)?.map(asCircle);
  // "The circles touch" does not say which touches which, nor "the squares touch" how.
  if (subjects.some(({ sort, points }) => sort === 'polygon' || (!said && sort !== 'line' && points.length === 0)))
    return undefined;
  const pairs = paired(subjects, said ?? [impliedOwner(ATTRIBUTES.tangent, cursor.topic)]).map((pair) =>
    pair[1].sort === 'line' ? ([pair[1], asCircle(pair[0])] as typeof pair) : pair,
  );
  const contacts = paired(pairs, places(cursor, pairs.length) ?? []).flatMap(([pair, point]) => meeting(pair, point));
  // "The segment is tangent to the circle" is all that says there is a circle.
  const circles =
    [...subjects, ...(said ?? [])].every(({ points }) => points.length === 0) && cursor.peek(-1)?.text === 'circle'
      ? (said ?? [])
      : [];
  const clause = related('Tangent', pairs);
  const more = cursor.attempt(() =>
    cursor.take(', and to', 'and to', ', to') ? touched(cursor, subjects) : undefined,
  );
  return (
    clause && {
      literals: [...clause.literals, ...contacts, ...(more?.literals ?? []), ...circles.map(({ text }) => text)],
      topic: pairs[0]?.[1],
    }
  );
};

/** "Bisects ∠ABC". Where a line bisects a segment, the text seldom names the point. */
export const bisection: Predication = (cursor, subjects) => {
  const isPerpendicular = cursor.take(
    'perpendicular_bisector',
    'perpendicular bisect',
    'perpendicularly bisect',
    'vertically bisect',
  );
  const halved = isPerpendicular || cursor.take('bisect') ? objects(cursor, figures) : undefined;
  if (!halved) return undefined;
  cursor.take('respectively');
  if (isPerpendicular || cursor.take('perpendicularly', 'vertically'))
    return related('IsPerpendicularBisectorOf', paired(subjects, halved));
  const [middle = unnamed('point', 'Point', '$4')] = places(cursor) ?? [];
  const literals = paired(subjects, halved).flatMap(([subject, whole]) => {
    if (whole.sort === 'angle') return [call('BisectsAngle', subject, whole)];
    if (subject.sort === 'point') return [call('IsMidpointOf', subject, whole)];
    if (whole.sort === 'arc') return subject.points.slice(1).map((end) => call('IsMidpointOf', end, whole));
    return [call('IntersectAt', subject, whole, middle), call('IsMidpointOf', middle, whole)];
  });
  return { literals: [...factsOf(halved), ...literals] };
};

/** "The reflection of Q in AB", "symmetric about AB". A polygon's image is given corner by corner. */
export const reflection: Predication = (cursor, subjects) => {
  cursor.skip('the', 'a');
  const isOfOther = cursor.take(
    'reflection of',
    'mirror image of',
    'symmetric point of',
    'symmetric to',
    'symmetrical to',
  );
  const others = isOfOther ? cursor.read(figures) : cursor.take('symmetric', 'symmetrical') && [];
  const [mirror] = cursor.readAfter(['in', 'over', 'across', 'about', 'with respect to'], figures) ?? [];
  const [one, other, more] = [...subjects, ...(others || [])];
  if (!others || !one || !other || more || mirror?.sort !== 'line' || mirror.points.length !== 2) return undefined;
  const [from, to] = [one, other].map(({ points }) => points.filter((point) => !mirror.points.includes(point))) as [
    string[],
    string[],
  ];
  if (from.length === 0 || from.length !== to.length || from.some((point) => to.includes(point))) return undefined;
  const images = paired(from, to).map((pair) => call('IsReflectionOf', ...pair, mirror));
  return { literals: [...mentioned([one, other, mirror]).literals, ...images] };
};

/** "Right-angled at C". */
export const rightAngled: Predication = (cursor, [shape]) => {
  const [vertex] = (cursor.take('right') && places(cursor)) || [];
  const literal = shape && vertex && rightAngleAt(shape, vertex);
  return shape && literal ? { literals: [shape.text, literal], topic: shape } : undefined;
};

/** "Of equal length", "equal in area to △DEF". */
export const equalInSize: Predication = (cursor, subjects) => {
  if (!cursor.take('of equal', 'of the same', 'equal in')) return undefined;
  const size = cursor.takeFrom({ length: 'LengthOf', area: 'AreaOf', measure: 'MeasureOf' } as const);
  const sizes =
    size && [...subjects, ...(cursor.readAfter(['to', 'as'], figures) ?? [])].map((each) => compose(size, each));
  return sizes && sizes.length > 1 ? { literals: neighbours(sizes).map((pair) => call('Equals', ...pair)) } : undefined;
};
