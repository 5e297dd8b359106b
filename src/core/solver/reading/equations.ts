import type { Pair, Quad, Triple } from '../../common/lists.ts';
import { cornersOf } from '../../common/lists.ts';
import { constantValue } from '../../language/evaluate.ts';
import { isCall, type Term } from '../../language/term.ts';
import { type Expression, isLineAngle, isQuantity, minus, type Quantity, quantitiesIn } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import { arcOf, type FigureArc, minorArc, ofArc, otherArc } from '../figure/arcs.ts';
import { opening } from '../figure/layout.ts';
import { DOUBTING } from '../tolerances.ts';
import { expressionOf } from './measures.ts';
import type { Scope } from './scope.ts';

/** A measure above 180° belongs to the reflex angle or the major arc. */
export function equation(scope: Scope, left: Term, right: Term): Claim {
  if (constantValue(left) !== null && constantValue(right) === null) return equation(scope, right, left);
  const [one, other] = [left, right].map((side) => expressionOf(scope, side)) as [Expression, Expression];
  const size = constantValue(right) ?? 0;
  if (isQuantity(one) && isLineAngle(one)) {
    if (constantValue(right) === 0) return relation('parallel', ...(one.points as Quad));
    // Lines that are said to meet at 120° also meet at 60°.
    return equal(size > 90 && size < 180 && !scope.isProving ? minus(180, one) : one, other);
  }
  const isThroughPoint = isCall(left) && isCall(left.args[0], 'Arc') && left.args[0].args.length === 3;
  const isNearlyHalf = (measured: Quantity): boolean =>
    constantValue(right) === null && closesCircle(scope, measured, other);
  const halfCircle = isQuantity(one) && !isThroughPoint && isNearlyHalf(one) ? unmarkedArc(scope, one) : undefined;
  if (halfCircle) return equal(ofArc(scope.figure, halfCircle), other);
  if (size <= 180 || size >= 360 || !isQuantity(one)) return equal(one, other);
  if (one.kind === 'arc' && isCall(left) && scope.points.of(left.args[0])?.length === 2) {
    return equal(ofArc(scope.figure, otherArc(arcOf(scope.figure, one))), other);
  }
  const [a, vertex, b] = one.points as Triple;
  const isCentral = scope.figure.circles.some(({ centre }) => centre === vertex);
  const isReflex = (corners: readonly number[]): boolean =>
    scope.figure.layout.reflexCorners(corners)?.[corners.indexOf(vertex)] === true;
  // Such a number on the corner of a triangle or a convex polygon is a slip, and must clash.
  const isCorner = (corners: readonly number[]): boolean =>
    !isReflex(corners) && cornersOf(corners).some(([p, v, q]) => v === vertex && scope.figure.angle(p, v, q) === one);
  const shapes = [...scope.drawing.triangles, ...scope.drawing.polygons()];
  const canBeReflex = one.kind === 'angle' && a !== b && (isCentral || shapes.some(isReflex) || !shapes.some(isCorner));
  return equal(canBeReflex ? minus(360, one) : one, other);
}

/** An expression stands on a nearly straight angle whose two parts have labels of their own: the three go round. */
function closesCircle(scope: Scope, { kind, points }: Quantity, label: Expression): boolean {
  const { figure: f } = scope;
  const [a, vertex, b] = points as Triple;
  if (kind !== 'angle' || points.length !== 3 || [...quantitiesIn([label])].some((each) => each.kind !== 'variable'))
    return false;
  const isLabelled = (p: number, q: number): boolean =>
    scope.entries.some(({ term: { name, args } }) => {
      const [measure] = args;
      const named = name === 'Equals' && isCall(measure, 'MeasureOf') && scope.points.of(measure.args[0]);
      return named && named.length === 3 && named[1] === vertex && named.includes(p) && named.includes(q);
    });
  return (
    f.layout.always((s) => opening(s, a, vertex, b) > 180 - DOUBTING.straight) &&
    f.points.some((p) => f.layout.isInside(p, a, vertex, b) && isLabelled(a, p) && isLabelled(p, b))
  );
}

/**
 * A diagram cannot be trusted on which of two near-semicircles is the minor arc. If the one that it draws longer is the
 * only one without a named point, two letters name that one.
 */
function unmarkedArc(scope: Scope, { kind, points }: Quantity): FigureArc | undefined {
  const { figure: f } = scope;
  const [a, b] = [points[0], points.at(-1)] as Pair;
  const circle = f.circles.findIndex(
    (each) => (kind === 'arc' || points[1] === each.centre) && each.points.includes(a) && each.points.includes(b),
  );
  const others = f.circles[circle]?.points.filter((point) => point !== a && point !== b) ?? [];
  const areOnMinor =
    others.length > 0 && others.every((p) => f.layout.onOppositeSides(a, b, p, f.circle(circle).centre));
  return areOnMinor
    ? scope.read('The arc that has no named point', otherArc(minorArc(circle, a, b)), 'name the arc by three points')
    : undefined;
}
