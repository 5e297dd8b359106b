import { cornersOf, sidesOf } from '../../common/lists.ts';
import { along, bearing, distance, distanceTo, type Position, shareAlong, sweep } from '../../geometry/plane.ts';
import { crossesItself, signedArea } from '../../geometry/polygon.ts';
import { constantValue } from '../../language/evaluate.ts';
import { parseLiteral } from '../../language/parse.ts';
import { PREDICATES } from '../../language/predicates.ts';
import { printLiteral } from '../../language/print.ts';
import { pointsIn, renameInTerm } from '../../language/rename.ts';
import { type Call, isCall, pointArgs, pointNamesIn, type Term, walk } from '../../language/term.ts';
import type { Reading, ReadPoint } from '../reading.ts';
import { circleAbout } from './centres.ts';

/** Something that is said of some points. It costs more than nothing where the picture has it otherwise. */
export interface VisibleFact {
  names: string[];
  cost(points: ReadPoint[]): number;
}

const DEGREE = Math.PI / 180;
/** Below `near` a misfit bears a fact out, and above `far` it speaks against it. */
const judged = (misfit: number, near: number, far: number, against: number): number =>
  misfit < near ? -1 : misfit > far ? against : 0;

type Three = [ReadPoint, ReadPoint, ReadPoint];
type Four = [ReadPoint, ReadPoint, ReadPoint, ReadPoint];

/** From 0 to 180. */
function between(a: Position, b: Position, c: Position, d: Position): number {
  return 180 - Math.abs(180 - sweep(bearing(a, b), bearing(c, d)) / DEGREE);
}

const opening = (a: Position, vertex: Position, b: Position): number => between(vertex, a, vertex, b);
const slant = (...ends: Four): number => 90 - Math.abs(90 - between(...ends));
const namesOf = (term: Term | undefined): string[] => (term ? pointNamesIn(term) : []);

