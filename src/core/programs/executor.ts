import { parseQuantity } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { Formula } from '../relations/formula.ts';
import { polynomialRoots, scannedRoots } from '../solver/algebra/roots.ts';
import { isMisread, isOperand, isReadable, type Operands } from './loading.ts';
import { formulaOf, OPERATORS } from './operators.ts';

/**
 * A model of PGPSNet's executor, which goes through a program once and solves each step when it is reached. The model is
 * cautious: it takes a step with one unknown, or a linear one with several, and refuses what the executor might not manage.
 */

export interface Step {
  operator: string;
  operands: string[];
}

/** A value in terms of the unknowns that are still open. */
interface Value {
  open: string[];
  at(given: (unknown: string) => number): number;
}

/** What the steps so far have made of each number, letter and unknown. */
export type Bindings = ReadonlyMap<string, Value>;

const NOWHERE = new Float64Array();
const TOLERANCE = 1e-9;
/** Every denominator up to 16 divides it. */
const COMMON_DENOMINATOR = 720_720;

const constant = (value: number): Value => ({ open: [], at: () => value });
const unknown = (name: string): Value => ({ open: [name], at: (given) => given(name) });
const isLetter = (name: string): boolean => /^[a-z]$/.test(name);

/** Undefined unless PGPSNet surely runs the steps. The last of them is `Get`. */
export function execute(steps: readonly Step[], operands: Operands): number | undefined {
  const last = steps.at(-1);
  if (last?.operator !== 'Get' || last.operands.length !== 1) return undefined;
  if (!steps.every((step) => step.operands.every((name) => isOperand(name, operands)))) return undefined;
  let bindings = firstBindings(operands);
  for (const step of steps.slice(0, -1)) bindings &&= afterStep(bindings, step);
  const [goal = ''] = last.operands;
  // Only a step gives π its value.
  const hasPi = goal.startsWith('N') && operands.numbers[Number(goal.slice(1))]?.includes('\\pi');
  return bindings && !hasPi ? solvedValue(bindings, goal) : undefined;
}

export function firstBindings({ numbers }: Operands): Bindings | undefined {
  if (!numbers.every(isReadable)) return undefined;
  const bindings = new Map<string, Value>();
  for (const [place, number] of numbers.entries()) {
    const term = isMisread(number) ? null : parseQuantity(number);
    if (!term) continue;
    const at: Value['at'] = (given) => formulaOf(term, (leaf) => Formula.of(given(printLiteral(leaf)))).at(NOWHERE);
    const open = new Set<string>();
    at((name) => open.add(name).size);
    if ([...open].every(isLetter)) bindings.set(`N${place}`, { open: [...open], at });
  }
  return bindings;
}

export function solvedValue(bindings: Bindings, name: string): number | undefined {
  const value = bindings.get(name);
  return value?.open.length === 0 ? value.at(Number) : undefined;
}

/** The unknowns that the step would have if it came next. */
export function unknownsOf(bindings: Bindings, { operands }: Step): string[] {
  return [...new Set(operands.flatMap((name) => valueIn(bindings, name)?.open ?? []))];
}

export function afterStep(bindings: Bindings, step: Step): Bindings | undefined {
  const operator = Object.hasOwn(OPERATORS, step.operator) ? OPERATORS[step.operator] : undefined;
  const values = step.operands.flatMap((name) => valueIn(bindings, name) ?? []);
  if (!operator?.counts(values.length) || values.length < step.operands.length) return undefined;
  const residual: Value = {
    open: unknownsOf(bindings, step),
    at(given) {
      const [left, right] = operator.equation(...values.map((value) => Formula.of(value.at(given))));
      return left.at(NOWHERE) - right.at(NOWHERE);
    },
  };
  const [first, ...others] = residual.open;
  if (first === undefined) return bindings;
  if (others.length > 0) return eliminated(bindings, residual);

  const at = (value: number): number => residual.at(() => value);
  const places = values.flatMap(({ open }, place) => (open.length > 0 ? place : []));
  const [place = -1] = places;
  const isAlone = places.length === 1 && [1, 2].every((probe) => values[place]?.at(() => probe) === probe);
  const isAngle = operator.angles?.includes(place);
  if (places.some((each) => operator.angles?.includes(each)) && !isAlone) return undefined;
  const isBase = isAlone && operator.exponent !== undefined && place !== operator.exponent;
  const roots = isAngle
    ? // The inverse of a tangent is never obtuse.
      scannedRoots(at, 0, step.operator === 'Gtan' ? 90 : 180)
    : (quadraticRoots(at) ?? (isBase ? scannedRoots(at, TOLERANCE, Infinity) : []));
  const root = roots.find((each) => each > TOLERANCE) ?? roots.at(-1);
  return root === undefined ? undefined : bound(bindings, first, constant(root));
}

