import type { PredicateName } from '../../language/predicates.ts';
import { ATTRIBUTES, impliedOwner } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { figures, figuresOrLetter } from './figures.ts';
import { foot, meeting, places } from './incidences.ts';
import { objects } from './lists.ts';
import {
  all,
  type Clause,
  call,
  compose,
  factsOf,
  neighbours,
  type Phrase,
  paired,
  plainNumber,
  sizeOf,
  unnamed,
} from './phrase.ts';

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

/** "∥ CD ∥ EF", "perpendicular to CD at E", or just "similar" after a plural. */
export const symmetricRelation: Predication = (cursor, subjects) => {
  const word = cursor.take(...Object.keys(SYMMETRIC));
  const name = word && SYMMETRIC[word];
  if (!name) return undefined;
  if (cursor.take('to each other', 'to one another')) return related(name, neighbours(subjects));
  const isInWords = cursor.take('to', 'with');
  const others = isInWords ? objects(cursor, figuresOrLetter) : cursor.read(figuresOrLetter);
  if (!others) return related(name, neighbours(subjects));
  const chain = [others, ...cursor.repeat(() => (cursor.take(word) ? cursor.read(figuresOrLetter) : undefined))];
  const pairs = neighbours([subjects, ...chain]).flatMap(([left, right]) => paired(left, right));
  const feet = name === 'Perpendicular' ? paired(pairs, cursor.read(places, foot) ?? []) : [];
  const clause = related(name, pairs);
  return clause && { literals: [...clause.literals, ...feet.flatMap(([pair, point]) => meeting(pair, point))] };
};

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
  cursor.take('triangle', 'quadrilateral');
  cursor.take('in', 'into', 'inside', 'within', 'about', 'around', 'to', 'of');
  const others = name && cursor.read(figures);
  const clause = others && related(name, paired(subjects, others));
  return clause && { ...clause, topic: subjects[0] };
};

/** "Tangent to ⊙O at B". */
export const tangency: Predication = (cursor, subjects) => {
  if (!cursor.take('tangent', 'a tangent', 'the tangent', 'touch')) return undefined;
  cursor.take('line', 'segment');
  cursor.take('to', 'of');
  const said = objects(cursor, figures);
  const pairs = paired(subjects, said ?? [impliedOwner(ATTRIBUTES.tangent, cursor.topic)]).map((pair) =>
    pair[1].sort === 'line' ? (pair.toReversed() as typeof pair) : pair,
  );
  const contacts = paired(pairs, cursor.read(places) ?? []).flatMap(([pair, point]) => meeting(pair, point));
  // "The segment is tangent to the circle" is all that says there is a circle.
  const circles =
    [...subjects, ...(said ?? [])].every(({ points }) => points.length === 0) && cursor.peek(-1)?.text === 'circle'
      ? (said ?? [])
      : [];
  const clause = related('Tangent', pairs);
  return clause && { literals: [...clause.literals, ...contacts, ...circles.map(({ text }) => text)] };
};

/** "Bisects ∠ABC". Where a line bisects a segment, the text seldom names the point. */
export const bisection: Predication = (cursor, subjects) => {
  const halved = cursor.take('bisect') ? objects(cursor, figures) : undefined;
  if (!halved) return undefined;
  const [middle = unnamed('point', 'Point', '$4')] = cursor.read(places) ?? [];
  const literals = paired(subjects, halved).flatMap(([subject, whole]) => {
    if (whole.sort === 'angle') return [call('BisectsAngle', subject, whole)];
    if (subject.sort === 'point') return [call('IsMidpointOf', subject, whole)];
    return [call('IntersectAt', subject, whole, middle), call('IsMidpointOf', middle, whole)];
  });
  return { literals: [...factsOf(halved), ...literals] };
};
