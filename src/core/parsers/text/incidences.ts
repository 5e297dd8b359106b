import { ATTRIBUTES, impliedOwner, isRound } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { extended, figures, figuresOrLetter } from './figures.ts';
import { objects } from './lists.ts';
import { lineThrough, lyingOn, meeting } from './lying.ts';
import { figureOf, lineBetween, NOUNS } from './nouns.ts';
import {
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
  const [owner] = (centre || cursor.take('of') ? cursor.read(figures) : circles) ?? [];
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

/** "ADOE is a straight line", "ABC is a chord". */
export const straightLine: Predication = (cursor, subjects) => {
  cursor.take('a');
  const noun =
    subjects.every(({ sort, points }) => sort === 'polygon' && points.length > 2) &&
    cursor.take('line', 'segment', 'chord');
  if (!noun) return undefined;
  const lines = subjects.map(({ points }) => lineThrough(points));
  const circle = impliedOwner(ATTRIBUTES.chord, cursor.topic);
  const chords = noun === 'chord' ? lines.map((line) => call('IsChordOf', line, circle)) : [];
  return { literals: [...factsOf(lines), ...chords], topic: cursor.topic };
};

/** "The feet of the perpendiculars from N to AC and BD". */
export const footOfPerpendicular: Predication = (cursor, feet) => {
  cursor.take('the');
  if (!cursor.take('foot of')) return undefined;
  cursor.take('the');
  const tops =
    cursor.take('perpendicular', 'perpendiculars', 'altitude') && cursor.take('from') && objects(cursor, figures);
  const lines = tops && cursor.take('to', 'onto', 'on') ? objects(cursor, figures) : undefined;
  if (!tops || !lines || !canPair(feet, tops) || !canPair(feet, lines) || lines.some(({ sort }) => sort !== 'line'))
    return undefined;
  const literals = feet.flatMap((foot, at) => {
    const [top, line] = [tops[at] ?? tops[0], lines[at] ?? lines[0]] as [Phrase, Phrase];
    return [call('Perpendicular', call('Line', ...top.points, ...foot.points), line), ...onLine(foot, line, true)];
  });
  return { literals: [...factsOf(lines), ...literals], topic: cursor.topic };
};

/** "Side CB is extended to D". */
export const extension: Predication = (cursor, subjects) => {
  if (!cursor.take('extend') || subjects.some(({ sort }) => sort !== 'line')) return undefined;
  const lines = extended(cursor, subjects);
  if (cursor.take('to intersect')) return meetingAt(cursor, lines);
  const ends = cursor.take('to') ? objects(cursor, figures) : undefined;
  return ends?.length === lines.length && ends.every(({ sort }) => sort === 'point')
    ? { literals: [...factsOf(ends), ...paired(ends, lines).flatMap((pair) => lyingOn(...pair))], topic: cursor.topic }
    : undefined;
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

/** A point on "line AB" need not be between A and B. */
function onLine(point: Phrase, carrier: Phrase, isUnbounded = carrier.isUnbounded === true): string[] {
  const isAnywhere = isUnbounded && !carrier.isExtension && carrier.points.length === 2;
  return isAnywhere && !carrier.points.includes(point.points[0] ?? '')
    ? [call('Collinear', ...carrier.points, point.points[0] ?? '$')]
    : lyingOn(point, carrier);
}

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
    'distinct',
    'taken',
    'chosen',
    'given',
    'marked',
    'respectively',
    'all',
  );
  if (cursor.peek(1)?.text === 'point') cursor.takeKind('number');
  cursor.skip('point', 'respectively');
  if (cursor.take('on the same line', 'on a line', 'in a line', 'on one line', 'collinear')) return inLine(subjects);
  if (subjects.length > 3 && cursor.take('concyclic'))
    return { literals: [call('Concyclic', ...subjects.flatMap(({ points }) => points))] };
  if (cursor.take('on the same circle'))
    return { literals: subjects.flatMap((point) => lyingOn(point, ATTRIBUTES.chord.owner)) };
  const around = cursor.take('inside', 'outside', 'within') && cursor.read(figures);
  if (around) return { literals: mentioned(around).literals, topic: cursor.topic };
  // The diagram shows on which side each point is.
  const bounded = cursor.attempt(() => {
    const found = cursor.readAfter(['on the side of', 'on the boundary of'], figures);
    return found?.[0]?.sort === 'polygon' ? found : undefined;
  });
  if (bounded) return mentioned(bounded);
  if (cursor.take('contact', 'of contact')) return contacts(cursor, subjects);
  const word =
    subjects[0]?.sort === 'point'
      ? cursor.take('on', 'in', 'divides', 'intersection of', 'of intersection of')
      : undefined;
  const listed = word ? objects(cursor, figuresOrLetter) : undefined;
  if (!word || !listed || listed.some(({ sort }) => sort === 'point')) return undefined;
  const isMeeting = word.includes('intersection');
  if (!isMeeting && (!canPair(subjects, listed) || (word !== 'on' && listed[0]?.sort !== 'line'))) return undefined;
  const carriers = cursor.sees('beyond', 'past') ? extended(cursor, listed) : listed;
  const literals = isMeeting
    ? subjects.flatMap((point) => meeting(carriers, point))
    : paired(subjects, carriers).flatMap(([point, carrier]) => onLine(point, carrier));
  return { literals: [...factsOf(carriers), ...literals] };
};

/** Only named points are put in a line. "The legs are on the same line" names none. */
function inLine(subjects: Phrase[]): Clause | undefined {
  if (subjects.some(({ sort, points }) => sort !== 'point' || points.length !== 1)) return undefined;
  return subjects.length > 2
    ? { literals: [call('Collinear', ...subjects.flatMap(({ points }) => points))] }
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
