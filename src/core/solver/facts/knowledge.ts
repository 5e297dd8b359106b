import { type Polynomial, plus } from '../../common/polynomial.ts';
import type { RelationName } from '../../relations/definitions.ts';
import type { Row } from '../algebra/echelon.ts';
import { type Expression, isSameExpression, minus, type Quantity, quantitiesIn } from '../algebra/expression.ts';
import { type Form, formExpression, linearForm } from '../algebra/form.ts';
import { LinearTable } from '../algebra/linear.ts';
import { solveEquation } from '../algebra/nonlinear.ts';
import { fractionValue, Substitution } from '../algebra/substitution.ts';
import { CapReached, MAX_FACTS, type WorkLimit } from '../budget.ts';
import type { DrawnSegments } from '../figure/drawing.ts';
import type { Figure } from '../figure/figure.ts';
import { ARITHMETIC_NOISE, NEGLIGIBLE } from '../tolerances.ts';
import {
  type AlgebraName,
  type Bound,
  type Claim,
  type Equation,
  equal,
  expressionsOf,
  type Fact,
  type Reason,
  type Relation,
} from './claim.ts';
import { holdsInFigure, relationKey } from './relations.ts';

interface OpenEquation {
  fact: Fact<Equation>;
  quantities: Quantity[];
  triedAt: number;
}

export const gapOf = ({ left, right }: Equation): Form | undefined => linearForm(minus(left, right));

/** The hypergraph of one search, and the questions that theorems ask of it. */
export class Knowledge {
  readonly figure: Figure;
  readonly table: LinearTable;
  readonly facts: Fact[] = [];
  /** Quantities for which an equation leaves several values. */
  readonly undecided = new Map<Quantity, number[]>();
  drawing: DrawnSegments;
  nonlinear: OpenEquation[] = [];
  contradiction: Fact | undefined;
  toProve: readonly Claim[] = [];
  /** The first value that a quantity gets stands, and what clashes with it is passed over, as a schoolbook would. */
  ignoresClashes = false;
  readonly #budget: WorkLimit;
  readonly #usesAlgebra: boolean;
  readonly #relations = new Map<string, Fact>();
  readonly #argumentLists = new Map<RelationName, (readonly number[])[]>();
  readonly #bounds: Fact<Bound>[] = [];

  readonly #seen = new Set<string>();
  #opened = 0;

  constructor(drawing: DrawnSegments, budget: WorkLimit, usesAlgebra: boolean) {
    this.figure = drawing.figure;
    this.drawing = drawing;
    this.table = new LinearTable(this.figure.quantities);
    this.#budget = budget;
    this.#usesAlgebra = usesAlgebra;
  }

  /** Rises whenever something new is known. */
  get version(): number {
    return this.table.version + this.#relations.size + this.#bounds.length + this.#opened + this.figure.demands;
  }

  /** The nonlinear equations among lengths that literals state, and that are not yet solved. */
  get proportions(): Fact<Equation>[] {
    return this.nonlinear.flatMap(({ fact, quantities }) =>
      fact.reason.by === 'literal' && quantities.every(({ kind }) => kind === 'length') ? [fact] : [],
    );
  }

  spend(work: number): void {
    this.#budget.spend(work);
  }

  isFirstTime(key: string): boolean {
    return this.#seen.size < this.#seen.add(key).size;
  }

  quantity(id: number): Quantity {
    return this.figure.quantities[id] as Quantity;
  }

  substitution(mode: 'multiples' | 'forms'): Substitution {
    return new Substitution(this.table, this.figure.quantities, mode);
  }

