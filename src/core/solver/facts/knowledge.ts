import { getOrInsert, type Triple } from '../../common/lists.ts';
import { type Polynomial, plus } from '../../common/polynomial.ts';
import { DEFINITIONS, type RelationName } from '../../relations/definitions.ts';
import type { Row } from '../algebra/echelon.ts';
import {
  degreeOf,
  type Expression,
  isSameExpression,
  minus,
  type Quantity,
  quantitiesIn,
} from '../algebra/expression.ts';
import { type Form, formExpression, linearForm } from '../algebra/form.ts';
import { LinearTable } from '../algebra/linear.ts';
import { solveEquation } from '../algebra/nonlinear.ts';
import { Ratios } from '../algebra/ratios.ts';
import { fractionValue, Substitution } from '../algebra/substitution.ts';
import { CapReached, MAX_FACTS, type WorkLimit } from '../budget.ts';
import type { DrawnSegments } from '../figure/drawing.ts';
import type { Figure } from '../figure/figure.ts';
import { opening, type Sketch } from '../figure/layout.ts';
import { ARITHMETIC_NOISE, DUST, NEGLIGIBLE, TRUE_TO_SCALE } from '../tolerances.ts';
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

const isLinear = ({ left, right }: Equation): boolean => degreeOf(left) < 2 && degreeOf(right) < 2;

export const gapOf = ({ left, right }: Equation): Form | undefined => linearForm(minus(left, right));

/** What a theorem can read, by number: the equations and bounds, the drawing, and the relations of each name. */
const ALGEBRA = 0;
const DRAWING = 1;
/** A set of topics is the bits of one integer. Names that share a bit cost only a needless run. */
const TOPICS = 30;
const TOPIC_OF = new Map(Object.keys(DEFINITIONS).map((name, index) => [name, 2 + (index % (TOPICS - 2))]));

/** What one run of a theorem has read, and the `version` at which it began. */
export interface Reading {
  topics: number;
  version: number;
  demands: number;
}

/** The hypergraph of one search, and the questions that theorems ask of it. */
export class Knowledge {
  readonly figure: Figure;
  readonly facts: Fact[] = [];
  /** The linear equations that followed from earlier ones: the other ways of proving what the table knows. */
  readonly redundant: Fact<Equation>[] = [];
  nonlinear: OpenEquation[] = [];
  contradiction: Fact | undefined;
  toProve: readonly Claim[] = [];
  /** The first value that a quantity gets stands, and what clashes with it is passed over, as a schoolbook would. */
  ignoresClashes = false;
  /** Further derivations of what is known are recorded too, so that a proof can choose among them. */
  keepsAlternatives = false;
  /** While this is set, what algebra derives waits here and is not yet known. */
  #postponed: [Equation, Reason][] | undefined;
  readonly #table: LinearTable;
  readonly #undecided = new Map<Quantity, number[]>();
  #drawing: DrawnSegments;
  #guide: Sketch | undefined;
  /** What matchers have worked out for this drawing and this guide. */
  readonly #lists = new Map<object, unknown[]>();
  #ratios: { table: Ratios; version: number } | undefined;
  #chasesRatios = false;
  readonly #budget: WorkLimit;
  readonly #usesAlgebra: boolean;
  readonly #relations = new Map<string, Fact>();
  readonly #argumentLists = new Map<RelationName, (readonly number[])[]>();
  readonly #bounds: Fact<Bound>[] = [];

  readonly #seen = new Set<string>();
  #changes = 0;
  readonly #changedAt = new Int32Array(TOPICS);
  #topicsRead = 0;

  constructor(drawing: DrawnSegments, budget: WorkLimit, usesAlgebra: boolean) {
    this.figure = drawing.figure;
    this.#drawing = drawing;
    this.#table = new LinearTable(this.figure.quantities);
    this.#budget = budget;
    this.#usesAlgebra = usesAlgebra;
  }

