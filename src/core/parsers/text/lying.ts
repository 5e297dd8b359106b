import { asCircle, isRound } from './attributes.ts';
import { call, isShape, named, OPEN, type Phrase, withFacts } from './phrase.ts';

/** The literals that put the point on a line, a circle or an arc. Nothing can be said of a polygon's boundary. */
export function lyingOn(point: Phrase, carrier: Phrase): string[] {
  const [name = '$'] = point.points;
  if (carrier.sort === 'arc') return [call('PointLiesOnCircle', name, call('Circle', OPEN))];
  if (carrier.sort !== 'line') return isRound(carrier) ? [call('PointLiesOnCircle', name, asCircle(carrier))] : [];
  if (carrier.points.includes(name) || carrier.text === 'Line($)') return [];
  const [start, end] = carrier.points;
  return [
    carrier.isExtension && start && end
      ? call('PointLiesOnLine', end, call('Line', start, name))
      : call('PointLiesOnLine', name, carrier),
  ];
}

/** The literals that say that the figures meet at the point. A line that is named by the point needs none. */
export function meeting(group: readonly Phrase[], point: Phrase): string[] {
  const others = group.filter((each) => isShape(each) || !each.points.includes(point.points[0] ?? ''));
  const isPlain =
    others.length > 1 && others.every((each) => !each.isExtension && (each.sort === 'line' || isRound(each)));
  return isPlain
    ? [call('IntersectAt', ...group.map(asCircle), point)]
    : others.flatMap((each) => lyingOn(point, each));
}

/** The segment between the first and the last of these points, with the others on it in order. */
export function lineThrough(points: readonly string[]): Phrase {
  const last = points.at(-1) as string;
  const inner = points
    .slice(1, -1)
    .map((point, at) => call('PointLiesOnLine', point, call('Line', points[at] as string, last)));
  return withFacts(named('line', 'Line', [points[0] as string, last]), inner);
}

/** The side of a triangle across from one of its corners. */
export function sideOpposite(triangle: Phrase | undefined, corner: Phrase): Phrase | undefined {
  const ends = triangle?.points.filter((point) => point !== corner.points[0]);
  return triangle?.points.length === 3 && ends?.length === 2 ? named('line', 'Line', ends) : undefined;
}

/** A point on "line AB" need not be between A and B. */
export function onLine(point: Phrase, carrier: Phrase, isUnbounded = carrier.isUnbounded === true): string[] {
  const isAnywhere = isUnbounded && !carrier.isExtension && carrier.points.length === 2;
  return isAnywhere && !carrier.points.includes(point.points[0] ?? '')
    ? [call('Collinear', ...carrier.points, point.points[0] ?? '$')]
    : lyingOn(point, carrier);
}
