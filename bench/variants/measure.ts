import type { Formalization } from '../../src/core/problem/formalization.ts';
import { type Node, readLiteral } from './notation.ts';
import { Ruler, type Unknowns, Unmeasurable } from './ruler.ts';

/** The goal on the keypoints, or why it could not be measured. `misfit` is the worst given's error, as a share. */
export type Measured = { value: number; misfit: number } | { unmeasured: string };

/** The values of a given's two sides. */
type Equation = (unknowns: Unknowns) => [number, number];

/** "CF is an altitude" is written as an equation too, but gives no number. */
const ROLES = ['AltitudeOf', 'MedianOf', 'HypotenuseOf'];
const FITS = 1e-5;
/** First guesses at the variables. A quadratic label has a second root, which is negative. */
const GUESSES = [10, 60, 2];
const STEPS = 40;

/** Fits the scale and the variables to the givens, and then measures the goal. Nothing here is the solver's. */
export function measureGoal(figure: Formalization): Measured {
  const literals = figure.literals.map(({ text }) => readLiteral(text));
  const ruler = new Ruler(figure, literals);
  const goal = literals.find(({ name }) => name === 'Find')?.args?.[0] as Node;
  const givens = literals
    .flatMap(({ name, args }) => (name === 'Equals' ? [args as [Node, Node]] : []))
    .filter((sides) => !sides.some(({ name }) => ROLES.includes(name)));
  try {
    const names = new Set<string>();
    const noting: Unknowns = (name) => names.add(name).size;
    for (const node of [goal, ...givens.flat()]) ruler.value(node, noting);
    let best = { value: Number.NaN, misfit: Infinity };
    // An algebraic label may stand on a reflex angle or a major arc. That is tried if the givens do not fit without.
    for (const reflex of [undefined, ...givens.filter(([part]) => part.name === 'MeasureOf')]) {
      const equations = givens.map((given) => equationOf(ruler, given, given === reflex));
      for (const guess of GUESSES) {
        const unknowns = fitted([...names], equations, guess);
        const misfit = Math.max(0, ...equations.map((equation) => misfitOf(...equation(unknowns))));
        if (misfit < best.misfit / 2) best = { value: ruler.value(goal, unknowns), misfit };
        if (best.misfit < FITS) return best;
      }
    }
    return best;
  } catch (thrown) {
    if (thrown instanceof Unmeasurable) return { unmeasured: thrown.message };
    throw thrown;
  }
}

const misfitOf = (one: number, other: number): number => Math.abs(one - other) / Math.max(Math.abs(one), 1e-9);

function equationOf(ruler: Ruler, [left, right]: [Node, Node], isReflex: boolean): Equation {
  const isOver180 = left.name === 'MeasureOf' && Number(right.name) > 180;
  return (unknowns) => {
    const [measured, other] = [ruler.value(left, unknowns), ruler.value(right, unknowns)];
    return [isReflex || (isOver180 && measured <= 180) ? 360 - measured : measured, other];
  };
}

/** Gauss–Newton, with a little damping for the unknowns that no given fixes. */
function fitted(names: readonly string[], equations: readonly Equation[], guess: number): Unknowns {
  const reading =
    (values: readonly number[]): Unknowns =>
    (name) =>
      values[names.indexOf(name)] as number;
  let values = names.map((name) => (name === 'scale' ? 0.1 : guess));
  for (let step = 0; step < STEPS; step++) {
    const errorsAt = (place: readonly number[]): number[] =>
      equations.map((equation) => equation(reading(place))).map(([one, other]) => one - other);
    const errors = errorsAt(values);
    const slopes = values.map((value, at) =>
      errorsAt(values.with(at, value + 1e-7)).map((error, row) => (error - (errors[row] as number)) / 1e-7),
    );
    const dot = (a: number[], b: number[]): number => a.reduce((sum, each, at) => sum + each * (b[at] as number), 0);
    const rows = slopes.map((own, at) => [
      ...slopes.map((other, column) => dot(own, other) + (column === at ? 1e-6 : 0)),
      dot(own, errors),
    ]);
    const move = solved(rows);
    values = values.map((value, at) => value - (move[at] as number));
    if (move.every((each) => Math.abs(each) < 1e-10)) break;
  }
  return reading(values);
}

/** Gauss–Jordan elimination. Each row ends with its right-hand side. */
function solved(rows: number[][]): number[] {
  rows.forEach((_, at) => {
    const pivot = (rows[at] as number[]).map((each, _, row) => each / (row[at] as number));
    rows.forEach((row, other) => {
      rows[other] =
        other === at ? pivot : row.map((each, column) => each - (row[at] as number) * (pivot[column] as number));
    });
  });
  return rows.map((row) => row.at(-1) as number);
}
