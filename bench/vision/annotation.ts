import { dirname } from 'node:path';
import { getOrInsert, leastBy } from '../../src/core/common/lists.ts';
import { pairByPlace, translatePoints } from '../../src/core/compare/align.ts';
import { type Fact, Facts, Incidences } from '../../src/core/compare/facts.ts';
import { distance } from '../../src/core/geometry/plane.ts';
import { emptyFormalization, type Formalization } from '../../src/core/problem/formalization.ts';
import { type Comparable, translated } from '../../src/core/similarity/similarity.ts';
import { asFormalization, type Rated, type Reading, type ReadPoint } from '../../src/core/vision/reading.ts';
import { readLogicForm } from '../../src/engine/datasets/formats/geometry3k/logic-form.ts';
import { readJson } from '../solver/cases.ts';
import type { Case } from './data.ts';
import { NEAR_PIXELS } from './score.ts';

/** What people wrote down about a diagram, as a judge of a reading. It answers undefined where it cannot tell. */
export interface Judge {
  says(literal: string): boolean | undefined;
  /** Whether a measure, such as `LengthOf(Line(A, B))`, is said to equal another. */
  equates(measure: string): boolean | undefined;
  hasPoint(point: ReadPoint): boolean | undefined;
  /** The point that has a printed name. */
  bearerOf(name: string): ReadPoint | null | undefined;
}

/** IMP-Geometry3K's annotation, and Geometry3K's own, shifted so that as many of their points meet as can. */
export function annotationsOf({ image, truth }: Case): Comparable[] {
  const { points, literals } = readLogicForm(readJson(dirname(image), 'logic_form.json')).formalization;
  const shifts = points.flatMap((from) =>
    truth.points.map((to) => points.map(({ name, x, y }) => ({ name, x: x + to.x - from.x, y: y + to.y - from.y }))),
  );
  const shifted = leastBy(
    shifts,
    (own) => own.filter((point) => truth.points.every((other) => distance(point, other) > NEAR_PIXELS)).length,
  );
  return [truth, { points: shifted ?? [], literals }];
}

/** Annotators miss much, and seldom share a slip with the parser. So what any of them has is taken to be right. */
export function judgeBy(annotations: readonly Comparable[], reading: Reading): Judge {
  const ours = asFormalization(reading);
  const whole = (figure: Comparable): Formalization => ({ ...emptyFormalization(), ...figure });
  const literals = annotations.flatMap((each) => translated(each.literals, translatePoints(whole(each), ours)));
  const partners = annotations.map(({ points }) => pairByPlace(points, ours.points));
  const partnered = new Set(partners.flatMap((each) => [...each.values()]));
  const { says, equates } = literalJudge(literals, ours);
  // The annotations leave out areas, give a diameter to some chord, and place an undrawn centre by eye.
  const isTold = (literal: string): boolean =>
    !/AreaOf|DiameterOf/.test(literal) &&
    reading.points.every(
      ({ name, implied }) => !implied || partnered.has(name) || !literal.includes(` Circle(${name},`),
    );
  return {
    says: (literal) => (isTold(literal) ? says(literal) : undefined),
    equates,
    hasPoint: ({ name, implied }) => (implied ? undefined : partnered.has(name)),
    bearerOf: (printed) => {
      const names = partners.map((each) => each.get(printed));
      const bearer = names.includes(printed) ? printed : names.find((name) => name !== undefined);
      return reading.points.find(({ name }) => name === bearer) ?? null;
    },
  };
}

/** The literals must use the reading's names. */
export function literalJudge(literals: Comparable['literals'], ours: Formalization): Pick<Judge, 'says' | 'equates'> {
  const incidences = new Incidences([...literals, ...ours.literals]);
  const facts = new Facts(literals, incidences);
  const known = new Map<string, Fact | undefined>();
  const factOf = (text: string): Fact | undefined =>
    getOrInsert(known, text, () => new Facts([{ text, origin: 'diagram' }], incidences).all[0]);
  return {
    says: (literal) => {
      const fact = factOf(literal);
      return fact !== undefined && facts.say(fact);
    },
    equates: (measure) => {
      const key = factOf(`Equals(${measure}, 1)`)?.subject ?? '';
      return facts.all.some(({ equates }) => equates?.includes(key));
    },
  };
}

export type Verdicts = Record<'literals' | 'points' | 'names', (Rated & { isRight: boolean })[]>;

/** Everything of the reading that the judge can tell right from wrong. */
export function verdictsOn({ literals, points }: Reading, judge: Judge): Verdicts {
  const told = ({ confidence, risk }: Rated, isRight: boolean | undefined): Verdicts['points'] =>
    isRight === undefined ? [] : [{ confidence, risk, isRight }];
  return {
    literals: literals.flatMap((literal) => told(literal, judge.says(literal.text))),
    points: points.flatMap((point) => told(point, judge.hasPoint(point))),
    names: points.flatMap((point) => {
      const bearer = point.printed && judge.bearerOf(point.name);
      return point.printed && bearer !== undefined ? told(point.printed, bearer === point) : [];
    }),
  };
}
