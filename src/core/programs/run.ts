import { InputError } from '../common/errors.ts';
import { leastBy } from '../common/lists.ts';
import { count, decimal } from '../common/numbers.ts';
import { type AnswerKey, goldValue, judgeValue } from '../grading/value.ts';
import { parseQuantity } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { Formula, unknown } from '../relations/formula.ts';
import { scannedRoots } from '../solver/algebra/roots.ts';
import { GradientSpan, lengthOf, satisfy } from '../solver/construction/least-squares.ts';
import { formulaOf, OPERATORS } from './operators.ts';

/** A solution program of PGPS9K, with the problem's numbers that `N0`, `N1`, … stand for. */
export interface Program {
  expression: string;
  numbers: string[];
}

interface ProgramStep {
  operator: string;
  /** `meaning` is what a number of the problem says; `value` is null where the program leaves it open. */
  operands: { name: string; meaning?: string; value: number | null }[];
}

export interface ProgramRun {
  steps: ProgramStep[];
  /** Null exactly if there is a `fault`. */
  value: number | null;
  fault?: string;
}

interface Pending {
  step: string;
  residual: Formula;
  size: Formula[];
  unknowns: number[];
  angles: number[];
}

const MOST_WORDS = 300;
/** An unknown counts this much, since the least-squares steps are made for a figure of size 1. */
const WEIGHT = 100;
const STARTS = [10, 40, 3, 100, 0.5, 1000];
/** The problem's numbers are rounded, so a step that only repeats others may be off by this share. */
const ROUNDING = 0.02;

