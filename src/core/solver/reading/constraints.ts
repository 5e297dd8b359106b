import { areDistinct, cycleKey, type Pair, type Quad, sidesOf, turns, uniqueBy } from '../../common/lists.ts';
import { constantValue } from '../../language/evaluate.ts';
import { coreOf } from '../../language/shapes.ts';
import { type Call, isCall, type Term } from '../../language/term.ts';
import { type Condition, collinear, onCircle, proportional } from '../../relations/conditions.ts';
import { span } from '../../relations/formula.ts';
import { type NamedFigure, type Statement, statementsIn } from '../../relations/literals.ts';
import { mergeLines } from '../figure/incidence.ts';
import { ahead, clearOfLine, fansOut, inside, meeting, oneOf } from '../figure/order-constraints.ts';
import type { Constraint } from '../figure/sketch.ts';
import type { ParsedInput, Points } from './entries.ts';
import { isStatementGoal } from './goal.ts';
import type { Survey } from './survey.ts';

type Surveyed = Pick<Survey, 'collinearities' | 'circles' | 'polygons'>;

const asMeasure = (constraint: Constraint): Constraint => ({ ...constraint, isMeasure: true });

/** What the literals say about where points lie, for sketching those that have no keypoint. */
export function constraintsOf(entries: readonly ParsedInput[], survey: Surveyed, points: Points): Constraint[] {
  const figure = namedFigure(survey, points);
  return [
    ...survey.collinearities.flatMap(({ points: [a, p, b], isOrdered }) => [
      ...meeting(collinear(p, a, b)),
      ...(isOrdered ? [ahead(a, p, b), ahead(b, p, a)] : []),
    ]),
    ...survey.circles.flatMap(({ points: [first, ...others] }, circle) =>
      others.flatMap((point) => meeting(onCircle(point, figure.circle(circle)), first as number)),
    ),
    ...uniqueBy(survey.polygons, ({ corners }) => cycleKey(corners)).flatMap(({ corners }) => convex(corners)),
    ...entries
      .filter((entry) => !isStatementGoal(entry))
      .flatMap(({ term }) => [
        ...statementsIn(term, figure).flatMap((statement) => ofStatement(statement, survey)),
        ...orderIn(term, points),
      ]),
    ...ofLengths(entries, points),
  ];
}

/** A sketch has no unknown for a radius, so a circle counts only once a point lies on it. */
function namedFigure({ circles, collinearities }: Surveyed, points: Points): NamedFigure {
  const lines = mergeLines(collinearities);
  return {
    point: (name) => points.indexOf(name),
    isOn: (...three) => !areDistinct(...three) || lines.some((line) => three.every((p) => line.points.includes(p))),
    circle(index) {
      const { centre, points: own } = circles[index] as Surveyed['circles'][number];
      return { centre, points: own, radius: span(centre, own[0] as number) };
    },
    circleOf(named) {
      const index = circles.findIndex(({ centre, points: own }) =>
        'kind' in named ? centre === points.one(named.args[0]) && own.length > 0 : named.every((p) => own.includes(p)),
      );
      return index < 0 ? undefined : index;
    },
  };
}

/** The survey has the incidences already. */
function ofStatement({ part, cases }: Statement, { circles }: Surveyed): Constraint[] {
  // Of three cases one is often too thin to sketch, and the sketches would then seem to agree on another.
  if (cases.length > 2) return [];
  const isIncidence = ({ kind }: Condition): boolean => ['between', 'inLine', 'onCircle'].includes(kind);
  const options = cases.map((conditions) =>
    conditions
      .filter((condition) => !isIncidence(condition))
      .flatMap((condition) =>
        meeting(condition, ...(condition.kind === 'tangent' ? circles.flatMap(({ points }) => points) : [])),
      ),
  );
  const constraints = options.length === 1 ? options.flat() : [oneOf(options)];
  return isCall(part, 'Equals', 'Similar', 'Congruent') ? constraints.map(asMeasure) : constraints;
}

/** What a literal says of order and side. */
function orderIn(term: Call, points: Points): Constraint[] {
  const [first = [], second = []] = term.args.map((arg) => points.of(coreOf(arg)) ?? []);
  const [subject, object] = term.args.map((arg) => points.one(isCall(arg, 'Circle') ? arg.args[0] : arg));
  const within = (point: number | undefined, corners: number[]): Constraint[] =>
    point === undefined || corners.length < 3 ? [] : sidesOf(corners).map((side) => inside(corners, point, side));
  if (term.name === 'Counterclockwise') return counterclockwise(points.of(term) ?? []);
  if (term.name === 'CircumscribedTo') return within(object, first);
  if (term.name === 'InscribedIn' || term.name === 'IsIncenterOf') return within(subject, second);
  const ends = [...first, ...second] as Quad;
  return term.name === 'Parallel' && ends.length === 4 && areDistinct(...ends)
    ? [clearOfLine(ends[0], ends[1], ends[2])]
    : [];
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
  if (corners.length === 3) return fansOut(corners);
  return [
    oneOf(
      turns(corners)
        .slice(0, corners.length === 4 ? 2 : undefined)
        .map(fansOut),
    ),
  ];
}

/** Given lengths fix the sketch only up to scale. */
function ofLengths(entries: readonly ParsedInput[], points: Points): Constraint[] {
  const [unit, ...others] = entries.flatMap(({ term: { name, args } }) => {
    const [line] = name === 'Equals' && isCall(args[0], 'LengthOf') ? args[0].args : [];
    const ends = isCall(line, 'Line') ? points.of(line) : undefined;
    const length = ends?.length === 2 && constantValue(args[1] as Term);
    return length ? [{ ends: ends as Pair, length }] : [];
  });
  if (!unit) return [];
  return others.flatMap(({ ends, length }) => {
    const ratio = length / unit.length;
    // A long segment must not be held to a finer tolerance than a short one.
    const weighed = (each: Constraint): Constraint => ({ ...each, formula: each.formula.over(Math.hypot(1, ratio)) });
    return meeting(proportional(ends, unit.ends, ratio))
      .map(weighed)
      .map(asMeasure);
  });
}
