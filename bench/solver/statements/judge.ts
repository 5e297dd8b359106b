import { leastBy } from '../../../src/core/common/lists.ts';
import { constantValue, OPERATIONS } from '../../../src/core/language/evaluate.ts';
import type { PredicateName } from '../../../src/core/language/predicates.ts';
import { type Call, isCall, pointNamesIn, type Term, walk } from '../../../src/core/language/term.ts';
import {
  add,
  along,
  angle,
  area,
  circumcentre,
  dot,
  foot,
  length,
  type Point,
  scaled,
  sides,
  sub,
  wedge,
} from '../generated/plane.ts';

// Says from coordinates alone how far a statement is from true. It uses the parser, and nothing of the solver.

export interface TrueFigure {
  points: Record<string, Point>;
  /** By the name of the centre. */
  radii: Record<string, number>;
}

type Four = [Point, Point, Point, Point];

const differs = (...values: number[]): number =>
  (Math.max(...values) - Math.min(...values)) / (Math.max(...values.map(Math.abs)) || 1);
const sine = (...[a, b, c, d]: Four): number => Math.abs(wedge(sub(b, a), sub(d, c))) / length(a, b) / length(c, d);
const cosine = (...[a, b, c, d]: Four): number => Math.abs(dot(sub(b, a), sub(d, c))) / length(a, b) / length(c, d);
const offLine = (p: Point, a: Point, b: Point): number => length(p, foot(p, a, b));
const offSegment = (p: Point, a: Point, b: Point): number =>
  Math.max(offLine(p, a, b) / length(a, b), dot(sub(a, p), sub(b, p)) / length(a, b) ** 2);
const offMiddle = (p: Point, a: Point, b: Point): number => length(p, along(a, b)) / length(a, b);
const sideLengths = (corners: Point[]): number[] => sides(corners).map((side) => length(...side));
const turnsOf = (corners: Point[]): Four[] =>
  corners.map((_, i) => [...corners.slice(i), ...corners.slice(0, i)] as Four);
const distances = (points: Point[]): number[] => points.flatMap((p, i) => points.slice(i + 1).map((q) => length(p, q)));
const least = (corners: Point[], error: (...turn: Four) => number): number =>
  Math.min(...turnsOf(corners).map((turn) => error(...turn)));

/** Zero for a true statement, and otherwise a share of the sizes in it. NaN where it is undefined or of an unknown kind. */
export function errorOf(statement: Call, figure: TrueFigure): number {
  const parts = [...walk(statement)].filter(
    (part) => isCall(part) && (part === statement || KINDS_OF_POLYGON.includes(part.name)),
  );
  return Math.max(...parts.map((part) => ownError(part as Call, figure)));
}

const KINDS_OF_POLYGON: PredicateName[] = ['Parallelogram', 'Rectangle', 'Rhombus', 'Square', 'Trapezoid', 'Kite'];

