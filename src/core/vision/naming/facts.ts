import { cornersOf, sidesOf, type Triple } from '../../common/lists.ts';
import { angleAt, type Position, type Ring } from '../../geometry/plane.ts';
import { crossesItself, signedArea } from '../../geometry/polygon.ts';
import { parseLiteral } from '../../language/parse.ts';
import { PREDICATES } from '../../language/predicates.ts';
import { printLiteral } from '../../language/print.ts';
import { pointsIn, renameInTerm } from '../../language/rename.ts';
import { type Call, isCall, pointArgs, pointNamesIn, type Term, walk } from '../../language/term.ts';
import { type Condition, type ConditionKind, collinear, onCircle } from '../../relations/conditions.ts';
import { unknown } from '../../relations/formula.ts';
import { type NamedFigure, statementsIn } from '../../relations/literals.ts';
import { type Cost, cheapest, type Features, NO_COST, total, weigh } from '../costs.ts';
import type { Reading, ReadPoint } from '../reading.ts';
import { circleAbout } from './centres.ts';

/** Something that is said of some points. It costs more than nothing where the picture has it otherwise. */
export interface VisibleFact {
  names: string[];
  cost(points: ReadPoint[]): Cost;
}

type VisibleKind = keyof Features<'relationHolds'>;

/**
 * Below `near` a deviation bears a relation out, and above `far` it speaks against it. Angles are in degrees, and a
 * distance is a share of its segment or radius. Diagrams are not to scale, so measures have more room.
 */
const TOLERANCES: Record<VisibleKind, { near: number; far: number }> = {
  between: { near: 0.025, far: 0.05 },
  onCircle: { near: 0.07, far: 0.07 },
  tangent: { near: 0.08, far: 0.25 },
  atMean: { near: 0.08, far: 0.2 },
  parallel: { near: 6, far: 15 },
  perpendicular: { near: 6, far: 20 },
  angleOf: { near: 10, far: 30 },
  equalLengths: { near: 0.1, far: 0.35 },
};
/** In degrees. A polygon has no corner that is flatter. */
const FLATTEST_CORNER = 176;
/** In degrees. Two points that are seen so close together from a vertex lie on one ray. */
const ON_ONE_RAY = 5;

const isVisible = (kind: ConditionKind): kind is VisibleKind => kind in TOLERANCES;

type Three = [ReadPoint, ReadPoint, ReadPoint];

const namesOf = (term: Term | undefined): string[] => (term ? pointNamesIn(term) : []);

/** What literals and lines say that a picture can bear out. */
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
    featuresOf: (...points: Points) => Features<'namedFact'>,
  ): void => {
    if (names.length === count)
      facts.set(`${kind} ${count === 2 ? names.toSorted() : names}`, {
        names: [...names],
        cost: (points) => weigh('namedFact', featuresOf(...(points as Points))),
      });
  };
  const joined = new Set(reading.lines.map(({ ends }) => ends.toSorted().join()));
  const drawn = (ends: readonly string[]): void =>
    add('line', ends, 2, (a: ReadPoint, b: ReadPoint) =>
      joined.has([a.name, b.name].sort().join()) ? { isDrawn: true } : { isUndrawn: true },
    );
  const rings = reading.circles.map(({ center, radius }) => ({
    radius,
    center: reading.points.find(({ name }) => name === center) as ReadPoint,
  }));
  const centre = (names: readonly string[]): void =>
    add('centre', names, 1, (point: ReadPoint) => {
      if (rings.some(({ center }) => center === point))
        return point.implied ? { isImpliedCentre: true } : { isDottedCentre: true };
      return circleAbout(point, reading) ? { isNearCentre: true } : { isNoCentre: rings.length > 0 };
    });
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
    const all = namesOf(literal);
    for (const term of walk(literal)) {
      const names = isCall(term) ? pointArgs(term) : null;
      if (isCall(term, 'Circle')) centre(namesOf(term.args[0]));
      if (!names || !isCall(term)) continue;
      if (term.name === 'Line') drawn(names);
      if (term.name === 'Angle') for (const ends of sidesOf(names).slice(0, -1)) drawn(ends);
      if (term.name === 'Angle' && numbered.length > 0)
        add<Three>('numbered', names, 3, (...angle) => ({
          isNumberedAngle: numbered.some((other) => isSameAngle(angle, other)),
        }));
      if (PREDICATES[term.name].symmetry !== 'cycle' || names.length < 3) continue;
      for (const side of sidesOf(names)) drawn(side);
      add('polygon', names, names.length, (...corners: ReadPoint[]) => ({
        isNoPolygon:
          crossesItself(corners) || cornersOf(corners).some((corner) => angleAt(...corner) > FLATTEST_CORNER),
      }));
    }
    for (const { what, names } of valuesIn(literal))
      add(what, names, names.length, (...points: ReadPoint[]) => ({
        isPrintedValue: seen.has(`${what} ${points.map(({ name }) => name).sort()}`),
      }));
    if (literal.name === 'Counterclockwise')
      add('turn', all, all.length, (...corners: ReadPoint[]) =>
        signedArea(corners) < 0 ? { turnsAsSaid: true } : { turnsOtherWay: true },
      );
    for (const fact of relationFacts(literal, rings)) facts.set(fact.key, fact);
  }
  return [...facts.values()];
}

