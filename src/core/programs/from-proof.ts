import { chunks, uniqueBy } from '../common/lists.ts';
import { parseLiteral, parseQuantity } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import type { Call, Term } from '../language/term.ts';
import type { Formalization } from '../problem/formalization.ts';
import { Formula } from '../relations/formula.ts';
import { atom, call } from '../solver/figure/terms.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { Statement, Verdict } from '../solver/verdict.ts';
import { arrange } from './arrange.ts';
import type { Step } from './executor.ts';
import { CONSTANTS, type Operands } from './loading.ts';
import { type Match, matchOperator } from './match.ts';
import { formulaOf, isArithmetic } from './operators.ts';

/** A worker's task: a program made from the literals' proof, which PGPSNet runs to the proved value. It sees no key. */
export function programFor(task: { operands: Operands; formalization: Formalization }): string | undefined {
  return programFromProof(solve(solverInput(task.formalization)), task.operands);
}

export function programFromProof({ status, checked, value, proof }: Verdict, operands: Operands): string | undefined {
  if (status !== 'solved' || !checked || value === null) return undefined;
  // Algebra is the running of the program, so only the givens and the theorems become steps.
  const stated = proof.flatMap(({ kind, premises, conclusion }) => [
    ...premises.filter(({ step }) => step === undefined),
    ...(kind === 'algebra' ? [] : [conclusion]),
  ]);
  const sidesOf = ({ equation = '' }: Statement): [Term, Term][] => {
    const { term } = parseLiteral(equation);
    return term ? [term.args as [Term, Term]] : [];
  };
  const [goal] = sidesOf(proof.at(-1)?.conclusion as Statement)[0] ?? [];
  if (!goal) return undefined;
  const equations = uniqueBy(stated, ({ equation = '' }) => equation).flatMap(sidesOf);
  const { steps, result } = new Writer(operands.numbers).write(equations, goal);
  return result === undefined ? undefined : arrange(steps, result, value, operands);
}

/** The value at fixed values of its variables, by which two spellings of a number or expression are known as one. */
function fingerprintOf(term: Term): number {
  return formulaOf(term, ({ kind, name }) =>
    Formula.of(kind === 'variable' ? Math.sqrt(name.charCodeAt(0) + name.length / 7) : Number.NaN),
  ).at(new Float64Array());
}

class Writer {
  readonly #numbers: number[];
  /** The operand that each quantity is, or the quantity that it equals. */
  readonly #same = new Map<string, string>();
  readonly #steps: Match[] = [];
  #temporaries = 0;

  constructor(numbers: string[]) {
    this.#numbers = numbers.map((number) => {
      const term = parseQuantity(number);
      return term ? fingerprintOf(term) : Number.NaN;
    });
  }

  /** The steps that the operators can say, in no order, and the operand that is asked for. */
  write(equations: [Term, Term][], goal: Term): { steps: Step[]; result?: string } {
    const [wanted, ...sides] = [goal, ...equations.flat()].map((side, index) => this.#withOperands(side, index === 0));
    const result = isArithmetic(wanted as Term) ? this.#temporary() : (wanted as Term);
    const all = [...[...chunks(sides, 2)], ...(result === wanted ? [] : [[wanted, result]])] as [Term, Term][];
    for (const [left, right] of all) this.#say(left, right);
    const unknowns: string[] = [];
    const name = (term: Term): string | undefined => {
      const own = this.#rootOf(term);
      if (/^(?:[NC][\d.]+|[a-z])$/.test(own)) return own;
      if (/^[\d.]+$/.test(own) || term.kind === 'pi') return undefined;
      if (!unknowns.includes(own)) unknowns.push(own);
      return `V${unknowns.indexOf(own)}`;
    };
    const steps = this.#steps.flatMap(({ operator, operands }) => {
      const names = operands.flatMap((operand) => name(operand) ?? []);
      return names.length === operands.length ? { operator, operands: names } : [];
    });
    return { steps, result: name(result) };
  }

  #operandFor(term: Term): string | undefined {
    const size = fingerprintOf(term);
    const place = this.#numbers.findIndex((number) => Math.abs(number - size) < 1e-9 * Math.abs(size));
    if (term.kind === 'number' && [90, 180, 360].includes(size)) return `C${size}`;
    return place >= 0 ? `N${place}` : CONSTANTS.includes(size) ? `C${size}` : undefined;
  }

  /** A whole side that is one of the problem's numbers becomes one operand. Inside a theorem, numbers stay numbers. */
  #withOperands(side: Term, isGoal: boolean): Term {
    const operand = isGoal && side.kind === 'variable' ? undefined : this.#operandFor(side);
    const inner = (term: Term): Term => {
      const whole = isArithmetic(term) && this.#operandFor(term);
      return whole ? atom('label', whole) : isArithmetic(term) ? call(term.name, ...term.args.map(inner)) : term;
    };
    return operand ? atom('label', operand) : inner(side);
  }

  #rootOf(term: Term): string {
    let name = printLiteral(term);
    if (term.kind === 'number') name = CONSTANTS.includes(Number(name)) ? `C${name}` : (this.#operandFor(term) ?? name);
    while (this.#same.has(name)) name = this.#same.get(name) as string;
    return name;
  }

  #temporary(): Term {
    return atom('label', `part ${this.#temporaries++}`);
  }

  /** Adds the steps that say that the two are equal. False if no operator can say it. */
  #say(left: Term, right: Term): boolean {
    if (!isArithmetic(left) && !isArithmetic(right)) {
      // Equal quantities share an operand, so that no step is spent on them.
      const isOperand = (name: string): boolean => /^(?:[NC]?[\d.]+|[a-z])$/.test(name);
      const [one, other] = [this.#rootOf(left), this.#rootOf(right)].sort(
        (a, b) => Number(isOperand(a)) - Number(isOperand(b)),
      ) as [string, string];
      if (one !== other && isOperand(one)) this.#add('Equal', left, right);
      else if (one !== other) this.#same.set(one, other);
      return true;
    }
    const match = matchOperator(left, right);
    if (match) return this.#add(match.operator, ...match.operands);
    // A part of it gets an unknown of its own.
    const part = this.#temporary();
    if (isArithmetic(left) && isArithmetic(right)) return this.#say(left, part) && this.#say(right, part);
    const [whole, other] = (isArithmetic(left) ? [left, right] : [right, left]) as [Call, Term];
    const place = whole.args.findIndex((arg) => isArithmetic(arg));
    if (place >= 0)
      return (
        this.#say(whole.args[place] as Term, part) &&
        this.#say(call(whole.name, ...whole.args.with(place, part)), other)
      );
    const [base, exponent] = whole.args as [Term, Term?];
    if (whole.name === 'Pow' && exponent?.name === '2') return this.#add('Multiple', base, base, other);
    if (whole.name === 'SqrtOf') return this.#add('Multiple', other, other, base);
    if (whole.name === 'Add') return this.#add('Sum', ...whole.args, other);
    return whole.name === 'Mul' && this.#add('Multiple', ...whole.args, other);
  }

  #add(operator: string, ...operands: Term[]): true {
    this.#steps.push({ operator, operands });
    return true;
  }
}