/** Never throws: what goes wrong is in `fault`, with the step. */
export function runProgram({ expression, numbers }: Program): ProgramRun {
  const words = expression.trim().split(/\s+/).filter(Boolean);
  const steps: ProgramStep[] = [];
  for (const word of words.slice(0, MOST_WORDS)) {
    const meaning = /^N\d+$/.test(word) ? numbers[Number(word.slice(1))] : undefined;
    if (steps.length === 0 || /^[A-Za-z][A-Za-z\d]*[a-z_]\w*$/.test(word)) steps.push({ operator: word, operands: [] });
    else steps.at(-1)?.operands.push({ name: word, meaning, value: null });
  }
  try {
    if (words.length > MOST_WORDS) throw new InputError(`A program has at most ${MOST_WORDS} words.`);
    return { steps, value: new Run(numbers.length).of(steps) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { steps, value: null, fault: error.message };
  }
}

class Run {
  readonly #x = new Float64Array(2 * MOST_WORDS).fill(Number.NaN);
  readonly #names: string[] = [];
  readonly #numbers: number;
  #pending: Pending[] = [];

  constructor(numbers: number) {
    this.#numbers = numbers;
  }

  of(steps: ProgramStep[]): number {
    const last = steps.at(-1);
    if (last?.operator !== 'Get' || last.operands.length !== 1)
      throw new InputError('A program ends in Get and one operand.');
    const formulas = steps.map(({ operands }) => operands.map((operand) => this.#operand(operand)));
    try {
      steps.slice(0, -1).forEach(({ operator: name }, index) => {
        const [operands = [], step] = [formulas[index], `Step ${index + 1} (${name})`];
        // Some programs ask for a value on the way.
        if (name === 'Get') return;
        const operator = Object.hasOwn(OPERATORS, name) ? OPERATORS[name] : undefined;
        if (!operator) throw new InputError(`${step} is no operator.`);
        if (!operator.counts(operands.length))
          throw new InputError(`${step} does not take ${count(operands.length, 'operand')}.`);
        const size = operator.equation(...operands.map(({ formula }) => formula));
        const angles = (operator.angles ?? []).flatMap((place) =>
          operands[place]?.isBare ? operands[place].unknowns : [],
        );
        const unknowns = [...new Set(operands.flatMap((operand) => operand.unknowns))];
        this.#pending.push({ step, residual: size[0].minus(size[1]), size, unknowns, angles });
        this.#solveSingles();
      });
      return this.#solveSystem(formulas.at(-1)?.[0]?.formula as Formula, last.operands[0]?.name ?? '');
    } finally {
      steps.forEach(({ operands }, index) => {
        for (const [place, operand] of operands.entries()) {
          const value = formulas[index]?.[place]?.formula.at(this.#x) ?? Number.NaN;
          operand.value = Number.isFinite(value) ? value : null;
        }
      });
    }
  }

  #operand({ name, meaning }: ProgramStep['operands'][number]): {
    formula: Formula;
    unknowns: number[];
    isBare: boolean;
  } {
    if (/^C\d+(?:\.\d+)?$/.test(name))
      return { formula: Formula.of(Number(name.slice(1))), unknowns: [], isBare: false };
    if (/^N\d+$/.test(name) && meaning === undefined)
      throw new InputError(`${name} does not exist: the problem has ${count(this.#numbers, 'number')}.`);
    if (!/^(?:[NV]\d+|[a-z])$/.test(name)) throw new InputError(`"${name.slice(0, 30)}" is no operand.`);
    const term = meaning === undefined ? undefined : parseQuantity(meaning);
    if (term === null) throw new InputError(`${name} stands for "${meaning}", which is no number.`);
    const unknowns: number[] = [];
    const named = (own: string): Formula => {
      if (!this.#names.includes(own)) this.#names.push(own);
      unknowns.push(this.#names.indexOf(own));
      return unknown(this.#names.indexOf(own)).times(WEIGHT);
    };
    return {
      formula: term ? formulaOf(term, (leaf) => named(printLiteral(leaf))) : named(name),
      unknowns,
      isBare: !term || term.kind === 'variable',
    };
  }

  #openIn({ unknowns }: Pending): number[] {
    return unknowns.filter((index) => Number.isNaN(this.#x[index]));
  }

  /** Solves each step that has one unknown left, and checks each that has none. */
  #solveSingles(): void {
    for (;;) {
      const next = this.#pending.find((each) => this.#openIn(each).length < 2);
      if (!next) return;
      const { step, residual, size, angles } = next;
      const [index] = this.#openIn(next);
      this.#pending = this.#pending.filter((each) => each !== next);
      if (index === undefined) {
        if (Math.abs(residual.at(this.#x)) <= ROUNDING * Math.max(...size.map((side) => Math.abs(side.at(this.#x)))))
          continue;
        throw new InputError(`${step} contradicts the steps before it.`);
      }
      const at = (value: number): number => {
        this.#x[index] = value / WEIGHT;
        return residual.at(this.#x);
      };
      const isIdentity = [1.3, 17.1, 71.7].every((value) => Math.abs(at(value)) < 1e-9);
      if (isIdentity) {
        // The step holds for every value, so it leaves its unknown open.
        at(Number.NaN);
        continue;
      }
      const roots = angles.includes(index)
        ? scannedRoots(at, 0, 180)
        : scannedRoots((value) => at(value) / (1 + Math.abs(size[0]?.at(this.#x) ?? 0)), -Infinity, Infinity);
      // At a double root the sides touch without crossing.
      const slope = (value: number): number => at(value + 1e-3) - at(value - 1e-3);
      if (roots.length === 0) roots.push(...scannedRoots(slope, -1e3, 1e3).filter((x) => Math.abs(at(x)) < 1e-6));
      const root = roots.find((each) => each > 1e-9) ?? roots.at(-1);
      at(root ?? Number.NaN);
      if (root === undefined) throw new InputError(`${step} has no solution.`);
    }
  }

  /** The steps that are left have several unknowns each, which they may fix together. */
  #solveSystem(goal: Formula, name: string): number {
    if (Number.isFinite(goal.at(this.#x))) return goal.at(this.#x);
    const known = this.#x.slice(0, this.#names.length);
    const fixed = [...known].flatMap((shift, index) =>
      Number.isNaN(shift) ? [] : [{ formula: unknown(index), shift }],
    );
    const conditions = [...fixed, ...this.#pending.map(({ residual }) => ({ formula: residual }))];
    const solutions = STARTS.map((start) =>
      known.map((value, index) => (Number.isNaN(value) ? (start * (1 + 0.13 * index)) / WEIGHT : value)),
    ).filter((x) => satisfy(x, conditions, [], { spend() {} }));
    const positive = solutions.filter((each) =>
      each.every((value, index) => value > 0 || !this.#names[index]?.startsWith('V')),
    );
    const x = leastBy(positive.length > 0 ? positive : solutions, (each) =>
      goal.at(each) > 0 ? goal.at(each) : Infinity,
    );
    if (!x) throw new InputError('The steps have no solution together.');
    const held = new GradientSpan(x);
    for (const { formula } of conditions) held.add(formula);
    const isFixed = (formula: Formula): boolean => lengthOf(held.outside(formula)) < 1e-5;
    if (!isFixed(goal)) throw new InputError(`The steps do not fix ${name}.`);
    x.forEach((value, index) => {
      if (isFixed(unknown(index))) this.#x[index] = value;
    });
    return goal.at(x);
  }
}

/** Why a program is no label to train on, if it is none. */
export function faultOfProgram(program: Program, key: AnswerKey): string | undefined {
  const { value, fault } = runProgram(program);
  if (value === null) return `The program does not run. ${fault}`;
  return judgeValue(value, key) === false
    ? `The program gives ${decimal(value)}, and the key is ${decimal(goldValue(key))}.`
    : undefined;
}