/** The literal's relations. Which of the picture's circles it means is not known, so the one that fits best counts. */
function relationFacts(literal: Call, rings: readonly Ring[]): (VisibleFact & { key: string })[] {
  const names = [...new Set(pointNamesIn(literal))];
  // After the named points' coordinates come those of the circle's centre, and its radius.
  const circle = { centre: names.length, radius: unknown(2 * names.length + 2), points: [] };
  const x = new Float64Array(2 * names.length + 3);
  const figure: NamedFigure = {
    point: (name) => names.indexOf(name),
    isOn: (point, ...ends) => ends.includes(point),
    circle: () => circle,
    circleOf: (named) => ('kind' in named && rings.length > 0 ? 0 : undefined),
  };
  const costOf = ({ kind, points, deviation, size }: Condition): Cost => {
    if (!isVisible(kind)) return NO_COST;
    // Questions also say "on AB" of a point on its extension.
    const away = (kind === 'between' ? collinear(...(points as Triple)).deviation : deviation)(x) / (size?.at(x) ?? 1);
    const { near, far } = TOLERANCES[kind];
    const isOnExtension = kind === 'between' && deviation(x) / (size?.at(x) ?? 1) > away + near;
    const cost =
      away < near ? weigh('relationHolds', { [kind]: true }) : weigh('relationFails', { [kind]: away > far });
    return isOnExtension ? total(cost, weigh('namedFact', { isOnExtension })) : cost;
  };
  const arcEnds = [...walk(literal)].flatMap((part) =>
    isCall(part, 'Arc') && rings.length > 0 ? (pointArgs(part) ?? []) : [],
  );
  const statements = [
    ...statementsIn(literal, figure).map(({ cases }) => cases),
    ...arcEnds.map((end) => [[onCircle(names.indexOf(end), circle)]]),
  ];
  return statements
    .flatMap((cases) => (cases.length > 1 ? [cases] : cases.flat().map((condition) => [[condition]])))
    .map((cases) => {
      const points = [...new Set(cases.flat().flatMap((condition) => condition.points))];
      const named = points.filter((point) => point !== circle.centre);
      const best = (): Cost => cheapest(cases.map((each) => total(...each.map(costOf))));
      return {
        key: cases
          .flat()
          .map(({ kind, points }) => `${kind} ${points.map((point) => names[point])}`)
          .join(),
        names: named.map((point) => names[point] as string),
        cost(placed) {
          for (const [index, at] of placed.entries()) x.set([at.x, at.y], 2 * (named[index] as number));
          if (named.length === points.length) return best();
          return cheapest(
            rings.map(({ center, radius }) => {
              x.set([center.x, center.y, radius], 2 * circle.centre);
              return best();
            }),
          );
        },
      };
    });
}

function isSameAngle([a, vertex, b]: Three, [c, other, d]: Three): boolean {
  const alike = (one: Position, two: Position): boolean => angleAt(one, vertex, two) < ON_ONE_RAY;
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