  /** The argument lists of all known relations of one name. */
  all<Args extends readonly number[] = readonly number[]>(name: RelationName): readonly Args[] {
    return (this.#argumentLists.get(name) ?? []) as Args[];
  }

  /** The argument lists of the relations of one name that are to be proved. */
  wanted<Args extends readonly number[] = readonly number[]>(name: RelationName): Args[] {
    return this.toProve.flatMap((claim) =>
      claim.kind === 'relation' && claim.name === name ? [claim.args as Args] : [],
    );
  }

  has(claim: Relation): boolean {
    return holdsInFigure(this.figure, claim) ?? this.#relations.has(relationKey(this.figure, claim));
  }

  value(expression: Expression): number | undefined {
    return this.table.value(expression);
  }

  /** The value of any expression, also where only the ratios in it are known. */
  evaluate(expression: Expression): number | undefined {
    return this.value(expression) ?? fractionValue(this.substitution('forms').fraction(expression));
  }

  isKnown(expression: Expression): boolean {
    return this.value(expression) !== undefined;
  }

  hasRatio(a: Expression, b: Expression): boolean {
    return this.table.ratio(a, b) !== undefined;
  }

  same(a: Expression, b: Expression): boolean {
    return Math.abs(this.table.sample(a) - this.table.sample(b)) < NEGLIGIBLE;
  }

  isRight(a: number, vertex: number, b: number): boolean {
    return this.same(this.figure.angle(a, vertex, b), 90);
  }

  boundBrokenBy(quantity: Quantity, value: number): Fact | undefined {
    return this.#bounds.find(
      ({ claim }) =>
        claim.quantity === quantity && (claim.side === 'below' ? value >= claim.limit : value <= claim.limit),
    );
  }

  follows(claim: Claim): boolean {
    if (claim.kind === 'relation') return this.has(claim);
    if (claim.kind === 'contradiction') return false;
    if (claim.kind === 'bound') {
      const value = this.value(claim.quantity) ?? Number.NaN;
      return (
        this.#usesAlgebra &&
        (claim.side === 'below' ? value < claim.limit - ARITHMETIC_NOISE : value > claim.limit + ARITHMETIC_NOISE)
      );
    }
    const gap = gapOf(claim);
    if (!gap) return this.#usesAlgebra && (this.#isIdentity(claim) || this.#proportionFor(claim) !== undefined);
    const rest = this.table.substitute(gap);
    if (rest.terms.size > 0 || Math.abs(rest.constant) > NEGLIGIBLE) return false;
    return this.#usesAlgebra || this.table.reduce(gap).sources.size <= 1;
  }

  /** The fact that states a claim which `follows`. */
  factFor(claim: Claim): Fact {
    if (claim.kind === 'relation') {
      return this.#relations.get(relationKey(this.figure, claim)) ?? this.record(claim, { by: 'figure' });
    }
    if (claim.kind === 'equation' && gapOf(claim)) return this.implied(claim);
    const stated = claim.kind === 'equation' && !this.#isIdentity(claim) && this.#proportionFor(claim);
    if (stated) {
      if (isSameExpression(stated.claim.left, claim.left) && isSameExpression(stated.claim.right, claim.right))
        return stated;
      const links = this.substitution('forms').equationsFor([claim, stated.claim].flatMap(expressionsOf));
      const premises = [stated, ...links.map((link) => this.implied(link))];
      return this.record(claim, { by: 'algebra', name: 'Substitution', premises });
    }
    const sides = claim.kind === 'equation' ? [claim.left, claim.right] : [(claim as Bound).quantity];
    const multiples = this.substitution('multiples');
    const areEnough = claim.kind === 'equation' && plus(...multiples.sides(claim), -1).size === 0;
    const links = (areEnough ? multiples : this.substitution('forms')).equationsFor(sides);
    return this.record(claim, { by: 'algebra', name: 'Evaluation', premises: links.map((link) => this.implied(link)) });
  }

  implied(claim: Equation): Fact {
    return this.record(claim, { by: 'table' });
  }

  derive(claim: Equation, name: AlgebraName, premises: Fact[]): void {
    this.add(claim, { by: 'algebra', name, premises });
  }

  contradict(premises: Fact[]): void {
    if (this.ignoresClashes) return;
    this.contradiction ??= this.record({ kind: 'contradiction' }, { by: 'algebra', name: 'Contradiction', premises });
  }