/** What literals and lines say that a picture can bear out. Diagrams are not to scale, so measures count for little. */
export function visibleFacts(
  literals: readonly string[],
  lines: readonly (readonly string[])[],
  reading: Reading,
): VisibleFact[] {
  const facts = new Map<string, VisibleFact>();
  const add = <Points extends ReadPoint[]>(
    kind: string,
    names: readonly string[],
    count: Points['length'],
    cost: (...points: Points) => number,
  ): void => {
    if (names.length === count)
      facts.set(`${kind} ${count === 2 ? names.toSorted() : names}`, {
        names: [...names],
        cost: (points) => cost(...(points as Points)),
      });
  };
  const joined = new Set(reading.lines.map(({ ends }) => ends.toSorted().join()));
  const drawn = (ends: readonly string[]): void =>
    add('line', ends, 2, (a: ReadPoint, b: ReadPoint) => (joined.has([a.name, b.name].sort().join()) ? -1 : 1.5));
  const rings = reading.circles.map(({ center, radius }) => ({
    radius,
    center: reading.points.find(({ name }) => name === center) as ReadPoint,
  }));
  const onCircle = (names: readonly string[]): void => {
    for (const name of rings.length > 0 ? names : [])
      add('on circle', [name], 1, (point: ReadPoint) =>
        rings.some((ring) => distanceTo(ring, point) < 0.07 * ring.radius) ? -1 : 3,
      );
  };
  const centre = (names: readonly string[]): void =>
    add('centre', names, 1, (point: ReadPoint) =>
      rings.some(({ center }) => center === point)
        ? point.implied
          ? -2
          : -3
        : circleAbout(point, reading)
          ? -1.5
          : rings.length > 0
            ? 4
            : 0,
    );
  const inLine = (names: readonly string[]): void => {
    if (new Set(names).size === 3)
      add<Three>(
        'in line',
        names,
        3,
        (p, a, b) =>
          judged(180 - Math.max(opening(a, p, b), opening(p, a, b), opening(a, b, p)), 6, 12, 4) +
          Number(opening(a, p, b) < 90),
      );
  };
  const seen = new Set(
    reading.literals.flatMap(({ text }) =>
      valuesIn(parseLiteral(text).term).map(({ what, names }) => `${what} ${names.toSorted()}`),
    ),
  );

  // A question that names its angles by letters mostly speaks of those that the picture numbers.
  const numbered = reading.literals
    .filter(({ text }) => /MeasureOf\(angle/.test(text))
    .map(({ text }) => pointsIn(text).map((name) => reading.points.find((point) => point.name === name)) as Three);

  for (const ends of lines) drawn(ends);
  for (const literal of literals.flatMap((text) => parseLiteral(text).term ?? [])) {
    const [first, second] = literal.args.map(namesOf) as [string[], string[] | undefined];
    const all = namesOf(literal);
    for (const term of walk(literal)) {
      const names = isCall(term) ? pointArgs(term) : null;
      if (isCall(term, 'Circle')) centre(namesOf(term.args[0]));
      if (!names || !isCall(term)) continue;
      if (term.name === 'Line') drawn(names);
      if (term.name === 'Arc') onCircle(names.slice(-2));
      if (term.name === 'Angle') for (const ends of sidesOf(names).slice(0, -1)) drawn(ends);
      if (term.name === 'Angle' && numbered.length > 0)
        add<Three>('numbered', names, 3, (...angle) => (numbered.some((other) => isSameAngle(angle, other)) ? -2 : 0));
      if (PREDICATES[term.name].symmetry !== 'cycle' || names.length < 3) continue;
      for (const side of sidesOf(names)) drawn(side);
      add('polygon', names, names.length, (...corners: ReadPoint[]) =>
        crossesItself(corners) ||
        cornersOf([...corners.keys()]).some((corner) => opening(...(corner.map((at) => corners[at]) as Three)) > 176)
          ? 3
          : 0,
      );
    }
    for (const { what, names } of valuesIn(literal))
      add(what, names, names.length, (...points: ReadPoint[]) =>
        seen.has(`${what} ${points.map(({ name }) => name).sort()}`) ? -1.5 : 0,
      );
    switch (literal.name) {
      case 'PointLiesOnLine':
        inLine(all);
        break;
      case 'PointLiesOnCircle':
      case 'IsChordOf':
        onCircle(first);
        break;
      case 'IsDiameterOf':
        onCircle(first);
        inLine([...(second ?? []), ...first]);
        break;
      case 'InscribedIn':
        onCircle(isCall(literal.args[1], 'Circle') ? first : []);
        break;
      case 'CircumscribedTo':
        onCircle(isCall(literal.args[0], 'Circle') ? (second ?? []) : []);
        break;
      case 'IntersectAt':
        for (const each of literal.args)
          isCall(each, 'Circle') ? onCircle(all.slice(-1)) : inLine([...all.slice(-1), ...namesOf(each)]);
        break;
      case 'IsMidpointOf':
        if (isCall(literal.args[1], 'Line'))
          add<Three>('midpoint', all, 3, (m, a, b) =>
            judged(distance(m, along({ from: a, to: b }, 0.5)) / distance(a, b), 0.08, 0.2, 3),
          );
        break;
      case 'Parallel':
        add<Four>('parallel', all, 4, (...ends) => judged(slant(...ends), 6, 15, 3));
        break;
      case 'Perpendicular':
      case 'IsPerpendicularBisectorOf':
        add<Four>('square', all, 4, (...ends) => judged(90 - slant(...ends), 6, 20, 3));
        break;
      case 'Tangent':
        if (isCall(literal.args[0], 'Line'))
          add<[ReadPoint, ReadPoint]>('tangent', first, 2, (from, to) =>
            judged(
              Math.min(
                ...rings.map(({ center, radius }) =>
                  Math.abs(distance(center, along({ from, to }, shareAlong({ from, to }, center))) / radius - 1),
                ),
              ),
              0.08,
              0.25,
              rings.length > 0 ? 3 : 0,
            ),
          );
        break;
      case 'Counterclockwise':
        add('turn', all, all.length, (...corners: ReadPoint[]) => (signedArea(corners) < 0 ? -0.5 : 2));
        break;
      case 'Equals': {
        const size =
          isCall(literal.args[0], 'MeasureOf') && isCall(literal.args[0].args[0], 'Angle')
            ? constantValue(literal.args[1] as Term)
            : null;
        if (size !== null)
          add<Three>('angle', first, 3, (...angle) => judged(Math.abs(opening(...angle) - size), 10, 30, 2) * 0.7);
        if (literal.args.every((side) => isCall(side, 'LengthOf')))
          add<Four>(
            'equal',
            all,
            4,
            (a, b, c, d) => judged(Math.abs(Math.log(distance(a, b) / distance(c, d))), 0.1, 0.35, 1) * 0.7,
          );
      }
    }
  }
  return [...facts.values()];
}

function isSameAngle([a, vertex, b]: Three, [c, other, d]: Three): boolean {
  const alike = (one: Position, two: Position): boolean => opening(one, vertex, two) < 5;
  return vertex === other && ((alike(a, c) && alike(b, d)) || (alike(a, d) && alike(b, c)));
}

/** A literal without its points' names, which a reading may have word for word. */
function valuesIn(literal: Call | null): { what: string; names: string[] }[] {
  const names = [...new Set(namesOf(literal ?? undefined))];
  if (!literal || names.length === 0 || literal.name.startsWith('PointLiesOn')) return [];
  const what = printLiteral(renameInTerm(literal, new Map(names.map((name) => [name, 'P'])))).replace(/\s/g, '');
  // A ray may be named by any of its points, so an angle's vertex counts by itself too.
  const angle = [...walk(literal)].find((part) => isCall(part, 'Angle') && part.args.length === 3);
  return [{ what, names }, ...(isCall(angle, 'Angle') ? [{ what: `at ${what}`, names: namesOf(angle.args[1]) }] : [])];
}
