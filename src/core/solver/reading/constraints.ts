import {
  areDistinct,
  cornersOf,
  cycleKey,
  type Pair,
  type Quad,
  sidesOf,
  type Triple,
  turns,
  uniqueBy,
} from '../../common/lists.ts';
import { constantValue } from '../../language/evaluate.ts';
import { type Call, isCall, type Term, walk } from '../../language/term.ts';
import * as condition from '../figure/conditions.ts';
import { type CollinearPoints, mergeLines } from '../figure/incidence.ts';
import type { Constraint } from '../figure/sketch.ts';
import type { ParsedInput, Points } from './entries.ts';
import { coreOf, isPolygonTerm } from './shapes.ts';
import type { Survey } from './survey.ts';

const { ahead, anglesInRatio, centreOf, equidistant, inRatio, inside, offLine, oneOf, parallel, perpendicular } =
  condition;

type Incidences = Pick<Survey, 'collinearities' | 'circles' | 'polygons'>;

const asMeasure = (constraint: Constraint): Constraint => ({ ...constraint, isMeasure: true });

/** What the literals say about where points lie, for sketching those that have no keypoint. */
export function constraintsOf(entries: readonly ParsedInput[], survey: Incidences, points: Points): Constraint[] {
  const calls = entries.flatMap(({ term }) => [...walk(term)].filter((part) => isCall(part)));
  return [
    ...survey.collinearities.flatMap(({ points: [a, p, b], isOrdered }) => [
      condition.collinear(a, p, b),
      ...(isOrdered ? [ahead(a, p, b), ahead(b, p, a)] : []),
    ]),
    ...survey.circles.flatMap(({ centre, points: [first, ...others] }) =>
      others.map((point) => inRatio([centre, point], [centre, first as number])),
    ),
    ...uniqueBy(survey.polygons, ({ corners }) => cycleKey(corners)).flatMap(({ corners }) => convex(corners)),
    ...calls.flatMap((term) => ofShape(term, points.of(coreOf(term)) ?? [])),
    ...entries.flatMap(({ term }) => ofStatement(term, survey, points)),
    ...ofLengths(entries, points),
  ];
}

/** A polygon that only its literal describes is taken to be convex. */
export function convex(corners: number[]): Constraint[] {
  return sidesOf(corners).flatMap((side) =>
    corners.flatMap((p) => (side.includes(p) ? [] : [inside(corners, p, side)])),
  );
}

/** It need not be convex, so each sketch divides it into triangles in another way. */
function counterclockwise(corners: number[]): Constraint[] {
  if (corners.length < 3 || !areDistinct(...corners)) return [];
  return corners.length === 3
    ? condition.fansOut(corners)
    : [
        oneOf(
          turns(corners)
            .slice(0, corners.length === 4 ? 2 : undefined)
            .map(condition.fansOut),
        ),
      ];
}

const alike = (segments: Pair[]): Constraint[] => segments.slice(1).map((each) => inRatio(each, segments[0] as Pair));

function ofShape({ name }: Call, corners: number[]): Constraint[] {
  const [a, b, c, d] = corners as Quad;
  const isOneOf = (...names: string[]): boolean => corners.length > 2 && names.includes(name);
  const isEquiangular = isOneOf('Regular', 'Rectangle', 'Square');
  return [
    ...(isOneOf('Parallelogram', 'Rectangle', 'Rhombus', 'Square') ? [parallel(a, b, c, d), parallel(b, c, d, a)] : []),
    ...(isOneOf('Regular', 'Equilateral', 'Rhombus', 'Square') ? alike(sidesOf(corners)) : []),
    ...(isEquiangular ? cornersOf(corners).map((corner) => condition.angleOf(corner, 180 - 360 / corners.length)) : []),
    ...(isOneOf('Trapezoid') ? [oneOf([parallel(a, b, c, d), parallel(b, c, d, a)])] : []),
    ...(isOneOf('Kite') ? [perpendicular(a, c, b, d), oneOf([inRatio([a, b], [a, d]), inRatio([b, a], [b, c])])] : []),
    ...(isOneOf('Isosceles') && corners.length === 4 ? [inRatio([a, c], [b, d])] : []),
  ];
}

const incentre = (point: number, corners: number[]): Constraint[] =>
  sidesOf(corners).flatMap((side) => [
    inside(corners, point, side),
    equidistant(point, side, corners.slice(0, 2) as Pair),
  ]);