function valueIn(bindings: Bindings, name: string): Value | undefined {
  if (name.startsWith('C')) return constant(Number(name.slice(1)));
  return bindings.get(name) ?? (name.startsWith('N') ? undefined : unknown(name));
}

/** In rising order. Undefined for what is no polynomial of degree 2 or less. */
function quadraticRoots(at: (value: number) => number): number[] | undefined {
  const [low, middle, high] = [-1, 0, 1].map(at) as [number, number, number];
  const noise = TOLERANCE * Math.max(Math.abs(low), Math.abs(middle), Math.abs(high), 1);
  const [c, b, a] = [middle, (high - low) / 2, (high + low) / 2 - middle].map((each) =>
    Math.abs(each) < noise / 1e3 ? 0 : each,
  ) as [number, number, number];
  if (![2.7, 31.3].every((x) => Math.abs(a * x * x + b * x + c - at(x)) < noise * 1e3)) return undefined;
  if (a === 0) return b === 0 ? [] : [-c / b];
  return polynomialRoots([c, b, a]);
}

/** The last unknown is written in terms of the others, with letters before `V0`. What was known of those is forgotten. */
function eliminated(bindings: Bindings, residual: Value): Bindings | undefined {
  const offset = residual.at(() => 0);
  const slopes = new Map(residual.open.map((name) => [name, residual.at((each) => Number(each === name)) - offset]));
  const linear = (names: string[], given: (name: string) => number): number =>
    names.reduce((sum, name) => sum + (slopes.get(name) ?? 0) * given(name), offset);
  const probe = (name: string): number => Math.sqrt(2 + 3 * residual.open.indexOf(name));
  const isLinear = Math.abs(linear(residual.open, probe) - residual.at(probe)) < TOLERANCE * (1 + Math.abs(offset));
  // Around a root the executor prints brackets that it cannot read back.
  const isRational = (value: number): boolean =>
    Math.abs(value * COMMON_DENOMINATOR - Math.round(value * COMMON_DENOMINATOR)) < 1e-4 ||
    Math.abs(value * 1e4 - Math.round(value * 1e4)) < 1e-6;
  if (!isLinear || ![offset, ...slopes.values()].every(isRational)) return undefined;
  const open = residual.open
    .filter((name) => Math.abs(slopes.get(name) ?? 0) > TOLERANCE)
    .sort((a, b) => Number(isLetter(b)) - Number(isLetter(a)) || (a < b ? -1 : 1));
  const last = open.pop();
  if (last === undefined) return undefined;
  const rest = new Map([...bindings].filter(([name]) => !open.includes(name)));
  return bound(rest, last, { open, at: (given) => -linear(open, given) / (slopes.get(last) as number) });
}

/**
 * Gives the name its value. A solved value is substituted everywhere. One that still has unknowns is substituted only
 * if the name is a letter, and only into values that are not a letter's.
 */
function bound(bindings: Bindings, name: string, value: Value): Bindings {
  const isSolved = value.open.length === 0;
  const substituted = (other: Value): Value => ({
    open: [...new Set(other.open.flatMap((each) => (each === name ? value.open : each)))],
    at: (given) => other.at((each) => (each === name ? value.at(given) : given(each))),
  });
  const entries = [...bindings].map(([own, other]): [string, Value] => [
    own,
    other.open.includes(name) && (isSolved || (isLetter(name) && !isLetter(own))) ? substituted(other) : other,
  ]);
  return new Map(entries).set(name, value);
}