function ownError(statement: Call, figure: TrueFigure): number {
  const at = (term: Term): Point[] => pointNamesIn(term).map((name) => figure.points[name] as Point);
  const [first, second] = statement.args as [Term, Term];
  const all = at(statement);
  const [a, b, c, d] = all as Four;
  const rest = all.slice(1);
  const radius = (circle: Term): number => figure.radii[pointNamesIn(circle)[0] as string] ?? Number.NaN;
  const onCircle = (): number => differs(radius(second), ...at(first).map((p) => length(p, at(second)[0] as Point)));
  const ratios = (): number[] => distances(at(first)).map((each, i) => each / (distances(at(second))[i] as number));
  const parallelogram = (): number => length(add(a, c), add(b, d)) / length(a, c);
  const rectangle = (): number => Math.max(parallelogram(), cosine(a, b, b, c));
  const mirror = (p: Point, q: Point, ...line: [Point, Point]): number =>
    length(p, along(q, foot(q, ...line), 2)) / length(p, q);
  const fromCorner = (error: (tip: Point, ...side: [Point, Point]) => number): number =>
    least(at(second), (apex, p, q) => (apex === a ? error(b, p, q) : apex === b ? error(a, p, q) : 1));
  const errors: Partial<Record<PredicateName, () => number>> = {
    Triangle: () => Number(sine(a, b, a, c) < 1e-6),
    Quadrilateral: () => Number(least(all, (p, q, r) => sine(p, q, q, r)) < 1e-6),
    Equals: () => differs(sizeOf(first, figure), sizeOf(second, figure)),
    PointLiesOnLine: () => offSegment(a, b, c),
    PointLiesOnCircle: onCircle,
    IsChordOf: onCircle,
    IsDiameterOf: () => Math.max(onCircle(), offMiddle(c, a, b)),
    InscribedIn: () => (isCall(first, 'Circle') ? differs(length(a, b) + radius(first), radius(second)) : onCircle()),
    Collinear: () => Math.max(...all.map((p) => offLine(p, a, b))) / Math.max(...distances(all)),
    Concyclic: () => (sine(a, b, a, c) < 1e-6 ? 1 : differs(...all.map((p) => length(p, circumcentre(a, b, c))))),
    Parallel: () => sine(a, b, c, d),
    Perpendicular: () => cosine(a, b, c, d),
    IsMidpointOf: () => offMiddle(a, b, c),
    IsReflectionOf: () => mirror(a, b, c, d),
    IsPerpendicularBisectorOf: () => mirror(c, d, a, b),
    BisectsAngle() {
      const [p, v, q] = at(second) as Four;
      const inside = along(p, q, length(v, p) / (length(v, p) + length(v, q)));
      return Math.max(offLine(v, a, b), offLine(inside, a, b)) / length(p, q);
    },
    Tangent: () =>
      isCall(first, 'Circle')
        ? Math.min(...[1, -1].map((sign) => differs(length(a, b), Math.abs(radius(first) + sign * radius(second)))))
        : differs(offLine(c, a, b), radius(second)),
    Similar: () => differs(...ratios()),
    Congruent: () => differs(1, ...ratios()),
    Parallelogram: parallelogram,
    Rectangle: rectangle,
    Rhombus: () => differs(...sideLengths(all)),
    Square: () => Math.max(rectangle(), differs(...sideLengths(all))),
    Trapezoid: () =>
      parallelogram() < 1e-6 ? 1 : least(all, (p, q, r, s) => (dot(sub(q, p), sub(s, r)) < 0 ? sine(p, q, r, s) : 1)),
    Kite: () => least(all, (p, q, r, s) => mirror(q, s, p, r)),
    Isosceles: () => least(all, (v, p, q) => differs(length(v, p), length(v, q))),
    Equilateral: () => differs(...sideLengths(all)),
    Regular: () =>
      Math.max(
        differs(...sideLengths(all)),
        differs(180 - 360 / all.length, ...turnsOf(all).map(([p, v, q]) => angle(p, v, q))),
      ),
    Right: () => least(all, (v, p, q) => cosine(v, p, v, q)),
    IsCentroidOf: () => length(a, scaled(rest.reduce(add), 1 / rest.length)) / length(b, c),
    IsCircumcenterOf: () => differs(...rest.map((corner) => length(a, corner))),
    IsIncenterOf: () => differs(...sides(rest).map(([p, q]) => wedge(sub(q, p), sub(a, p)) / length(p, q))),
    IsOrthocenterOf: () =>
      Math.max(...turnsOf(rest).map(([p, q, r]) => Math.abs(dot(sub(a, p), sub(q, r))) / length(q, r) ** 2)),
    IsMedianOf: () => fromCorner(offMiddle),
    IsAltitudeOf: () => fromCorner((tip, p, q) => Math.max(cosine(a, b, p, q), offLine(tip, p, q) / length(p, q))),
    IsHypotenuseOf: () =>
      least(at(second), (v, p, q) => ([p, q].includes(a) && [p, q].includes(b) ? cosine(v, p, v, q) : 1)),
    IsMidsegmentOf: () => Math.max(...[a, b].map((end) => least(at(second), (p, q) => offMiddle(end, p, q)))),
  };
  return errors[statement.name]?.() ?? Number.NaN;
}

export function sizeOf(term: Term, figure: TrueFigure): number {
  if (!isCall(term)) return constantValue(term) ?? Number.NaN;
  const corners = pointNamesIn(term).map((name) => figure.points[name] as Point);
  const [a, b, c, d] = corners as Four;
  if (term.name === 'LengthOf') return length(a, b);
  if (term.name === 'AreaOf') return area(corners);
  if (term.name === 'PerimeterOf') return sideLengths(corners).reduce((total, side) => total + side);
  if (term.name === 'RadiusOf') return figure.radii[pointNamesIn(term)[0] as string] ?? Number.NaN;
  if (term.name === 'MeasureOf' && isCall(term.args[0], 'Arc')) {
    const misfit = (name: string): number =>
      differs(figure.radii[name] as number, ...corners.map((end) => length(end, figure.points[name] as Point)));
    return angle(a, figure.points[leastBy(Object.keys(figure.radii), misfit) as string] as Point, b);
  }
  if (term.name === 'MeasureOf') return d ? 90 - Math.abs(90 - angle(sub(b, a), [0, 0], sub(d, c))) : angle(a, b, c);
  return OPERATIONS[term.name]?.(...term.args.map((arg) => sizeOf(arg, figure))) ?? Number.NaN;
}