function ofStatement(term: Call, survey: Incidences, points: Points): Constraint[] {
  const [first = [], second = []] = term.args.map((arg) => points.of(coreOf(arg)) ?? []);
  const [subject, object] = term.args.map((arg) => points.one(isCall(arg, 'Circle') ? arg.args[0] : arg));
  if (term.name === 'Equals') return ofEquation(term, survey, points).map(asMeasure);
  if (term.name === 'Counterclockwise') return counterclockwise(points.of(term) ?? []);
  if (term.name === 'RightAngle') return first.length === 3 ? [condition.angleOf(first as Triple, 90)] : [];
  if (term.name === 'IsMidsegmentOf' || (term.name === 'IsMedianOf' && second.length === 4)) {
    const isEndOnSide = ({ points: [a, p, b] }: CollinearPoints): boolean =>
      first.includes(p) && second.includes(a) && second.includes(b);
    return survey.collinearities.filter(isEndOnSide).flatMap(({ points: [a, p, b] }) => centreOf(p, [a, b]));
  }
  if (subject !== undefined) return second.length > 1 ? ofCentre(term, subject, second) : [];
  if (object === undefined)
    return first.length === 2 ? ofLine(term, first as Pair, second) : ofTwoPolygons(term, first, second);
  if (term.name === 'CircumscribedTo') return first.length > 2 ? incentre(object, first) : [];
  const onCircle = survey.circles.flatMap(({ centre, points: on }) => (centre === object ? on : []));
  const contact =
    term.name === 'Tangent' && first.length === 2 ? contactOf(first as Pair, onCircle, survey) : undefined;
  return contact === undefined ? [] : [perpendicular(object, contact, ...(first as Pair))];
}

function contactOf(ends: Pair, onCircle: number[], { collinearities }: Incidences): number | undefined {
  const line = mergeLines(collinearities).find(({ points }) => ends.every((end) => points.includes(end)));
  return (line?.points ?? ends).find((point) => onCircle.includes(point));
}

function ofCentre({ name, args }: Call, point: number, corners: number[]): Constraint[] {
  if (name === 'IsMidpointOf') return isCall(args[1], 'Line') ? centreOf(point, corners) : [];
  if (!isPolygonTerm(coreOf(args[1]))) return [];
  if (name === 'IsCentroidOf') return centreOf(point, corners);
  if (name === 'IsIncenterOf' || name === 'InscribedIn') return incentre(point, corners);
  if (name === 'IsCircumcenterOf') return alike(corners.map((corner) => [point, corner]));
  return name === 'IsOrthocenterOf' ? turns(corners as Triple).map(([a, b, c]) => perpendicular(a, point, b, c)) : [];
}

function ofLine({ name }: Call, ends: Pair, other: number[]): Constraint[] {
  const [a, b, c] = other as Triple;
  const base = other.filter((corner) => !ends.includes(corner)) as Pair;
  const tip = ends.find((end) => !other.includes(end));
  if (other.length === 2) {
    if (name === 'Parallel')
      return [parallel(...ends, a, b), ...(areDistinct(...ends, a, b) ? [offLine(...ends, a)] : [])];
    if (name === 'Perpendicular') return [perpendicular(...ends, a, b)];
    return name === 'IsPerpendicularBisectorOf' ? ends.map((end) => inRatio([end, a], [end, b])) : [];
  }
  if (other.length !== 3 || base.length !== 2 || tip === undefined) return [];
  if (name === 'IsAltitudeOf') return [perpendicular(...ends, ...base)];
  if (name === 'IsMedianOf') return [inRatio([tip, base[0]], [tip, base[1]])];
  return name === 'BisectsAngle' && ends.includes(b)
    ? [a, c].map((end) => anglesInRatio([end, b, tip], [a, b, c], 0.5))
    : [];
}

function ofTwoPolygons({ name }: Call, first: number[], second: number[]): Constraint[] {
  if ((name !== 'Similar' && name !== 'Congruent') || first.length < 3 || first.length !== second.length) return [];
  return cornersOf(first).map((corner, index) => asMeasure(anglesInRatio(corner, cornersOf(second)[index] as Triple)));
}

function measured(term: Term | undefined, of: 'Line' | 'Angle' | 'Arc', points: Points): number[] | undefined {
  const found = isCall(term, 'LengthOf', 'MeasureOf') && isCall(term.args[0], of) ? points.of(term.args[0]) : undefined;
  return found?.length === (of === 'Angle' ? 3 : 2) ? found : undefined;
}

function ofEquation({ args: [left, right] }: Call, survey: Incidences, points: Points): Constraint[] {
  const [one, other] = [left, right].map((side) => measured(side, 'Line', points));
  if (one && other) return [inRatio(one as Pair, other as Pair)];
  const arc = isCall(left, 'MeasureOf') ? measured(left, 'Arc', points) : undefined;
  const centre = survey.circles.find((circle) => arc?.every((end) => circle.points.includes(end)))?.centre;
  const angle = (arc && centre !== undefined ? [arc[0], centre, arc[1]] : measured(left, 'Angle', points)) as
    | Triple
    | undefined;
  const size = constantValue(right as Term);
  if (angle && size !== null && size < 180) return [condition.angleOf(angle, size)];
  const twin = measured(right, 'Angle', points) as Triple | undefined;
  return angle && twin ? [anglesInRatio(angle, twin)] : [];
}

/** Given lengths fix the sketch only up to scale. */
function ofLengths(entries: readonly ParsedInput[], points: Points): Constraint[] {
  const [unit, ...others] = entries.flatMap(({ term: { name, args } }) => {
    const ends = name === 'Equals' ? measured(args[0], 'Line', points) : undefined;
    const length = ends && constantValue(args[1] as Term);
    return length ? [{ ends: ends as Pair, length }] : [];
  });
  return unit ? others.map(({ ends, length }) => asMeasure(inRatio(ends, unit.ends, length / unit.length))) : [];
}
