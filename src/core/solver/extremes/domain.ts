import { cornersOf, type Pair, sidesOf, type Triple, triplesOf } from '../../common/lists.ts';
import { type Call, isCall, pointArgs, type Term } from '../../language/term.ts';
import { dotProduct, doubleArea, type Formula, sineBetween, span } from '../../relations/formula.ts';
import { isQuantity } from '../algebra/expression.ts';
import type { Construction } from '../construction/construct.ts';
import { GradientSpan, type Inequality, lengthOf } from '../construction/least-squares.ts';
import { LEAST_DISTANCE, SAME_ON_FIGURE } from '../tolerances.ts';

/** A corner whose sine is less is taken for the limit in which it is straight. */
const FLAT = 0.005;

/** What bounds the figures that meet the literals, besides their equations. */
export interface Domain {
  /** These may be zero, but no less. */
  edges: Formula[];
  /** A figure that breaks one of these is only a limit of figures. */
  strict: Inequality[];
  /** These are positive, and no movement changes them. */
  sides: Formula[];
}

export function domainOf(found: Construction, isPlaced: (point: number) => boolean): Domain {
  const { system, x } = found;
  const { drawing, givens, terms, goal } = system.problem;
  const { figure: f } = drawing;
  const pointsOf = (term: Call): number[] => pointArgs(term)?.map((name) => f.names.indexOf(name)) ?? [];
  const onSegments = f.lines.flatMap(({ collinearities }) => collinearities.filter(({ isOrdered }) => isOrdered));
  // A midpoint cannot leave its segment, which may therefore shrink to a point.
  const ends = onSegments
    .filter(({ source }) => terms.get(source ?? -1)?.name !== 'IsMidpointOf')
    .map(({ points: [a, p, b] }) => dotProduct(a, p, p, b).over(span(a, b).power(2)));

  const polygons = givens.flatMap(({ claim }) =>
    claim.kind === 'relation' && claim.name === 'polygon' ? [claim.args] : [],
  );
  // A triangle may turn over. A larger polygon keeps its convex and its reflex corners.
  const shapes = polygons
    .filter(({ length }) => length > 3)
    .flatMap((corners) => {
      const way = doubleArea(corners).over(doubleArea(corners).abs());
      return cornersOf(corners).map((corner) => positiveIn(x, sineAt(corner).times(way)));
    });
  const turning = [...terms.values()].flatMap((term) =>
    term.name === 'Counterclockwise' && pointArgs(term) ? doubleArea(pointsOf(term)).times(-1) : [],
  );

  // A point of a segment may lie on its end. Any other two points are apart if their distance is the goal.
  const [asked] =
    goal && 'find' in goal && isQuantity(goal.find) && goal.find.kind === 'length' ? [goal.find.points] : [];
  const isFromEnd = onSegments.some(
    ({ points }) => asked?.includes(points[1]) && asked.every((end) => points.includes(end)),
  );
  const segments = [
    ...[...terms.values()].flatMap(directed).flatMap((term) => sidesOf(pointsOf(term)).slice(0, -1)),
    ...polygons.flatMap(sidesOf),
    ...(asked && !isFromEnd ? [asked as Pair] : []),
  ];
  return {
    edges: [...ends, ...shapes, ...turning, ...system.bounds.map(({ formula }) => formula)],
    strict: [
      ...system.bounds,
      ...[...segments.map((pair) => span(...pair)), ...turning].map((formula) => ({ formula, least: LEAST_DISTANCE })),
      ...polygons.flatMap(cornersOf).map((corner) => ({ formula: sineAt(corner).abs(), least: FLAT })),
    ],
    sides: rigidSides(found, f.points.filter(isPlaced)),
  };
}

const sineAt = ([a, v, b]: Triple): Formula => sineBetween(v, a, v, b);
const positiveIn = (x: Float64Array, formula: Formula): Formula => formula.times(Math.sign(formula.at(x)));

/** The lines and angles in a term whose direction matters, so that their points must be apart. */
function directed(term: Term): Call[] {
  if (!isCall(term) || term.name === 'LengthOf' || term.name === 'IsMidpointOf') return [];
  return [...(term.name === 'Line' || term.name === 'Angle' ? [term] : []), ...term.args.flatMap(directed)];
}

/** Keypoints say which way round three points lie only if the literals fix their shape. A point that moves is drawn just somewhere. */
function rigidSides({ x, conditions, measurements }: Construction, placed: readonly number[]): Formula[] {
  const held = new GradientSpan(x);
  for (const { formula } of [...conditions, ...measurements]) held.add(formula);
  const isFixed = (formula: Formula): boolean => lengthOf(held.outside(formula)) < SAME_ON_FIGURE;
  return triplesOf(placed)
    .filter(([a, v, b]) => isFixed(span(v, a).over(span(v, b))) && isFixed(span(a, b).over(span(v, b))))
    .flatMap(([a, v, b]) => {
      const sine = sineAt([a, v, b]);
      const sides = Math.abs(sine.at(x)) > FLAT ? [sine] : [dotProduct(v, a, v, b), dotProduct(a, v, a, b)];
      return sides.map((formula) => formula.over(formula.at(x)));
    });
}
