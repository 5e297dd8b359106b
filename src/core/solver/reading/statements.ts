import { cornersOf, only, type Pair, type Quad, sidesOf, type Triple, triplesOf, turns } from '../../common/lists.ts';
import { constantValue } from '../../language/evaluate.ts';
import type { PredicateName } from '../../language/predicates.ts';
import { coreOf, isPolygonTerm } from '../../language/shapes.ts';
import { type Call, isCall, type Term } from '../../language/term.ts';
import { relationStatedBy } from '../../relations/definitions.ts';
import { isQuantity, minus, type Quantity, sum } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import { minorArc, ofArc } from '../figure/arcs.ts';
import { slant } from '../figure/layout.ts';
import { call } from '../figure/terms.ts';
import { equation } from './equations.ts';
import { meetingBisectors, parallelLines, perpendicularTo } from './lettered.ts';
import { circleOf, expressionOf } from './measures.ts';
import { type Scope, unusable, written } from './scope.ts';

type Meaning = (scope: Scope, first: Term, second: Term, ...others: Term[]) => Claim[];

const isCircle = (term: Term): boolean => isCall(coreOf(term), 'Circle');

/** The survey has put these in the figure. What remains is to see that their objects exist. */
const onlyIncidence: Meaning = (scope, ...terms) => {
  for (const term of terms) {
    if (isCircle(term))
      circleOf(
        scope,
        term,
        terms.flatMap((each) => scope.points.one(each) ?? []),
      );
    else if (isCall(term, 'Line') && scope.points.of(term)?.length !== 2 && !scope.isPlaced(term))
      unusable(`name ${written(term)} by two points`);
    else if (isCall(term, 'Arc'))
      unusable(`write the circle in place of ${written(term)}; the keypoints show which arc is meant`);
    else if (isPolygonTerm(coreOf(term))) scope.polygon(term);
    else if (!isCall(term, 'Line')) scope.point(term);
  }
  return [];
};

const inscribed: Meaning = (scope, inner, outer) => {
  if (isCircle(inner) && isCircle(outer))
    return [relation('tangentCircles', circleOf(scope, inner), circleOf(scope, outer))];
  if (isCircle(inner)) return [relation('circumscribed', circleOf(scope, inner), ...scope.polygon(outer))];
  const corners = scope.polygon(inner);
  if (!isCircle(outer)) return unusable('say on which sides the corners lie');
  const circle = scope.figure.circle(circleOf(scope, outer));
  return corners.every((corner) => circle.points.includes(corner))
    ? []
    : unusable('say which points lie on the circle');
};

/** For the predicates that say more than a relation between the points of their arguments. */
const MEANINGS: Partial<Record<PredicateName, Meaning>> = {
  Equals: (scope, left, right) => [equation(scope, left, right)],
  LessThan: (scope, less, more) => inequality(scope, less, more),
  GreaterThan: (scope, more, less) => inequality(scope, less, more),
  PointLiesOnLine: onlyIncidence,
  PointLiesOnCircle: onlyIncidence,
  Collinear: onlyIncidence,
  Concyclic(scope, ...terms) {
    const points = terms.map((term) => scope.point(term));
    return [
      relation('concyclic', ...points),
      ...triplesOf(points.slice(0, 4)).map((three) => relation('polygon', ...three)),
    ];
  },
  IsReflectionOf(scope, image, original, mirror) {
    const [p, q] = [scope.point(image), scope.point(original)];
    return p === q
      ? unusable('a point that is its own image lies on the line; say that instead')
      : [relation('reflection', p, q, ...scope.line(mirror))];
  },
  IntersectAt: onlyIncidence,
  IsChordOf: onlyIncidence,
  IsRadiusOf: onlyIncidence,
  IsDiagonalOf: onlyIncidence,
  Secant: onlyIncidence,
  Parallel: (scope, first, second) =>
    parallelLines(scope, first, second).map((lines) => relation('parallel', ...lines)),
  RightAngle: (scope, angle) => [equal(expressionOf(scope, call('MeasureOf', angle)), 90)],
  BisectsAngle: bisector,
  Congruent: congruent,
  Similar: (scope, first, second) => [relation('similar', ...correspondence(scope, first, second))],
  Tangent(scope, first, second) {
    if (isCircle(first)) return [relation('tangentCircles', circleOf(scope, first), circleOf(scope, second))];
    const ends = scope.line(first);
    return [relation('tangent', circleOf(scope, second, scope.figure.pointsOn(...ends)), ...ends)];
  },
  InscribedIn: inscribed,
  CircumscribedTo: (scope, outer, inner) => inscribed(scope, inner, outer),
  IsMidpointOf: midpoint,
  IsIncenterOf: (scope, point, shape) => [
    relation('incentre', scope.point(point), ...(isCall(shape, 'Angle') ? scope.angle(shape) : scope.polygon(shape))),
  ],
  IsDiameterOf: (scope, line, circle) => [
    equal(
      expressionOf(scope, isCall(line, 'Line') ? call('LengthOf', line) : line),
      expressionOf(scope, call('DiameterOf', circle)),
    ),
  ],
  IsBaseOf: base,
  IsHypotenuseOf(scope, line, shape) {
    const [a, b] = scope.line(line);
    const apex = only(scope.polygon(shape).filter((corner) => corner !== a && corner !== b));
    return apex === undefined
      ? unusable('a hypotenuse is a side of its triangle')
      : [equal(scope.figure.angle(a, apex, b), 90)];
  },
  IsAltitudeOf: altitude,
  IsMedianOf(scope, line, shape) {
    const corners = scope.polygon(shape);
    if (corners.length > 3) return midsegment(scope, line, shape);
    const [apex, a, b] = fromApex(scope, scope.line(line), corners);
    const foot = scope.figure.meet(...scope.line(line), a, b);
    return foot === undefined || foot === apex
      ? unusable('name the point where it meets the side')
      : [relation('midpoint', foot, a, b)];
  },
  IsMidsegmentOf: midsegment,
  IsPerpendicularBisectorOf: perpendicularBisector,
};

