import { plainArithmetic } from './arithmetic.ts';
import { ATTRIBUTES, impliedOwner } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { extended, figures, figuresOrLetter } from './figures.ts';
import { objects } from './lists.ts';
import { lineThrough, lyingOn, meeting, onLine } from './lying.ts';
import { lineBetween } from './nouns.ts';
import { type Clause, call, canPair, factsOf, lengthOf, mentioned, type Phrase, paired } from './phrase.ts';
import type { Predication } from './relations.ts';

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
  if (subjects.length === 2 && cursor.take('at right angle', 'at a right angle', 'perpendicularly')) {
    const [point] = places(cursor) ?? [];
    return { literals: [call('Perpendicular', ...subjects), ...(point ? meeting(subjects, point) : [])] };
  }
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
  if (groups.length > 1 && points.length > 1 && points.length !== groups.length) return undefined;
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
  if (cursor.take('on the same line', 'on a line', 'in a line', 'on one line', 'collinear'))
    return inLine(cursor, subjects);
  if (subjects.length > 3 && cursor.take('concyclic'))
    return { literals: [call('Concyclic', ...subjects.flatMap(({ points }) => points))] };
  if (cursor.take('on the same circle'))
    return { literals: subjects.flatMap((point) => lyingOn(point, ATTRIBUTES.chord.owner)) };
  const around =
    cursor.take('inside of', 'inside', 'outside of', 'outside', 'within', 'in the interior of') && cursor.read(figures);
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
  const ratio = word === 'divides' ? cursor.attempt(() => dividedInRatio(cursor, subjects, carriers)) : undefined;
  return { literals: [...factsOf(carriers), ...literals, ...(ratio ? [ratio] : [])] };
};

/** "D divides AB in the ratio 1 : 2" is about AD and DB. */
function dividedInRatio(cursor: Cursor, [point]: Phrase[], [line]: Phrase[]): string | undefined {
  const terms = cursor.take('in the ratio of', 'in the ratio', 'in a ratio of')
    ? cursor.separated(plainArithmetic, ':')
    : [];
  const parts = line?.points.map((end) => lengthOf(end, ...(point?.points ?? [])));
  return parts && terms.length === 2 ? call('Equals', call('RatioOf', ...parts), call('RatioOf', ...terms)) : undefined;
}

/** Only named points are put in a line. "The legs are on the same line" names none. */
function inLine(cursor: Cursor, subjects: Phrase[]): Clause | undefined {
  if (subjects.some(({ sort, points }) => sort !== 'point' || points.length !== 1)) return undefined;
  const names = subjects.flatMap(({ points }) => points);
  if (cursor.take(', in that order', 'in that order', 'in this order', 'in order'))
    return { literals: lineThrough(names).facts };
  return subjects.length > 2 ? { literals: [call('Collinear', ...names)] } : undefined;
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
