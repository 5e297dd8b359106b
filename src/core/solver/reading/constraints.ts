import { constantValue } from '../../language/evaluate.ts';
import { type Call, isCall, type Term } from '../../language/term.ts';
import { cross, distance, opening, type Sketch, signedArea, turn } from '../figure/layout.ts';
import type { Constraint } from '../figure/sketch.ts';
import { cornersOf, type Pair, pairsOf, type Quad, sidesOf, type Triple } from '../lists.ts';
import type { Entry, Points } from './entries.ts';
import { coreOf, layersOf } from './shapes.ts';
import type { Survey } from './survey.ts';

const RADIAN = Math.PI / 180;
/** How far inside a region a point must be, so that a sketch leaves no doubt. */
const CLEARANCE = 0.05;

const zero = (points: readonly number[], error: Constraint['error']): Constraint => ({ points, error });
const positive = (points: readonly number[], size: Constraint['error']): Constraint =>
  zero(points, (s) => Math.max(0, CLEARANCE - size(s)));
const measure = (constraint: Constraint): Constraint => ({ ...constraint, isMeasure: true });

const height = (s: Sketch, a: number, b: number, p: number): number => cross(s, a, b, p) / distance(s, a, b);
const parallel = (...lines: Quad): Constraint => zero(lines, (s) => Math.sin(turn(s, ...lines) * RADIAN));
const perpendicular = (...lines: Quad): Constraint => zero(lines, (s) => Math.cos(turn(s, ...lines) * RADIAN));
const inRatio = ([a, b]: Pair, [c, d]: Pair, ratio = 1): Constraint =>
  zero([a, b, c, d], (s) => (distance(s, a, b) - ratio * distance(s, c, d)) / Math.hypot(1, ratio));
const ahead = (a: number, point: number, b: number): Constraint =>
  positive([a, point, b], (s) => distance(s, a, point) * Math.cos(turn(s, a, b, a, point) * RADIAN));
const inside = (corners: readonly number[], point: number, [a, b]: Pair): Constraint =>
  positive([...corners, point], (s) => height(s, a, b, point) * Math.sign(signedArea(s, corners)));

/** What the literals say about where points lie, for sketching those that have no keypoint. */
export function constraintsOf(entries: readonly Entry[], survey: Survey, points: Points): Constraint[] {
  return [
    ...survey.collinearities.flatMap(({ points: [a, p, b], isOrdered }) => [
      zero([a, p, b], (s) => height(s, a, b, p)),
      ...(isOrdered ? [ahead(a, p, b), ahead(b, p, a)] : []),
    ]),
    ...survey.circles.flatMap(({ centre, points: [first, ...others] }) =>
      others.map((point) => inRatio([centre, point], [centre, first as number])),
    ),
    ...survey.polygons.flatMap(({ corners, term }) => ofPolygon(corners, term)),
    ...entries.flatMap(({ term }) => ofStatement(term, survey, points)),
    ...ofLengths(entries, points),
  ];
}

/** A polygon that only its literal describes is taken to be convex. */
function ofPolygon(corners: number[], { name }: Call): Constraint[] {
  const convex = sidesOf(corners).flatMap((side) =>
    corners.flatMap((corner) => (side.includes(corner) ? [] : [inside(corners, corner, side)])),
  );
  const [a, b, c, d] = corners as Quad;
  return [
    ...convex,
    ...(['Parallelogram', 'Rectangle', 'Rhombus', 'Square'].includes(name)
      ? [parallel(a, b, c, d), parallel(b, c, d, a)]
      : []),
    ...(name === 'Rectangle' || name === 'Square' ? [perpendicular(a, b, b, c)] : []),
    ...(name === 'Rhombus' || name === 'Square' ? [inRatio([a, b], [b, c])] : []),
  ];
}