/** What a literal says. Throws Unusable. */
export function claimsOf(scope: Scope, term: Call): Claim[] {
  const circumcentre = meetingBisectors(scope, term);
  if (circumcentre) return [circumcentre];
  const meaning = MEANINGS[term.name];
  if (meaning) return meaning(scope, ...(term.args as [Term, Term]));
  const stated = relationStatedBy(term.name);
  if (isCircle(term)) circleOf(scope, term);
  else if (isPolygonTerm(coreOf(term))) scope.polygon(term);
  else if (stated) {
    const pointsOf = (arg: Term, index: number): readonly number[] => {
      const kind = stated.takes[index];
      return kind === 'point' ? [scope.point(arg)] : kind === 'polygon' ? scope.polygon(arg) : scope.line(arg);
    };
    return [relation(stated.name, ...term.args.flatMap(pointsOf))];
  } else if (term.name === 'UseTheorem') unusable('the solver takes no hints');
  else if (term.name === 'Line' && term.args.length === 2) scope.line(term);
  return [];
}

/** A comparison of anything but one quantity with a number is a bound on their difference. */
function inequality(scope: Scope, less: Term, more: Term): Claim[] {
  const [small, large] = [expressionOf(scope, less), expressionOf(scope, more)];
  const [floor, ceiling] = [constantValue(less), constantValue(more)];
  if (isQuantity(small) && ceiling !== null) return [{ kind: 'bound', quantity: small, side: 'below', limit: ceiling }];
  if (isQuantity(large) && floor !== null) return [{ kind: 'bound', quantity: large, side: 'above', limit: floor }];
  const gap = scope.figure.intern(`gap ${written(more)} ${written(less)}`, 'variable', [], () =>
    call('Sub', more, less),
  );
  scope.definitions.push(equal(gap, minus(large, small)));
  return [{ kind: 'bound', quantity: gap, side: 'above', limit: 0 }];
}

function bisector(scope: Scope, line: Term, angle: Term): Claim[] {
  const { figure: f } = scope;
  const ends = scope.line(line);
  const corners = isCall(angle, 'Angle') ? [scope.angle(angle)] : cornersOf(scope.polygon(angle));
  const isSplit = ([a, v, b]: Triple): boolean => f.isOn(v, ...ends) && !f.isOn(a, ...ends) && !f.isOn(b, ...ends);
  const claims = corners.filter(isSplit).flatMap(([a, v, b]) => {
    const others = f.pointsOn(...ends).filter((point) => point !== v);
    const p =
      others.find((point) => f.layout.isInside(point, a, v, b)) ??
      (ends.includes(v) ? ends.find((end) => end !== v) : undefined);
    return p === undefined ? [] : [relation('bisects', p, a, v, b)];
  });
  return claims.length > 0 ? claims : unusable('a bisector runs from the vertex into the angle');
}

function correspondence(scope: Scope, first: Term, second: Term): number[] {
  const [one, other] = [scope.polygon(first, true), scope.polygon(second, true)];
  if (one.length !== other.length) return unusable('the two figures differ in their number of corners');
  return [...one, ...other];
}

function congruent(scope: Scope, first: Term, second: Term): Claim[] {
  if (isPolygonTerm(coreOf(first))) return [relation('congruent', ...correspondence(scope, first, second))];
  const measure = (term: Term): PredicateName =>
    isCircle(term) ? 'RadiusOf' : isCall(term, 'Line') ? 'LengthOf' : 'MeasureOf';
  if (measure(first) !== measure(second)) return unusable('the two figures are of different kinds');
  return [equal(expressionOf(scope, call(measure(first), first)), expressionOf(scope, call(measure(second), second)))];
}

