import type { Cursor } from './cursor.ts';
import { extended, figures, figuresOrLetter } from './figures.ts';
import { incidence } from './incidences.ts';
import { objects } from './lists.ts';
import { lyingOn } from './lying.ts';
import { figureOf, NOUNS } from './nouns.ts';
import { type Clause, call, canPair, factsOf, isShape, lengthOf, mentioned, type Phrase, paired } from './phrase.ts';
import { quantity } from './quantities.ts';
import { furtherStatements, statement } from './statements.ts';
import { pointAfter, pointPassed } from './unnamed-lines.ts';

// Reads a question's instructions for a construction: connect, extend, draw and take.

/** "Connect AC and BD", "extend AB to D", "connect AO and extend it to meet ⊙O at E". */
export function connectOrExtend(cursor: Cursor): Clause | undefined {
  const verb = cursor.take('connect', 'extend');
  const lines = verb && listed(cursor);
  if (!lines) return undefined;
  cursor.take('respectively');
  const isExtended =
    verb === 'extend' ||
    cursor.attempt(() => {
      cursor.skip(',', 'and');
      return cursor.take('extend it', 'extend');
    });
  const moved = verb === 'extend' ? lines : lines.slice(-1);
  const last = isExtended ? extended(cursor, moved) : moved;
  const ends = isExtended ? cursor.attempt(() => endsOf(cursor, last)) : undefined;
  const said = ends ? paired(ends, last).flatMap((pair) => lyingOn(...pair)) : furtherStatements(cursor, last);
  return { literals: [...factsOf(lines), ...lines.map(({ text }) => text), ...said] };
}

/** "To E", or "to E and F" after two lines. */
function endsOf(cursor: Cursor, lines: readonly Phrase[]): Phrase[] | undefined {
  if (!cursor.take('to')) return undefined;
  const ends = lines.length > 1 ? objects(cursor, figures) : cursor.read(figures);
  return ends?.every(({ sort, points }) => sort === 'point' && points.length === 1) && canPair(ends, lines)
    ? ends
    : undefined;
}

/** In "connect AC, BC, AB = 5" the last is the subject of a clause of its own. */
function listed(cursor: Cursor): Phrase[] | undefined {
  const one = (): Phrase[] | undefined => {
    const found = cursor.read(figures);
    return found?.every(({ sort, points }) => sort === 'line' && points.length === 2) ? found : undefined;
  };
  const first = cursor.attempt(one);
  const rest = cursor.repeat(() => {
    const found = cursor.take(', and', 'and', ',') ? one() : undefined;
    return cursor.sees('=', 'is', 'parallel', 'perpendicular', 'bisect', ':', '+', '-') ? undefined : found;
  });
  return first && [first, ...rest].flat();
}

/** "Through C draw the tangent to ⊙O, which meets AB at D", "draw DE ⊥ AB through D". */
export function drawing(cursor: Cursor): Clause | undefined {
  const before = pointPassed(cursor, figures);
  cursor.skip(',', 'to');
  if (!cursor.take('draw', 'make', ...(before ? ['as'] : []))) return undefined;
  const stated = cursor.read(statement);
  const drawn = stated ? [] : cursor.read(figuresOrLetter);
  const point = before ?? pointPassed(cursor, figures);
  if (point && cursor.take('outside')) cursor.read(figures);
  if (!drawn) return undefined;
  const said = stated?.literals ?? [
    ...factsOf(drawn),
    ...(point ? drawn.filter(({ sort }) => sort === 'line').flatMap((line) => lyingOn(point, line)) : []),
    ...mentioned(drawn).literals,
    ...furtherStatements(cursor, drawn),
  ];
  return { literals: [...(point?.facts ?? []), ...said], topic: stated?.topic ?? drawn.find(isShape) ?? cursor.topic };
}

/** "Find their midpoints M and N": of the lines that were just drawn. */
export function theirMidpoints(cursor: Cursor): Clause | undefined {
  if (
    !cursor.take(
      'find out their midpoint',
      'find their midpoint',
      'take their midpoint',
      'find the midpoint',
      'find out the midpoint',
    )
  )
    return undefined;
  const points = objects(cursor, figures, true) ?? [];
  const lines = [...cursor.said].filter((literal) => literal.startsWith('Line(')).slice(-points.length);
  const fits =
    points.length > 1 &&
    lines.length === points.length &&
    points.every(({ sort }) => sort === 'point') &&
    !cursor.sees('of');
  return fits
    ? { literals: paired(points, lines).map(([point, line]) => call('IsMidpointOf', point, line)) }
    : undefined;
}

/** "Take a point D on AB", "take the midpoint E of BC". */
export function taking(cursor: Cursor): Clause | undefined {
  const point = pointAfter(cursor, ['take', 'choose', 'pick', 'there is'], figures);
  if (!point) return undefined;
  const placed = cursor.attempt(() => incidence(cursor, [point]))?.literals ?? [];
  return { literals: [...point.facts, ...placed], topic: cursor.topic };
}

/** "With B as the center and BC as the radius, draw an arc that meets AC at D": BD = BC. */
export function compass(cursor: Cursor): Clause | undefined {
  const centre = pointAfter(cursor, ['with', 'take', 'taking', 'use', 'using'], figures);
  if (!centre || !cursor.take('as the center', 'as center')) return undefined;
  cursor.skip('of the circle', ',', 'and', 'with', 'take');
  const radius = cursor.read(quantity);
  if (!radius || !cursor.take('as the radius', 'as radius')) return undefined;
  cursor.skip(',', 'to', 'draw', 'make', 'a', 'arc', 'circle');
  const circle = figureOf(NOUNS.circle, centre.points) as Phrase;
  // Only a bit of the circle is drawn, so its points are given by their distance.
  const literals = furtherStatements(cursor, [circle]).flatMap((literal) => {
    const point = /^(?:PointLiesOnCircle\(([^,]+),|IntersectAt\(.*, Point\(([^()]+)\)\)$)/
      .exec(literal)
      ?.slice(1)
      .join('');
    return point ? call('Equals', lengthOf(...centre.points, point), radius) : [];
  });
  return { literals, topic: cursor.topic };
}
