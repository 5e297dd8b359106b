import { only, type Pair, sidesOf } from '../../common/lists.ts';
import type { PredicateName } from '../../language/predicates.ts';
import { CORNER_COUNTS, coreOf, isPolygonTerm } from '../../language/shapes.ts';
import { isCall, type Term, walk } from '../../language/term.ts';
import { type Expression, isQuantity, sum, times } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { ParsedInput } from './entries.ts';
import { circleOf, expressionOf } from './measures.ts';
import { type Scope, unusable } from './scope.ts';
import { claimsOf } from './statements.ts';

export type Goal = { literal: number } & ({ find: Expression } | { prove: Claim[] });

export const isGoal = ({ term }: ParsedInput): boolean => term.name === 'Find' || term.name === 'Prove';

export const isStatementGoal = ({ term }: ParsedInput): boolean => term.name === 'Prove';

/** The goal, and the claims that its literal gives. Throws Unusable. */
export function readGoal(scope: Scope, { term, index: literal }: ParsedInput): { goal: Goal; claims: Claim[] } {
  const target = term.args[0] as Term;
  if (term.name === 'Prove') return { goal: { literal, prove: claimsToProve(scope, target) }, claims: [] };
  const meant = expressionOf(scope, target);
  if (!scope.drawnChoice) return { goal: { literal, find: meant }, claims: [] };
  // Where the diagram decided what the goal means, that choice is a claim, so that the proof shows it.
  const kind = isQuantity(meant) && meant.kind === 'angle' ? 'angle' : 'variable';
  const find = scope.figure.intern('goal', kind, [], () => target);
  return { goal: { literal, find }, claims: [equal(find, meant)] };
}

/** All that the statement says, also in passing: "the area of square ABCD is 4" says that ABCD is a square. */
function claimsToProve(scope: Scope, statement: Term): Claim[] {
  scope.isProving = true;
  if (!isCall(statement)) return unusable('only statements can be proved');
  const own =
    WHOLE_MEANINGS[statement.name]?.(scope, ...(statement.args as [Term, Term])) ?? claimsOf(scope, statement);
  const claims = [...own, ...scope.asides.splice(0), ...missingPolygons(scope, statement)];
  return claims.length > 0 ? claims : unusable('it says nothing that needs a proof');
}

/** To speak of triangle ABC is to say that there is one. Where the figure has none, that cannot be proved. */
function missingPolygons({ figure, points }: Scope, statement: Term): Claim[] {
  return [...walk(statement)].flatMap((part) => {
    const corners = (isPolygonTerm(part) && CORNER_COUNTS[part.name] && points.of(part)) || [];
    return corners.length > 2 && !figure.isPolygon(corners) ? [relation('polygon', ...corners)] : [];
  });
}

/** For a segment from a corner of a triangle: that corner, the segment's other end, and the opposite side. */
function cevian(scope: Scope, line: Term, shape: Term): { apex: number; foot: number; side: Pair } {
  const [ends, corners] = [scope.line(line), scope.polygon(shape)];
  const apex = only(ends.filter((end) => corners.includes(end)));
  if (apex === undefined || corners.length > 3) return cannotProve();
  const others = (points: readonly number[]): Pair => points.filter((point) => point !== apex) as Pair;
  return { apex, foot: others(ends)[0], side: others(corners) };
}

function inscribed(scope: Scope, inner: Term, outer: Term): Claim[] | undefined {
  if (isPolygonTerm(coreOf(inner))) return onCircle(scope, scope.polygon(inner), outer);
  if (!isCall(outer, 'Circle')) return undefined;
  // Circles that touch from outside are tangent too, but neither is inscribed in the other.
  const { figure: f } = scope;
  const [small, large] = [circleOf(scope, inner), circleOf(scope, outer)];
  return [equal(sum(f.length(f.circle(small).centre, f.circle(large).centre), f.radius(small)), f.radius(large))];
}

function onCircle(scope: Scope, points: readonly number[], term: Term): Claim[] {
  const { figure: f } = scope;
  if (!isCall(term, 'Circle')) return unusable('name the circle by its centre');
  const circle = circleOf(scope, term, points);
  return points.map((point) => equal(f.length(f.circle(circle).centre, point), f.radius(circle)));
}

function onSegment({ figure: f }: Scope, point: number, [a, b]: Pair): Claim[] {
  return point === a || point === b ? [] : [equal(sum(f.length(a, point), f.length(point, b)), f.length(a, b))];
}

function cannotProve(): never {
  return unusable('state it by lengths or angles');
}

/** A given of these kinds puts points on lines and circles. As a goal it must be measured, or it would be assumed. */
const WHOLE_MEANINGS: Partial<
  Record<PredicateName, (scope: Scope, ...args: [Term, Term, ...Term[]]) => Claim[] | undefined>
> = {
  PointLiesOnLine: (scope, point, line) => onSegment(scope, scope.point(point), scope.line(line)),
  PointLiesOnCircle: (scope, point, circle) => onCircle(scope, [scope.point(point)], circle),
  IsChordOf: (scope, line, circle) => onCircle(scope, scope.line(line), circle),
  IsRadiusOf(scope, line, circle) {
    const { centre } = scope.figure.circle(circleOf(scope, circle));
    const ends = scope.line(line);
    return ends.includes(centre)
      ? onCircle(
          scope,
          ends.filter((end) => end !== centre),
          circle,
        )
      : unusable('a radius ends at the centre');
  },
  IsDiameterOf(scope, line, circle) {
    const ends = scope.line(line);
    const whole = equal(scope.figure.length(...ends), times(2, scope.figure.radius(circleOf(scope, circle, ends))));
    return [...onCircle(scope, ends, circle), whole];
  },
  IntersectAt(scope, ...terms) {
    const point = scope.point(terms.at(-1));
    return terms
      .slice(0, -1)
      .flatMap((term) =>
        isCall(term, 'Line') ? onSegment(scope, point, scope.line(term)) : onCircle(scope, [point], term),
      );
  },
  Collinear(scope, ...terms) {
    const [a, b, ...others] = terms.map((term) => scope.point(term)) as [...Pair, ...number[]];
    return others.map((point) => relation('inLine', a, b, point));
  },
  Concyclic(scope, ...terms) {
    const points = terms.map((term) => scope.point(term));
    return points.slice(3).map((point) => relation('concyclic', ...points.slice(0, 3), point));
  },
  InscribedIn: inscribed,
  CircumscribedTo: (scope, outer, inner) => inscribed(scope, inner, outer),
  IsMedianOf(scope, line, shape) {
    if (scope.polygon(shape).length > 3) return undefined;
    const { foot, side } = cevian(scope, line, shape);
    return [relation('midpoint', foot, ...side)];
  },
  IsAltitudeOf(scope, line, shape) {
    const { apex, foot, side } = cevian(scope, line, shape);
    return [relation('perpendicular', apex, foot, ...side), relation('inLine', foot, ...side)];
  },
  IsDiagonalOf(scope, line, shape) {
    const [ends, corners] = [scope.line(line), scope.polygon(shape)];
    const isSide = sidesOf(corners).some((side) => ends.every((end) => side.includes(end)));
    return !isSide && ends.every((end) => corners.includes(end))
      ? []
      : unusable('a diagonal joins corners that are no neighbours');
  },
  // As givens, these leave a part of what they say to the figure.
  IsBaseOf: cannotProve,
  Secant: cannotProve,
  Counterclockwise: cannotProve,
};