function ofStatement(term: Call, survey: Survey, points: Points): Constraint[] {
  const [first, second] = term.args.map((arg) => points.of(coreOf(arg)) ?? []) as [number[], number[] | undefined];
  const both = [...first, ...(second ?? [])] as Quad;
  const subject = points.one(term.args[0]);
  switch (term.name) {
    case 'Parallel':
      return both.length === 4 ? [parallel(...both)] : [];
    case 'Perpendicular':
    case 'IsPerpendicularBisectorOf':
      return both.length === 4 ? [perpendicular(...both)] : [];
    case 'RightAngle':
      return first.length === 3 ? [perpendicular(both[0], both[1], both[1], both[2])] : [];
    case 'IsMidpointOf':
      return subject !== undefined && second?.length === 2 ? [inRatio([subject, both[0]], [subject, both[1]])] : [];
    case 'IsCentroidOf':
    case 'IsIncenterOf':
      return subject !== undefined && both.length > 2 ? sidesOf(both).map((side) => inside(both, subject, side)) : [];
    case 'BisectsAngle': {
      const [a, v, b] = (second ?? []) as Triple;
      const p = first.find((end) => end !== v);
      if (p === undefined || second?.length !== 3 || !first.includes(v)) return [];
      const half = (from: number): Constraint =>
        zero([a, v, b, p], (s) => (opening(s, from, v, p) - opening(s, a, v, b) / 2) * RADIAN);
      return [half(a), half(b)];
    }
    case 'Tangent':
      return survey.circles.flatMap(({ centre, points: onCircle }) => {
        const t = first.find((end) => onCircle.includes(end));
        const isIt = t !== undefined && first.length === 2 && centre === points.one(coreOf(term.args[1])?.args[0]);
        return isIt ? [perpendicular(centre, t, both[0], both[1])] : [];
      });
    case 'Equals':
      return ofEquation(term, survey, points).map(measure);
    default:
      return layersOf(term).some(({ name }) => name === 'Regular') ? ofRegular(points.of(coreOf(term)) ?? []) : [];
  }
}

function ofRegular(corners: number[]): Constraint[] {
  const alike = (segments: Pair[]): Constraint[] => pairsOf(segments).map((pair) => inRatio(...pair));
  return [...alike(sidesOf(corners)), ...alike(cornersOf(corners).map(([a, , b]) => [a, b]))];
}

function measured(term: Term | undefined, of: 'Line' | 'Angle' | 'Arc', points: Points): number[] | undefined {
  const found = isCall(term, 'LengthOf', 'MeasureOf') && isCall(term.args[0], of) ? points.of(term.args[0]) : undefined;
  return found?.length === (of === 'Angle' ? 3 : 2) ? found : undefined;
}

function ofEquation({ args: [left, right] }: Call, survey: Survey, points: Points): Constraint[] {
  const [one, other] = [left, right].map((side) => measured(side, 'Line', points));
  if (one && other) return [inRatio(one as Pair, other as Pair)];
  const arc = isCall(left, 'MeasureOf') ? measured(left, 'Arc', points) : undefined;
  const centre = survey.circles.find((circle) => arc?.every((end) => circle.points.includes(end)))?.centre;
  const angle = (arc && centre !== undefined ? [arc[0], centre, arc[1]] : measured(left, 'Angle', points)) as
    | Triple
    | undefined;
  const size = constantValue(right as Term);
  if (angle && size !== null && size < 180) return [zero(angle, (s) => (opening(s, ...angle) - size) * RADIAN)];
  const twin = measured(right, 'Angle', points) as Triple | undefined;
  return angle && twin ? [zero([...angle, ...twin], (s) => (opening(s, ...angle) - opening(s, ...twin)) * RADIAN)] : [];
}

/** Given lengths fix the sketch only up to scale. */
function ofLengths(entries: readonly Entry[], points: Points): Constraint[] {
  const [unit, ...others] = entries.flatMap(({ term: { name, args } }) => {
    const ends = name === 'Equals' ? measured(args[0], 'Line', points) : undefined;
    const length = ends && constantValue(args[1] as Term);
    return length ? [{ ends: ends as Pair, length }] : [];
  });
  return unit ? others.map(({ ends, length }) => measure(inRatio(ends, unit.ends, length / unit.length))) : [];
}
