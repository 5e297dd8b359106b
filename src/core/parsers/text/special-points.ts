import { isRound } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { antecedent, figures } from './figures.ts';
import { objects } from './lists.ts';
import { lyingOn, meeting, onLine, sideOpposite } from './lying.ts';
import { figureOf, NOUNS } from './nouns.ts';
import {
  all,
  type Clause,
  call,
  canPair,
  compose,
  equalLengths,
  factsOf,
  lengthOf,
  mentioned,
  type Phrase,
  paired,
} from './phrase.ts';
import type { Predication } from './relations.ts';

// Points that a statement defines: centres, feet of perpendiculars and points of trisection.

const CENTRES_OF_CIRCLES = {
  'of the incircle of': 'IsIncenterOf',
  'of the circle inscribed in': 'IsIncenterOf',
  'of the circumcircle of': 'IsCircumcenterOf',
  'of the circle circumscribed about': 'IsCircumcenterOf',
} as const;

/** "The center of the circle". */
export const center: Predication = (cursor, subjects) => {
  cursor.take('the');
  if (!cursor.take('center') || subjects.some(({ sort }) => sort !== 'point')) return undefined;
  const circles = subjects.flatMap(({ points }) => figureOf(NOUNS.circle, points) ?? []);
  const centre = cursor.takeFrom(CENTRES_OF_CIRCLES);
  const owner = centre || cursor.take('of') ? antecedent(cursor, cursor.read(figures)?.[0]) : circles[0];
  const [subject] = subjects;
  if (!subject || !owner) return undefined;
  if (centre) return { literals: [call(centre, subject, owner)] };
  if (isRound(owner)) return { literals: circles.map(({ text }) => text), topic: circles[0] };
  // The centre of a regular polygon or a rectangle is as far from every corner.
  const isCyclic = /Regular|Equilateral\(Triangle|Square|Rectangle/.test(owner.text) && subjects.length === 1;
  const radii = owner.points.map((corner) => [...subject.points, corner]);
  return isCyclic && radii.length > 2
    ? {
        literals: [
          ...mentioned([owner]).literals,
          ...radii.slice(1).map((radius) => equalLengths(radii[0] ?? [], radius)),
        ],
        topic: owner,
      }
    : undefined;
};

/** "The feet of the perpendiculars from N to AC and BD". */
export const footOfPerpendicular: Predication = (cursor, feet) => {
  cursor.take('the');
  if (!cursor.take('foot of')) return undefined;
  cursor.take('the');
  const tops =
    cursor.take('perpendicular', 'perpendiculars', 'altitude') && cursor.take('from') && objects(cursor, figures);
  const lines =
    tops && cursor.take('to', 'onto', 'on')
      ? objects(cursor, figures)
      : tops
        ? all(tops.map((top) => sideOpposite(cursor.topic, top)))
        : undefined;
  if (!tops || !lines || !canPair(feet, tops) || !canPair(feet, lines) || lines.some(({ sort }) => sort !== 'line'))
    return undefined;
  const literals = feet.flatMap((foot, at) => {
    const [top, line] = [tops[at] ?? tops[0], lines[at] ?? lines[0]] as [Phrase, Phrase];
    return [call('Perpendicular', call('Line', ...top.points, ...foot.points), line), ...onLine(foot, line, true)];
  });
  return { literals: [...factsOf(lines), ...literals], topic: cursor.topic };
};

/** "B and C trisect AD", in either order. */
export const trisection: Predication = (cursor, subjects) => {
  const [whole] = cursor.readAfter(['trisect'], figures) ?? [];
  const [[one, other, more], [from, to]] = [subjects.flatMap(({ points }) => points), whole?.points ?? []];
  if (whole?.sort !== 'line' || subjects.length !== 2 || !one || !other || more || !from || !to) return undefined;
  const third = call('Equals', compose('LengthOf', whole), call('Mul', '3', lengthOf(one, other)));
  return {
    literals: [...subjects.flatMap((point) => lyingOn(point, whole)), third, equalLengths([from, one], [other, to])],
  };
};

/** "The feet of the perpendiculars are E and F": of as many as were last spoken of. */
export function feet(cursor: Cursor): Clause | undefined {
  cursor.skip('with', 'the', 'vertical', 'perpendicular');
  const isFirst = cursor.take('foot');
  if (isFirst) cursor.skip('of', 'the', 'perpendicular', 'is', 'at', 'respectively');
  const points = objects(cursor, figures, !isFirst);
  if (!isFirst && !cursor.take('is the foot', 'as the foot')) return undefined;
  cursor.take('of the perpendicular', 'of perpendicular');
  const perpendiculars = [...cursor.said]
    .map((literal) => /^Perpendicular\((Line\([^()]*\)), (Line\([^()]*\))\)$/.exec(literal)?.slice(1))
    .filter((lines) => lines !== undefined)
    .slice(-(points?.length ?? 0));
  if (points?.[0]?.sort !== 'point' || perpendiculars.length !== points.length) return undefined;
  const asPhrase = (text: string): Phrase => ({ sort: 'line', text, points: text.slice(5, -1).split(', '), facts: [] });
  return {
    literals: paired(perpendiculars, points).flatMap(([lines, point]) => meeting(lines.map(asPhrase), point)),
    topic: cursor.topic,
  };
}
