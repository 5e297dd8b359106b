import type { Cursor } from './cursor.ts';
import { figures, figuresOrLetter } from './figures.ts';
import { objects } from './lists.ts';
import { figureOf, NOUNS } from './nouns.ts';
import { call, factsOf, isShape, type Phrase, paired } from './phrase.ts';
import type { Predication } from './relations.ts';

/** "The center of the circle". */
export const center: Predication = (cursor, [subject]) => {
  const circle =
    cursor.take('the center') && subject?.sort === 'point' ? figureOf(NOUNS.circle, subject.points) : undefined;
  const owner = cursor.take('of') ? cursor.read(figures)?.[0] : circle;
  return circle && owner?.sort === 'circle' ? { literals: [circle.text], topic: circle } : undefined;
};

export const oppositeRays: Predication = (cursor, subjects) => {
  const [[vertex, a] = [], [start, b] = []] = subjects.map(({ points }) => points);
  const isStraight = cursor.take('opposite line') && vertex && vertex === start && a && b;
  return isStraight ? { literals: [call('PointLiesOnLine', vertex, call('Line', a, b))] } : undefined;
};

export const between: Predication = (cursor, subjects) => {
  const ends = cursor.take('between') ? objects(cursor, figures, true) : undefined;
  const line =
    ends?.length === 2
      ? figureOf(
          NOUNS.line,
          ends.flatMap(({ points }) => points),
        )
      : undefined;
  return line && subjects[0]?.sort === 'point'
    ? { literals: subjects.flatMap((point) => lyingOn(point, line)) }
    : undefined;
};

/** "Intersect at E", "intersects AB and CD at E and F". */
export const intersection: Predication = (cursor, subjects) => {
  if (!cursor.take('intersect')) return undefined;
  cursor.take('each other', 'with');
  const others = objects(cursor, figuresOrLetter);
  const points = cursor.read(places);
  const groups: Phrase[][] = others ? paired(subjects, others) : [subjects];
  if (!points || (groups[0]?.length ?? 0) < 2) return undefined;
  return {
    literals: [...factsOf(others ?? []), ...paired(groups, points).flatMap(([group, point]) => meeting(group, point))],
  };
};

/** "Lies on AB", "two points on ⊙O", "the intersection of AC and BD". */
export const incidence: Predication = (cursor, subjects) => {
  cursor.skip('lie', 'any', 'a', 'the', 'two', 'three', 'four', 'point');
  const word = subjects[0]?.sort === 'point' ? cursor.take('on', 'intersection of', 'of intersection of') : undefined;
  const carriers = word ? objects(cursor, figuresOrLetter) : undefined;
  if (!carriers) return undefined;
  const literals =
    word === 'on'
      ? paired(subjects, carriers).flatMap(([point, carrier]) => lyingOn(point, carrier))
      : subjects.flatMap((point) => meeting(carriers, point));
  return { literals: [...factsOf(carriers), ...literals] };
};

function lyingOn(point: Phrase, carrier: Phrase): string[] {
  const [name = '$'] = point.points;
  if (carrier.sort === 'line')
    return carrier.points.includes(name) || carrier.text === 'Line($)' ? [] : [call('PointLiesOnLine', name, carrier)];
  return carrier.sort === 'polygon' ? [] : [call('PointLiesOnCircle', name, carrier)];
}

/** A line that is named by the point goes through it anyway. */
export function meeting(group: readonly Phrase[], point: Phrase): string[] {
  const others = group.filter((each) => isShape(each) || !each.points.includes(point.points[0] ?? ''));
  return others.length > 1 ? [call('IntersectAt', ...group, point)] : others.flatMap((each) => lyingOn(point, each));
}

/** "At points E and F". */
export function places(cursor: Cursor): Phrase[] | undefined {
  cursor.take('respectively');
  const points = cursor.take('at') ? objects(cursor, figures) : undefined;
  return points?.[0]?.sort === 'point' ? points : undefined;
}

/** ", and the foot of the perpendicular is F". */
export function foot(cursor: Cursor): Phrase[] | undefined {
  cursor.skip(',', 'and', 'with', 'the');
  if (!cursor.take('foot')) return undefined;
  cursor.skip('of', 'the', 'perpendicular', 'is', 'at');
  return cursor.read(figures);
}