  /** Knows nothing yet of the same drawing. It is for trying what a supposition leads to. */
  blank(): Knowledge {
    return new Knowledge(this.#drawing, this.#budget, this.#usesAlgebra);
  }

  /** Rises whenever something new is known. */
  get version(): number {
    return this.#changes + this.figure.demands;
  }

  get table(): LinearTable {
    this.#topicsRead |= 1 << ALGEBRA;
    return this.#table;
  }

  /** Quantities for which an equation leaves several values. */
  get undecided(): Map<Quantity, number[]> {
    this.#topicsRead |= 1 << ALGEBRA;
    return this.#undecided;
  }

  get drawing(): DrawnSegments {
    this.#topicsRead |= 1 << DRAWING;
    return this.#drawing;
  }

  set drawing(drawing: DrawnSegments) {
    this.#drawing = drawing;
    this.#change(DRAWING);
  }

  /** A figure on which all that is known is true. What is false on it cannot follow, and is not worth a try. */
  get guide(): Sketch | undefined {
    this.#topicsRead |= 1 << DRAWING;
    return this.#guide;
  }

  set guide(guide: Sketch | undefined) {
    if (guide !== this.#guide) this.#change(DRAWING);
    this.#guide = guide;
  }

  /** A list that depends on the drawing and the guide alone. Going through it counts as work. */
  remembered<Item>(list: (known: Knowledge) => Item[]): Item[] {
    this.#topicsRead |= 1 << DRAWING;
    const items = getOrInsert(this.#lists, list, () => list(this)) as Item[];
    this.spend(items.length);
    return items;
  }

  get ratios(): Ratios {
    this.#topicsRead |= 1 << ALGEBRA;
    const version = this.#changedAt[ALGEBRA] as number;
    if (this.#ratios?.version !== version) this.#ratios = { table: new Ratios(this), version };
    return this.#ratios.table;
  }

  /** From now on, a proportion also follows if it is a product of open ones. That costs more, so it comes late. */
  chaseRatios(): void {
    this.#chasesRatios = this.#usesAlgebra;
    this.#change(ALGEBRA);
  }

  /** A hash of a length, such that two ratios are known to be equal if those of the hashes are. */
  size(length: Expression): number {
    return this.#chasesRatios ? this.ratios.sample(length) : this.table.sample(length);
  }

  /** Does the work, and notes which parts of the knowledge it looks at. */
  watch(work: () => void): Reading {
    const [version, demands] = [this.#changes, this.figure.demands];
    this.#topicsRead = 0;
    work();
    return { topics: this.#topicsRead, version, demands };
  }

  /** Whether the same work could have another result now. */
  isOutdated({ topics, version, demands }: Reading): boolean {
    for (let rest = topics; rest !== 0; rest &= rest - 1)
      if ((this.#changedAt[31 - Math.clz32(rest & -rest)] as number) > version) return true;
    return demands !== this.figure.demands;
  }

  #change(topic: number): void {
    this.#changedAt[topic] = ++this.#changes;
    if (topic === DRAWING) this.#lists.clear();
  }

  /** The nonlinear equations among lengths that literals state, and that are not yet solved. */
  get proportions(): Fact<Equation>[] {
    this.#topicsRead |= 1 << ALGEBRA;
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
    this.#topicsRead |= 1 << (TOPIC_OF.get(name) as number);
    return (this.#argumentLists.get(name) ?? []) as Args[];
  }

  /** The argument lists of the relations of one name that are to be proved. */
  wanted<Args extends readonly number[] = readonly number[]>(name: RelationName): Args[] {
    return this.toProve.flatMap((claim) =>
      claim.kind === 'relation' && claim.name === name ? [claim.args as Args] : [],
    );
  }

  has(claim: Relation): boolean {
    return (
      holdsInFigure(this.figure, claim) ??
      (this.all(claim.name).length > 0 && this.#relations.has(relationKey(this.figure, claim)))
    );
  }

  /** Whether a matcher has a reason to look for a proof of this relation. */
  lacksProofOf(claim: Relation): boolean {
    return this.keepsAlternatives || !this.has(claim);
  }

  value(expression: Expression): number | undefined {
    return this.table.value(expression);
  }

  /** The value of any expression, also where only the ratios in it are known. */
  evaluate(expression: Expression): number | undefined {
    const value = this.value(expression);
    if (value !== undefined || degreeOf(expression) < 2) return value;
    return fractionValue(this.substitution('forms').fraction(expression));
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
    const misfit = this.#misfit(claim);
    if (!isLinear(claim)) {
      const isIdentity = !(misfit > ARITHMETIC_NOISE) && this.#isIdentity(claim);
      return this.#usesAlgebra && (isIdentity || (this.#proportionFor(claim) ?? this.#factorsOf(claim)) !== undefined);
    }
    if (misfit > ARITHMETIC_NOISE) return false;
    if (misfit < DUST && this.#usesAlgebra) return true;
    const gap = gapOf(claim);
    if (!gap) return false;
    const rest = this.table.substitute(gap);
    if (rest.terms.size > 0 || Math.abs(rest.constant) > NEGLIGIBLE) return false;
    return this.#usesAlgebra || this.table.reduce(gap).sources.size <= 1;
  }

  /** The fact that states a claim which `follows`. */
  factFor(claim: Claim): Fact {
    if (claim.kind === 'relation') {
      return this.#relations.get(relationKey(this.figure, claim)) ?? this.record(claim, { by: 'figure' });
    }
    if (claim.kind === 'equation' && isLinear(claim)) return this.implied(claim);
    const isDerived = claim.kind === 'equation' && !this.#isIdentity(claim);
    const stated = isDerived && this.#proportionFor(claim);
    if (stated) {
      if (isSameExpression(stated.claim.left, claim.left) && isSameExpression(stated.claim.right, claim.right))
        return stated;
      const links = this.substitution('forms').equationsFor([claim, stated.claim].flatMap(expressionsOf));
      const premises = [stated, ...links.map((link) => this.implied(link))];
      return this.record(claim, { by: 'algebra', name: 'Substitution', premises });
    }
    const factors = isDerived && this.#factorsOf(claim);
    if (factors) return this.record(claim, this.#combining(factors, this.ratios.substitution, claim));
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
    const reason = { by: 'algebra', name, premises } as const;
    if (this.#postponed) this.#postponed.push([claim, reason]);
    else this.add(claim, reason);
  }

  /** Adds what follows from several equations, once they are rewritten by the substitution. */
  combine(claim: Equation, from: Fact<Equation>[], substitution: Substitution): void {
    this.add(claim, this.#combining(from, substitution));
  }

  #combining(from: Fact<Equation>[], substitution: Substitution, ...rewritten: Equation[]): Reason {
    const links = substitution.equationsFor([...from.map(({ claim }) => claim), ...rewritten].flatMap(expressionsOf));
    return {
      by: 'algebra',
      name: 'Combining equations',
      premises: [...from, ...links.map((link) => this.implied(link))],
    };
  }

  contradict(premises: Fact[]): void {
    if (this.ignoresClashes) return;
    this.contradiction ??= this.record({ kind: 'contradiction' }, { by: 'algebra', name: 'Contradiction', premises });
  }

  add(claim: Claim, reason: Reason): void {
    const isOld = claim.kind === 'relation' && this.#isSettled(claim);
    if (this.contradiction || (isOld && !this.keepsAlternatives)) return;
    const fact = this.record(claim, reason);
    if (isOld) return;

    if (claim.kind === 'equation') this.#addEquation(fact as Fact<Equation>);
    else if (claim.kind === 'relation') {
      this.#relations.set(relationKey(this.figure, claim), fact);
      this.#argumentLists.set(claim.name, [...this.all(claim.name), claim.args]);
      this.#change(TOPIC_OF.get(claim.name) as number);
    } else if (claim.kind === 'bound') {
      this.#bounds.push(fact as Fact<Bound>);
      this.#change(ALGEBRA);
      for (const open of this.nonlinear) open.triedAt = -1;
    }
  }

  /** Solves the nonlinear equations one by one, until none of them yields more. */
  settle(): void {
    for (let version = -1; version !== this.table.version && this.#usesAlgebra; ) {
      version = this.table.version;
      this.#solveEach();
    }
    for (const fact of this.#bounds) {
      const { quantity } = fact.claim;
      const value = fact.reason.by === 'literal' ? this.value(quantity) : undefined;
      if (value !== undefined && this.boundBrokenBy(quantity, value) === fact)
        this.contradict([fact, this.implied(equal(quantity, value))]);
    }
  }

  /** Solves each nonlinear equation once, and none with the help of another's result. True if that gave anything. */
  solveSideBySide(): boolean {
    const before = this.table.version;
    const results: [Equation, Reason][] = [];
    this.#postponed = results;
    this.#solveEach();
    this.#postponed = undefined;
    for (const result of results) this.add(...result);
    return this.table.version > before;
  }

  #solveEach(): void {
    this.nonlinear = this.nonlinear.filter((open) => {
      // Anything new may rule out one of several roots.
      const isDue = (each: Quantity): boolean =>
        this.table.changedSince(each, open.triedAt) || (this.undecided.has(each) && open.triedAt < this.table.version);
      if (this.contradiction || !open.quantities.some(isDue)) return true;
      open.triedAt = this.table.version;
      return !solveEquation(this, open.fact);
    });
  }

  /** Makes a fact without taking it for known. */
  record(claim: Claim, reason: Reason): Fact {
    if (this.facts.length >= MAX_FACTS) throw new CapReached('work');
    const fact = { id: this.facts.length, claim, reason };
    this.facts.push(fact);
    return fact;
  }

  /** Then it says nothing that the linear table does not. */
  holdsAtSample(claim: Equation): boolean {
    return this.#misfit(claim) < DUST;
  }

  /** How far the equation is from holding at the table's sample, as a share of its sides' size. */
  #misfit({ left, right }: Equation): number {
    const one = this.table.sample(left);
    const other = this.table.sample(right);
    return Math.abs(one - other) / (Math.abs(one) + Math.abs(other) + 1e-3);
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

  #factorsOf(claim: Equation): Fact<Equation>[] | undefined {
    return this.#chasesRatios ? this.ratios.premisesFor(claim) : undefined;
  }

  #isSettled(claim: Relation): boolean {
    return holdsInFigure(this.figure, claim) !== undefined || this.has(claim);
  }

  #addEquation(fact: Fact<Equation>): void {
    if (this.holdsAtSample(fact.claim) && this.#usesAlgebra) {
      if (isLinear(fact.claim)) this.redundant.push(fact);
      return;
    }
    const gap = gapOf(fact.claim);
    if (!gap) {
      this.#change(ALGEBRA);
      this.nonlinear.push({ fact, quantities: [...quantitiesIn([fact.claim.left, fact.claim.right])], triedAt: -1 });
      return;
    }

    const rest = this.table.reduce(gap, fact.id);
    this.spend(10 + rest.sources.size);
    if (rest.terms.size === 0 && Math.abs(rest.constant) < NEGLIGIBLE) this.redundant.push(fact);
    else if (this.table.survivingShare(gap, rest) < ARITHMETIC_NOISE) return;
    else if (rest.terms.size > 0) this.#insert(rest);
    else if (this.#usesAlgebra) this.contradict([fact, ...this.#linksFor(fact.claim)]);
  }

  #insert(rest: Row): void {
    const before = this.table.work;
    const impossible = this.table.insert(rest);
    this.#change(ALGEBRA);
    this.spend(this.table.work - before);
    if (impossible && this.#usesAlgebra && !this.#isFlat(impossible)) {
      const form = formExpression(this.table.formOf(impossible.id), this.figure.quantities);
      this.contradict([this.implied(equal(impossible, form))]);
    }
  }

  /** An angle of 0° is no contradiction between points of one line, or that the constructed figure has on one. */
  #isFlat(quantity: Quantity): boolean {
    const [guide, corner] = [this.#guide, quantity.points as Triple];
    if (quantity.kind !== 'angle' || corner.length !== 3 || Math.abs(this.value(quantity) ?? 0) > NEGLIGIBLE)
      return false;
    return guide ? opening(guide, ...corner) < TRUE_TO_SCALE.narrow : this.figure.collinear(...corner);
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