  add(claim: Claim, reason: Reason): void {
    if (this.contradiction || (claim.kind === 'relation' && this.#isSettled(claim))) return;
    const fact = this.record(claim, reason);

    if (claim.kind === 'equation') this.#addEquation(fact as Fact<Equation>);
    else if (claim.kind === 'relation') {
      this.#relations.set(relationKey(this.figure, claim), fact);
      this.#argumentLists.set(claim.name, [...this.all(claim.name), claim.args]);
    } else if (claim.kind === 'bound') {
      this.#bounds.push(fact as Fact<Bound>);
      for (const open of this.nonlinear) open.triedAt = -1;
    }
  }

  /** Solves the nonlinear equations one by one, until none of them yields more. */
  settle(): void {
    for (let version = -1; version !== this.table.version && this.#usesAlgebra; ) {
      version = this.table.version;
      this.nonlinear = this.nonlinear.filter((open) => {
        // Anything new may rule out one of several roots.
        const isDue = (each: Quantity): boolean =>
          this.table.changedSince(each, open.triedAt) ||
          (this.undecided.has(each) && open.triedAt < this.table.version);
        if (this.contradiction || !open.quantities.some(isDue)) return true;
        open.triedAt = this.table.version;
        return !solveEquation(this, open.fact);
      });
    }
    for (const fact of this.#bounds) {
      const { quantity } = fact.claim;
      const value = fact.reason.by === 'literal' ? this.value(quantity) : undefined;
      if (value !== undefined && this.boundBrokenBy(quantity, value) === fact)
        this.contradict([fact, this.implied(equal(quantity, value))]);
    }
  }

  /** Makes a fact without taking it for known. */
  record(claim: Claim, reason: Reason): Fact {
    if (this.facts.length >= MAX_FACTS) throw new CapReached('work');
    const fact = { id: this.facts.length, claim, reason };
    this.facts.push(fact);
    return fact;
  }

  #isIdentity(claim: Equation): boolean {
    return plus(...this.substitution('forms').sides(claim), -1).size === 0;
  }

  /** The stated proportion of which this one is a rearrangement. For a goal, a derived one will do too. */
  #proportionFor(claim: Equation): Fact<Equation> | undefined {
    const known = this.toProve.includes(claim) ? this.nonlinear.map(({ fact }) => fact) : this.proportions;
    return known.find((stated) => {
      const substitution = this.substitution('forms');
      const gap = (equation: Equation): Polynomial => plus(...substitution.sides(equation), -1);
      const [given, wanted] = [gap(stated.claim), gap(claim)];
      const [monomial, coefficient] = [...given][0] ?? ['', 0];
      const multiple = (wanted.get(monomial) ?? 0) / coefficient;
      return Number.isFinite(multiple) && plus(wanted, given, -multiple).size === 0;
    });
  }

  #isSettled(claim: Relation): boolean {
    return holdsInFigure(this.figure, claim) !== undefined || this.has(claim);
  }

  #addEquation(fact: Fact<Equation>): void {
    const gap = gapOf(fact.claim);
    if (!gap) {
      this.#opened++;
      this.nonlinear.push({ fact, quantities: [...quantitiesIn([fact.claim.left, fact.claim.right])], triedAt: -1 });
      return;
    }

    const rest = this.table.reduce(gap, fact.id);
    this.spend(10 + rest.sources.size);
    if (rest.terms.size === 0 && Math.abs(rest.constant) < NEGLIGIBLE) this.table.redundancies.push(rest.sources);
    else if (this.table.survivingShare(gap, rest) < ARITHMETIC_NOISE) return;
    else if (rest.terms.size > 0) this.#insert(rest);
    else if (this.#usesAlgebra) this.contradict([fact, ...this.#linksFor(fact.claim)]);
  }

  #insert(rest: Row): void {
    const before = this.table.work;
    const impossible = this.table.insert(rest);
    this.spend(this.table.work - before);
    if (impossible && this.#usesAlgebra) {
      const form = formExpression(this.table.formOf(impossible.id), this.figure.quantities);
      this.contradict([this.implied(equal(impossible, form))]);
    }
  }

  /** What the table says of an equation's quantities: their values, or else the value of the equation's gap. */
  #linksFor({ left, right }: Equation): Fact[] {
    const quantities = [...quantitiesIn([left, right])];
    if (quantities.every((each) => this.isKnown(each))) {
      return quantities.map((each) => this.implied(equal(each, this.value(each) as number)));
    }
    const varying = formExpression({ ...(gapOf(equal(left, right)) as Form), constant: 0 }, this.figure.quantities);
    return [this.implied(equal(varying, this.value(varying) as number))];
  }
}
