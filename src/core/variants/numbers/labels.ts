import { drawSample } from '../../common/random.ts';
import { OPERATIONS } from '../../language/evaluate.ts';
import { INFIX } from '../../language/print.ts';
import { atomsOf, isCall, type Term, walk } from '../../language/term.ts';
import { call } from '../../solver/figure/terms.ts';
import { commonDivisor, isWhole, placesOf } from '../exact.ts';

/** The value that a literal gives a part, such as `12`, `5√3` or `3x + 7`, and which of its numbers can change. */
export interface Label {
  term: Term;
  /** The number that sets its size freely: the 12, the 5, the 7. */
  size?: Term;
  /** The number that multiplies its variable. */
  coefficient?: Term;
  hasVariable: boolean;
}

/** New values for some of a label's numbers. */
export type Numbers = ReadonlyMap<Term, number>;

type ValueOfVariable = (name: string) => number;

const COEFFICIENTS = { least: 2, reach: 4 };
/** A label's constant may grow to this, or to twice what it was. */
const PLAIN_CONSTANT = 25;

/** Whether it has only numbers and variables. */
export function isArithmetic(term: Term): boolean {
  if (!isCall(term)) return term.kind === 'number' || term.kind === 'pi' || term.kind === 'variable';
  return (INFIX.includes(term.name) || term.name === 'RatioOf') && term.args.every(isArithmetic);
}

function valueOfLabel(term: Term, numbers: Numbers, variable: ValueOfVariable): number {
  if (isCall(term))
    return OPERATIONS[term.name]?.(...term.args.map((arg) => valueOfLabel(arg, numbers, variable))) as number;
  if (term.kind === 'number') return numbers.get(term) ?? Number(term.name);
  return term.kind === 'pi' ? Math.PI : variable(term.name);
}

/** √3 is read as 1√3, whose 1 takes no room. So it can become 2√3. */
function withFactor(term: Term): Term {
  const one: Term = { kind: 'number', name: '1', span: { from: term.span.from, to: term.span.from } };
  return isCall(term, 'SqrtOf') && term.args[0]?.kind === 'number' ? call('Mul', one, term) : term;
}

export function labelOf(written: Term): Label {
  const term = withFactor(written);
  const hasVariable = atomsOf(term, 'variable').length > 0;
  const rise = (number: Term, from: number, variable: number): number =>
    valueOfLabel(term, new Map([[number, from + 1]]), () => variable) -
    valueOfLabel(term, new Map([[number, from]]), () => variable);
  const size = atomsOf(term, 'number').find(
    (number) => rise(number, 2, 3) !== 0 && Math.abs(rise(number, 2, 3) - rise(number, 5, 7)) < 1e-9,
  );
  const products = [...walk(term)].filter((part) => isCall(part, 'Mul'));
  const coefficient = products
    .filter((product) => (size || product === term) && atomsOf(product, 'variable').length > 0)
    .map(({ args }) => args[0] as Term)
    .find(({ kind, name }) => kind === 'number' && isWhole(Number(name)));
  return { term, size, coefficient, hasVariable };
}

/** The least step of its size: 1, or 0.1 for a number with one decimal. */
export const stepOf = ({ size }: Label): number => 10 ** -Math.min(3, placesOf(Number(size?.name ?? 1)));

/** How much the label's value grows when its size grows by 1. */
export const unitOf = (label: Label): number => lineOf(label, new Map(), () => 1).unit;

/** The label's value as `offset + unit · size`. */
function lineOf({ term, size }: Label, numbers: Numbers, variable: ValueOfVariable): { offset: number; unit: number } {
  const at = (value: number): number => valueOfLabel(term, new Map(numbers).set(size as Term, value), variable);
  const offset = at(0);
  return { offset, unit: at(1) - offset };
}

/** Whether a textbook would print the label with this size: not 1√3, 4/2 or 0.5 where there was a whole number. */
export function suitsAsSize(label: Label, size: number): boolean {
  if (!(size > 1e-6) || !isWhole(size / stepOf(label))) return false;
  const parent = [...walk(label.term)].find((part) => isCall(part) && part.args[0] === label.size);
  if (parent?.name === 'Mul') return size > 1.5;
  if (!isCall(parent, 'Div', 'RatioOf')) return true;
  const bottom = Number(parent.args[1]?.name);
  return !isWhole(size) || !isWhole(bottom) || commonDivisor(Math.round(size), bottom) === 1;
}

/** Its own coefficient and those near it, in a random order. */
export function coefficientsFor({ coefficient }: Label, random: () => number): number[] {
  const own = Number(coefficient?.name);
  const least = Math.max(COEFFICIENTS.least, own - COEFFICIENTS.reach);
  const near = Array.from({ length: own + COEFFICIENTS.reach - least + 1 }, (_, index) => least + index);
  return drawSample(near, near.length, random);
}

/** Numbers with which a label such as `3x + 7` has this value. Its signs stay. */
export function numbersWithValue(
  label: Label,
  value: number,
  variable: ValueOfVariable,
  random: () => number,
): Numbers | undefined {
  const { size, coefficient } = label;
  const most = Math.max(PLAIN_CONSTANT, 2 * Number(size?.name));
  const choices = coefficient ? coefficientsFor(label, random).map((each) => [[coefficient, each] as const]) : [[]];
  for (const choice of choices) {
    const numbers = new Map<Term, number>(choice);
    const { offset, unit } = lineOf(label, numbers, variable);
    const needed = (value - offset) / unit;
    if (needed <= most && suitsAsSize(label, needed)) return numbers.set(size as Term, needed);
  }
  return undefined;
}
