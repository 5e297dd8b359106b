import type { Pair, Triple } from '../common/lists.ts';
import { pairsOf, triplesOf } from '../common/lists.ts';
import type { Position } from '../geometry/plane.ts';
import { printLiteral } from '../language/print.ts';
import type { Keypoint } from '../problem/formalization.ts';
import type { Construction } from './construction/construct.ts';
import { cross, distance, type Sketch, xOf, yOf } from './figure/layout.ts';
import { ARITHMETIC_NOISE, LEAST_DISTANCE } from './tolerances.ts';

/** A point that is not in the problem, with the literals that define it. */
export interface AuxiliaryPoint extends Keypoint {
  literals: string[];
}

/** Where a point would lie, and what defines it once it has a name. */
interface Place {
  at: Position;
  define(name: string): string[];
}

/** In units of the figure's size: a meeting further away is one of lines that are all but parallel. */
const FARTHEST = 15;
const MOST_PROPOSED = 40;
const MOST_TOGETHER = 3;

/**
 * Sets of points that a proof might draw: where things touch, where two lines meet, feet of perpendiculars and midpoints. Those
 * come first that meet a further condition on the constructed figure, since such a coincidence is what a proof uses.
 */
export function auxiliaryPoints({ system, x }: Construction): AuxiliaryPoint[][] {
  const { drawing, givens } = system.problem;
  const { figure: f } = drawing;
  const at = (point: number): Position => ({ x: xOf(x, point), y: yOf(x, point) });
  const along = (a: number, b: number, share: number): Position => ({
    x: xOf(x, a) + share * (xOf(x, b) - xOf(x, a)),
    y: yOf(x, a) + share * (yOf(x, b) - yOf(x, a)),
  });
  const shareOf = (p: Position, a: number, b: number): number =>
    ((p.x - xOf(x, a)) * (xOf(x, b) - xOf(x, a)) + (p.y - yOf(x, a)) * (yOf(x, b) - yOf(x, a))) /
    distance(x, a, b) ** 2;
  const line = (a: number, b: number): string => `Line(${f.names[a]},${f.names[b]})`;
  const onLine = (name: string, p: Position, a: number, b: number): string => {
    const share = shareOf(p, a, b);
    if (share > 0 && share < 1) return `PointLiesOnLine(${name},${line(a, b)})`;
    const [near, far] = share < 0 ? [a, b] : [b, a];
    return `PointLiesOnLine(${f.names[near]},Line(${f.names[far]},${name}))`;
  };
  const onCircle = (name: string, circle: number): string =>
    `PointLiesOnCircle(${name},${printLiteral(f.terms.circle(circle))})`;
  const foot = (p: number, a: number, b: number): Place => {
    const place = along(a, b, shareOf(at(p), a, b));
    return {
      at: place,
      define: (name) => [onLine(name, place, a, b), `Perpendicular(Line(${f.names[p]},${name}),${line(a, b)})`],
    };
  };

  const contacts = givens.flatMap(({ claim }): Place[] => {
    if (claim.kind !== 'relation') return [];
    const [circle, a, b] = claim.args as Triple;
    if (claim.name === 'tangent') {
      const { at: place } = foot(f.circle(circle).centre, a, b);
      return [{ at: place, define: (name) => [onLine(name, place, a, b), onCircle(name, circle)] }];
    }
    if (claim.name !== 'tangentCircles') return [];
    const radius = (each: number): number => system.unknowns.radius(each).at(x);
    const [larger, smaller] = radius(circle) > radius(a) ? [circle, a] : [a, circle];
    const [from, to] = [f.circle(larger).centre, f.circle(smaller).centre];
    const place = along(from, to, radius(larger) / distance(x, from, to));
    return [
      { at: place, define: (name) => [onLine(name, place, from, to), onCircle(name, circle), onCircle(name, a)] },
    ];
  });
  const radii = f.circles.flatMap(({ centre, points }) => points.map((point): Pair => [centre, point]));
  const { lines } = drawing.with(radii);
  const meetings = pairsOf(lines).map(([[a, b], [c, d]]): Place => {
    const place = along(a, b, cross(x, c, d, a) / (cross(x, c, d, a) - cross(x, c, d, b)));
    return { at: place, define: (name) => [onLine(name, place, a, b), onLine(name, place, c, d)] };
  });
  const feet = lines.flatMap(([a, b]) => f.points.flatMap((p) => (f.isOn(p, a, b) ? [] : foot(p, a, b))));
  const midpoints = drawing.segments.map(
    ([a, b]): Place => ({ at: along(a, b, 0.5), define: (name) => [`IsMidpointOf(${name},${line(a, b)})`] }),
  );

  const coincide = (p: Position, q: Position): boolean => (p.x - q.x) ** 2 + (p.y - q.y) ** 2 < LEAST_DISTANCE ** 2;
  const positions = f.points.map(at);
  const places = [...contacts, ...meetings, ...feet, ...midpoints].filter(
    ({ at: p }) => Math.hypot(p.x, p.y) < FARTHEST && !positions.some((other) => coincide(p, other)),
  );
  // A foot or a midpoint is on a circle or equidistant by its definition, so only for a meeting is that a coincidence.
  const support = new Map(
    places.map((place) => [
      place,
      places.filter((other) => coincide(place.at, other.at)).length +
        Number(meetings.includes(place) && isCentreOrOnCircle(place.at, positions)),
    ]),
  );
  const names = [...'HKMNPQXYZWVUTSRLJGFEDCBA'].filter((letter) => !f.names.includes(letter));
  const ranked = places.sort((a, b) => (support.get(b) as number) - (support.get(a) as number)).slice(0, MOST_PROPOSED);
  const [notable, others] = [true, false].map((wanted) =>
    ranked.filter((place) => (support.get(place) as number) > 1 === wanted),
  ) as [Place[], Place[]];
  const distinct = notable.filter((place) => notable.find((other) => coincide(place.at, other.at)) === place);
  const together = distinct.slice(0, MOST_TOGETHER);
  return [
    ...[...new Set([...distinct, ...notable])].map((place) => [place]),
    ...(together.length > 1 ? [together] : []),
    ...others.map((place) => [place]),
  ]
    .filter((group) => group.length <= names.length)
    .map((group) =>
      group.map(({ at: place, define }, index) => ({
        name: names[index] as string,
        ...place,
        literals: define(names[index] as string),
      })),
    );
}

/** Whether a place is equally far from two of the points, or on a circle with three. */
function isCentreOrOnCircle(place: Position, points: readonly Position[]): boolean {
  const squares = points.map(({ x, y }) => (x - place.x) ** 2 + (y - place.y) ** 2);
  if (pairsOf(squares).some(([one, other]) => Math.abs(one - other) < ARITHMETIC_NOISE * one)) return true;
  // Inversion about the place makes a line of each circle through it. A line through it stays one, and does not count.
  const plain = Float64Array.from(points.flatMap(({ x, y }) => [x - place.x, y - place.y]));
  const inverted = plain.map((coordinate, index) => coordinate / (squares[index >> 1] as number));
  const isStraight = (s: Sketch, [a, b, c]: Triple): boolean =>
    Math.abs(cross(s, a, b, c)) < ARITHMETIC_NOISE * distance(s, a, b) * distance(s, a, c);
  return triplesOf([...points.keys()]).some((three) => isStraight(inverted, three) && !isStraight(plain, three));
}
