import type { Cursor } from './cursor.ts';
import { figures } from './figures.ts';
import { objects } from './lists.ts';
import { figureOf, lineBetween, NOUNS } from './nouns.ts';
import { all, compose, type Phrase, plainNumber } from './phrase.ts';

/** "The distance from A to B". */
export function separation(cursor: Cursor): Phrase[] | undefined {
  const isPlural = cursor.peek()?.isPlural;
  const opening = cursor.take('length between', 'length from', 'length of');
  const from = opening ? cursor.read(figures) : undefined;
  const isJoined = from && (opening === 'length of' ? cursor.take('to', 'from') : cursor.take('and', 'to'));
  const to = isJoined ? (isPlural ? objects(cursor, figures, true) : cursor.read(figures)) : [];
  const groups =
    isPlural && from?.length === 1 ? (to ?? []).map((each) => [...from, each]) : [[...(from ?? []), ...(to ?? [])]];
  return groups.length > 0 ? all(groups.map(distanceOf)) : undefined;
}

export function distanceOf(ends: Phrase[]): Phrase | undefined {
  const [point, side] = ends.toSorted((a, b) => a.points.length - b.points.length);
  if (ends.length === 2 && point?.points.length === 1 && side?.sort === 'line' && side.points.length === 2) {
    // The language has no word for it, but it is the height of the triangle that they span.
    const triangle = figureOf(NOUNS.triangle, [...point.points, ...side.points]) as Phrase;
    return compose('Div', compose('Mul', plainNumber('2'), compose('AreaOf', triangle)), compose('LengthOf', side));
  }
  const arePoints = ends.length === 2 && ends.every(({ sort }) => sort === 'point');
  const line = arePoints ? lineBetween(ends) : undefined;
  return line && compose('LengthOf', line);
}
