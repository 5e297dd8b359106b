import { seededRandom } from '../../../src/core/common/random.ts';
import { pointNamedTwice } from '../../../src/core/language/collapse.ts';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { printLiteral } from '../../../src/core/language/print.ts';
import { type Call, pointNamesIn, type Term, walk } from '../../../src/core/language/term.ts';
import type { SolverInput } from '../../../src/core/solver/verdict.ts';
import { along, length, type Point, turned } from '../generated/plane.ts';
import { inputOf, split } from '../generated/scene.ts';
import { errorOf, type TrueFigure } from './judge.ts';
import { TRUE_STATEMENTS } from './true-statements.ts';

/** Keypoints with four decimals meet their literals this well. A statement is false if it is off by the second. */
const HOLDS = 2e-5;
const FAILS = 2e-3;
const MOST_TRIES = 200;

/** Predicates with the same arguments, each of which may be put for another. */
const ALIKE = [
  ['Parallel', 'Perpendicular', 'IsPerpendicularBisectorOf'],
  ['Similar', 'Congruent'],
  ['Parallelogram', 'Rectangle', 'Rhombus', 'Square', 'Trapezoid', 'Kite', 'Concyclic', 'Collinear'],
  ['Isosceles', 'Equilateral', 'Right', 'Regular'],
  ['IsCentroidOf', 'IsIncenterOf', 'IsCircumcenterOf', 'IsOrthocenterOf'],
  ['IsMedianOf', 'IsAltitudeOf', 'IsHypotenuseOf', 'IsMidsegmentOf'],
  ['IsChordOf', 'IsDiameterOf', 'Tangent'],
  ['IsMidpointOf', 'PointLiesOnLine'],
];

export const CHANGES = ['another point', 'another predicate or number', 'a given left out'] as const;

export interface FalseStatement {
  change: (typeof CHANGES)[number];
  input: SolverInput;
}

/** Every true statement in a figure of its own, drawn to scale. */
export function trueStatements(random: () => number): SolverInput[] {
  return Object.values(TRUE_STATEMENTS).flatMap((build) => {
    const scene = build((low, high) => Math.round(low + (high - low) * random()));
    return split(scene.proves, ';').map((statement) =>
      inputOf(`${scene.says}; Prove(${statement.replace(/(.*) = (.*)/, 'Equals($1,$2)')})`, scene),
    );
  });
}

/** Whether the input's keypoints meet its givens and its statement. */
export function isTrueAsDrawn(input: SolverInput): boolean {
  const { givens, statement, figure } = partsOf(input);
  return [...givens, statement].every((each) => errorOf(each, figure) < HOLDS);
}

/**
 * Changes true statements, whose keypoints are to scale, until each is false in a figure that meets its givens. Where a
 * given is left out, the keypoints stay, so that the statement still looks true. A quarter lose their keypoints.
 */
export function falseStatements(theorems: readonly SolverInput[], count: number, seed: number): FalseStatement[] {
  const random = seededRandom(seed);
  const oneOf = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  const made = new Map<string, FalseStatement>();
  while (made.size < count) {
    const [input, change] = [oneOf(theorems), CHANGES[made.size % CHANGES.length] as FalseStatement['change']];
    const { givens, statement, figure } = partsOf(input);
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const witness = change === 'a given left out' ? withPointMoved(figure, oneOf, random) : figure;
      const kept = givens.filter((given) => errorOf(given, witness) < HOLDS);
      const changed =
        change === 'a given left out' ? statement : reworded(statement, change, Object.keys(figure.points), oneOf);
      if (!changed || givens.length - kept.length > 1 || !(errorOf(changed, witness) > FAILS)) continue;
      const literals = [...kept.map(printLiteral), `Prove(${printLiteral(changed)})`];
      made.set(literals.join(), { change, input: { ...input, literals, points: random() < 0.25 ? [] : input.points } });
      break;
    }
  }
  return [...made.values()];
}

type OneOf = <Item>(items: readonly Item[]) => Item;

function partsOf(input: SolverInput): { givens: Call[]; statement: Call; figure: TrueFigure } {
  const terms = input.literals.map((text) => parseLiteral(text).term as Call);
  const points = Object.fromEntries(input.points.map(({ name, x, y }): [string, Point] => [name, [x, y]]));
  const radii = terms
    .filter(({ name }) => name === 'PointLiesOnCircle')
    .map(pointNamesIn)
    .map(([point = '', centre = '']) => [centre, length(points[point] as Point, points[centre] as Point)]);
  return {
    givens: terms.filter(({ name }) => name !== 'Prove'),
    statement: terms.find(({ name }) => name === 'Prove')?.args[0] as Call,
    figure: { points, radii: Object.fromEntries(radii) },
  };
}

/** A little way towards another point or round it, which keeps some of what is said of it. */
function withPointMoved({ points, radii }: TrueFigure, oneOf: OneOf, random: () => number): TrueFigure {
  const [name, other] = [oneOf(Object.keys(points)), oneOf(Object.values(points))];
  const [from, way] = [points[name] as Point, oneOf([-1, 1]) * (1 + random())];
  return { radii, points: { ...points, [name]: oneOf([along(from, other, way / 60), turned(from, other, way)]) } };
}

function reworded(statement: Call, change: FalseStatement['change'], names: string[], oneOf: OneOf): Call | undefined {
  const copy = structuredClone(statement);
  const parts = [...walk(copy)];
  if (change === 'another point') oneOf(parts.filter(({ kind }) => kind === 'point')).name = oneOf(names);
  else if (copy.name !== 'Equals')
    (copy as Term).name = oneOf(ALIKE.find((group) => group.includes(copy.name)) ?? [copy.name]);
  else {
    const number = parts.find(({ kind }) => kind === 'number');
    const [left, right] = copy.args.map(printLiteral);
    if (!number)
      return (
        parseLiteral(`Equals(${left}, ${oneOf([`Mul(2, ${right})`, `Add(1, ${right})`, `Sub(180, ${right})`])})`)
          .term ?? undefined
      );
    number.name = String(
      oneOf([Number(number.name) + 1, 2 * Number(number.name), Math.abs(180 - Number(number.name))]),
    );
  }
  const { term } = parseLiteral(printLiteral(copy));
  return term && !pointNamedTwice(term) ? term : undefined;
}