function midpoint(scope: Scope, point: Term, of: Term): Claim[] {
  const { figure: f } = scope;
  const m = scope.point(point);
  const shape = of.kind === 'call' ? of.args[0] : of;
  if (isCall(of, 'Line')) {
    const ends = scope.line(of);
    return ends.includes(m) ? unusable('a midpoint is not an end') : [relation('midpoint', m, ...ends)];
  }
  if (isCall(of, 'Arc', 'Major', 'Minor')) {
    const { circle, a, b } = scope.arc(of);
    if (m === a || m === b || !f.circle(circle).points.includes(m))
      return unusable('say that the point lies on the circle');
    // Equal arcs to both ends would allow the opposite point too. Half of either arc is less than a semicircle.
    const halves = [minorArc(circle, a, m), minorArc(circle, m, b)].map((arc) => ofArc(f, arc)) as [Quantity, Quantity];
    const isOnArc = isCall(of, 'Major', 'Minor') || scope.isProving;
    return [equal(...halves), ...(isOnArc ? [equal(sum(...halves), ofArc(f, scope.arc(of)))] : [])];
  }
  const corners = scope.polygon(shape);
  const side = only(sidesOf(corners).filter(([a, b]) => f.between(a, m, b)));
  if (!side) return unusable('say on which side the point lies');
  return [relation('midpoint', m, ...side), ...(isCall(of, 'LegOf') ? basesBeside(scope, corners, m) : [])];
}

/** A point on a leg of a trapezoid tells which sides are its bases. */
function basesBeside(scope: Scope, corners: readonly number[], onLeg: number): Claim[] {
  const turn = turns(corners as Quad).find(([, b, c]) => scope.figure.between(b, onLeg, c));
  return turn && scope.states('trapezoid') ? [relation('parallel', ...turn)] : [];
}

function midsegment(scope: Scope, line: Term, shape: Term): Claim[] {
  const [ends, corners] = [scope.line(line), scope.polygon(shape)];
  const isOnSide = (end: number): boolean => sidesOf(corners).some(([a, b]) => scope.figure.between(a, end, b));
  return ends.every(isOnSide) || corners.length === 4
    ? [relation('midsegment', ...ends, ...corners), ...basesBeside(scope, corners, ends[0])]
    : unusable('say on which sides its ends lie');
}

/** The triangle, turned so that its corner on the line comes first. */
function fromApex({ figure }: Scope, line: Pair, triangle: readonly number[]): Triple {
  const turn = only(turns(triangle as Triple).filter(([apex]) => figure.isOn(apex, ...line)));
  return turn ?? unusable('the line must pass through exactly one corner');
}

function altitude(scope: Scope, line: Term, shape: Term): Claim[] {
  const { figure: f } = scope;
  const [ends, corners] = [scope.line(line), scope.polygon(shape)];
  const feet = sidesOf(corners).filter((side) => ends.some((end) => !corners.includes(end) && f.isOn(end, ...side)));
  const side = corners.length === 3 ? (fromApex(scope, ends, corners).slice(1) as Pair) : feet[0];
  if (!side) return unusable('say on which side its foot lies');
  const isWhole =
    ends.some((end) => f.isOn(end, ...side)) && (corners.length > 3 || ends.some((end) => corners.includes(end)));
  const height = isWhole && corners.length > 3 ? [equal(f.ofPolygon('height', corners), f.length(...ends))] : [];
  return [relation('perpendicular', ...ends, ...side), ...height];
}

function base(scope: Scope, line: Term, shape: Term): Claim[] {
  const { figure: f } = scope;
  const [ends, corners] = [scope.line(line), scope.polygon(shape)];
  const turn = turns(corners).find((each) => ends.every((end) => each.slice(0, 2).includes(end)));
  if (!turn) return unusable('a base is a side of its shape');
  const [a, b, c, d] = turn as Quad;
  if (scope.states('trapezoid')) return [relation('parallel', a, b, c, d)];
  const legs = corners.length === 3 && scope.states('isosceles') ? [equal(f.length(c, a), f.length(c, b))] : [];
  return [...legs, equal(f.ofPolygon('base', corners), f.length(a, b))];
}

function perpendicularBisector(scope: Scope, line: Term, of: Term): Claim[] {
  const { figure: f } = scope;
  if (isCall(of, 'Line')) {
    const segment = scope.line(of);
    return [relation('perpendicularBisector', ...perpendicularTo(scope, line, segment), ...segment)];
  }
  const ends = scope.line(line);
  const crossed = sidesOf(scope.polygon(of)).filter((side) => f.pointsBetween(...side).some((m) => f.isOn(m, ...ends)));
  const isSquare = (side: Pair): boolean => f.layout.always((s) => slant(s, ...ends, ...side) > 80);
  const side =
    only(crossed) ?? scope.read('The side that is bisected', only(crossed.filter(isSquare)), 'name the side');
  return [relation('perpendicularBisector', ...ends, ...side)];
}
