import { ATTRIBUTES, impliedOwner, isRound } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { figures, figuresOrLetter } from './figures.ts';
import { objects } from './lists.ts';
import { lyingOn, meeting } from './lying.ts';
import { figureOf, lineBetween, NOUNS } from './nouns.ts';
import { type Clause, call, factsOf, mentioned, type Phrase, paired } from './phrase.ts';
import type { Predication } from './relations.ts';

/** "The center of the circle". */
export const center: Predication = (cursor, [subject]) => {
  const circle =
    cursor.take('the center') && subject?.sort === 'point' ? figureOf(NOUNS.circle, subject.points) : undefined;
  const centre = cursor.takeFrom({
    'of the incircle of': 'IsIncenterOf',
    'of the circumcircle of': 'IsCircumcenterOf',
  } as const);
  const owner = centre || cursor.take('of') ? cursor.read(figures)?.[0] : circle;
  if (centre) return subject && owner && circle && { literals: [call(centre, subject, owner)] };
  return circle && owner && isRound(owner) ? { literals: [circle.text], topic: circle } : undefined;
};

export const oppositeRays: Predication = (cursor, subjects) => {
  const [[vertex, a] = [], [start, b] = []] = subjects.map(({ points }) => points);
  const isStraight = cursor.take('opposite line') && vertex && vertex === start && a && b;
  return isStraight ? { literals: [call('PointLiesOnLine', vertex, call('Line', a, b))] } : undefined;
};

export const between: Predication = (cursor, subjects) => {
  const ends = cursor.take('between') ? objects(cursor, figures, true) : undefined;
  const line = ends?.length === 2 ? lineBetween(ends) : undefined;
  return line && subjects[0]?.sort === 'point'
    ? { literals: subjects.flatMap((point) => lyingOn(point, line)) }
    : undefined;
};

/** "Intersect at E", "intersects AB and CD at E and F". */
export const intersection: Predication = (cursor, subjects) => {
  if (!cursor.take('intersect')) return undefined;
  cursor.skip('each other', 'with', 'respectively');
  // "Line c cuts a and b" names no point.
  const lettered = (): Clause | undefined =>
    objects(cursor, figuresOrLetter)?.every(({ points }) => points.length === 0) && !cursor.sees('at')
      ? { literals: [] }
      : undefined;
  return cursor.attempt(() => meetingAt(cursor, subjects)) ?? lettered();
};

/** What follows "intersects". A list of such may leave the verb out: "meets AB at E and CD at F". */
export const meetingAt: Predication = (cursor, subjects) => {
  const listed = cursor.attempt(() => {
    const all = objects(cursor, figuresOrLetter, true);
    return cursor.sees('at', 'respectively at') ? all : undefined;
  });
  const others = listed ?? objects(cursor, figuresOrLetter);
  const points = places(cursor, others?.length);
  const groups: Phrase[][] = others ? paired(subjects, others) : [subjects];
  if (!points || (groups[0]?.length ?? 0) < 2) return undefined;
  // Where several lines cut several others, points that do not match them one by one cannot be placed.
  if (groups.length > 2 && points.length > 1 && points.length !== groups.length) return undefined;
  return {
    literals: [...factsOf(others ?? []), ...paired(groups, points).flatMap(([group, point]) => meeting(group, point))],
  };
};

/** "Lies on AB", "two points on ⊙O", "the intersection of AC and BD". */
export const incidence: Predication = (cursor, subjects) => {
  cursor.skip(
    'lie',
    'any',
    'a',
    'the',
    'two',
    'three',
    'four',
    'five',
    'moving',
    'fixed',
    'arbitrary',
    'different',
    'respectively',
    'all',
  );
  if (cursor.peek(1)?.text === 'point') cursor.takeKind('number');
  cursor.skip('point', 'respectively');
  if (cursor.take('on the same line', 'on a line', 'in a line', 'on one line', 'collinear')) return inLine(subjects);
  if (cursor.take('on the same circle', 'concyclic'))
    return { literals: subjects.flatMap((point) => lyingOn(point, ATTRIBUTES.chord.owner)) };
  const around = cursor.take('inside', 'outside', 'within') && cursor.read(figures);
  if (around) return { literals: mentioned(around).literals, topic: cursor.topic };
  if (cursor.take('contact', 'of contact')) return contacts(cursor, subjects);
  const word = subjects[0]?.sort === 'point' ? cursor.take('on', 'intersection of', 'of intersection of') : undefined;
  const carriers = word ? objects(cursor, figuresOrLetter) : undefined;
  if (!carriers || carriers.some(({ sort }) => sort === 'point')) return undefined;
  const literals =
    word === 'on'
      ? paired(subjects, carriers).flatMap(([point, carrier]) => lyingOn(point, carrier))
      : subjects.flatMap((point) => meeting(carriers, point));
  return { literals: [...factsOf(carriers), ...literals] };
};

/** Only named points are put in a line. "The legs are on the same line" names none. */
function inLine(subjects: Phrase[]): Clause | undefined {
  if (subjects.some(({ sort, points }) => sort !== 'point' || points.length !== 1)) return undefined;
  const [first, ...between] = subjects.flatMap(({ points }) => points);
  const last = between.pop();
  return first && last && between.length > 0
    ? { literals: between.map((name) => call('PointLiesOnLine', name, call('Line', first, last))) }
    : undefined;
}

function contacts(cursor: Cursor, points: Phrase[]): Clause | undefined {
  const circle = impliedOwner(ATTRIBUTES.tangent, cursor.topic);
  return points.every(({ sort }) => sort === 'point')
    ? { literals: points.flatMap((point) => lyingOn(point, circle)), topic: cursor.topic }
    : undefined;
}

/** "Passes through the midpoint G of EF". */
export const passage: Predication = (cursor, subjects) => {
  const points = cursor.take('pass through', 'pass', 'passing through', 'intersect', 'goes through')
    ? objects(cursor, figures)
    : undefined;
  if (!points?.every(({ sort }) => sort === 'point')) return undefined;
  return {
    literals: [
      ...factsOf(points),
      ...subjects.flatMap((carrier) => points.flatMap((point) => lyingOn(point, carrier))),
    ],
  };
};

/** "Are cut by line c" names no point, and so says nothing that a literal could. */
export const transversal: Predication = (cursor) =>
  cursor.take('intercepted by', 'intersect by', 'intersected by') && cursor.read(figuresOrLetter)
    ? { literals: [] }
    : undefined;

/** "At points E and F". A list of as many as are `expected` needs no "and". */
export function places(cursor: Cursor, expected = 1): Phrase[] | undefined {
  return cursor.attempt(() => {
    cursor.take('respectively');
    if (!cursor.take('at')) return undefined;
    cursor.take('two');
    const points =
      cursor.attempt(() => {
        const listed = objects(cursor, figures, true);
        return listed?.length === expected ? listed : undefined;
      }) ?? objects(cursor, figures);
    cursor.take('two point', 'point');
    return points?.[0]?.sort === 'point' ? points : undefined;
  });
}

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
