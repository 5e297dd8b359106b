import { pairsOf } from '../common/lists.ts';
import { type Expression, isSameExpression } from './algebra/expression.ts';
import { fractionValue } from './algebra/substitution.ts';
import { isWorkCap, type WorkLimit } from './budget.ts';
import { Deduction, usualAuxiliaries } from './deduction.ts';
import { equal, type Fact } from './facts/claim.ts';
import { conflictsWith } from './facts/conflicts.ts';
import { Knowledge } from './facts/knowledge.ts';
import type { Sketch } from './figure/layout.ts';
import type { FigureClaims } from './reading/problem.ts';
import { onCircle, type Theorem, type TheoremStage } from './theorems/theorem.ts';
import type { SolverOptions } from './verdict.ts';

/** Larger figures are not searched with every pair of points joined. */
const MAX_POINTS_TO_JOIN = { unguided: 9, guided: 14 };
const STAGES: TheoremStage[] = ['basic', 'ratio', 'law'];

export interface SearchPlan {
  banned?: ReadonlySet<Theorem>;
  /** A figure that meets the givens. It chooses what is tried, and there is no contradiction to look for beyond the goal. */
  figure?: Sketch;
  /** Whether the givens leave the goal open, so that only a fact from the diagram can still fix it. */
  isUndetermined?(): boolean;
  ignoresClashes?: boolean;
  /** Tried when nothing else follows. True if it found something new. */
  whenStuck?(known: Knowledge): boolean;
}

/** Alternates deduction and algebra, cheap theorems first, until nothing new follows. */
export class Search {
  readonly known: Knowledge;
  /** Whether the work cap ended the search. */
  isCapped = false;
  /** The answer as it stood before any segment was added to the drawing. */
  plainAnswer: Fact[] | undefined;
  /** The first fact that may rest on an added segment. The diagram is a weak guide to the order of those. */
  firstAuxiliary = Infinity;
  /** Every pair of points is joined, so a triangle may be flat without the sketch showing it. */
  joinsAll = false;
  /** What it has cost, in the units of the budget. */
  readonly work: number;
  readonly #problem: FigureClaims;
  readonly #options: SolverOptions;
  readonly #plan: SearchPlan;
  readonly #deduction: Deduction;
  #hasRead = false;

  constructor(problem: FigureClaims, options: SolverOptions, budget: WorkLimit, plan: SearchPlan = {}) {
    this.known = new Knowledge(problem.drawing, budget, options.algebra !== false);
    this.#problem = problem;
    this.#options = options;
    this.#plan = plan;
    this.#deduction = new Deduction(this.known, options, plan.banned);
    if (problem.goal && 'prove' in problem.goal) this.known.toProve = problem.goal.prove;
    this.known.ignoresClashes = plan.ignoresClashes ?? false;
    this.known.guide = plan.figure;
    const before = budget.work;
    try {
      this.#run();
    } catch (thrown) {
      if (!isWorkCap(thrown)) throw thrown;
      this.isCapped = true;
    }
    this.work = budget.work - before;
  }

  /** The facts that answer the goal, if it is reached. */
  answer(): Fact[] | undefined {
    const { goal } = this.#problem;
    if (!goal || !this.#isGoalReached()) return undefined;
    const direct = 'find' in goal ? this.#fromDefinition(goal.find) : undefined;
    if (direct) return [direct];
    const claims = 'prove' in goal ? goal.prove : [equal(goal.find, this.known.evaluate(goal.find) as number)];
    return claims.map((claim) => this.known.factFor(claim));
  }

  /** A sine is better found as a ratio of sides than by way of its angle. */
  #fromDefinition(wanted: Expression): Fact | undefined {
    const { known } = this;
    if (typeof wanted === 'number' || wanted.op === 'quantity' || this.#options.algebra === false) return undefined;
    for (const fact of known.facts) {
      const { claim, reason } = fact;
      if (reason.by !== 'theorem' || claim.kind !== 'equation' || !isSameExpression(claim.left, wanted)) continue;
      const substitution = known.substitution('multiples');
      const value = fractionValue(substitution.fraction(claim.right));
      if (value === undefined) continue;
      const links = substitution.equationsFor([claim.right]).map((link) => known.implied(link));
      return known.record(equal(wanted, value), { by: 'algebra', name: 'Substitution', premises: [fact, ...links] });
    }
    return undefined;
  }

  #isGoalReached(): boolean {
    const { goal } = this.#problem;
    if (!goal) return false;
    if ('prove' in goal) return goal.prove.every((claim) => this.known.follows(claim));
    const value = this.known.evaluate(goal.find);
    return value !== undefined && this.known.follows(equal(goal.find, value));
  }

  #run(): void {
    const { known } = this;
    for (const { claim, reason } of this.#problem.givens) known.add(claim, reason);
    this.#checkRelations();
    known.settle();
    this.#deduction.runStage('figure');
    this.#saturate();
    if (known.contradiction || this.#isDone()) return;
    this.plainAnswer = this.answer();
    this.firstAuxiliary = known.facts.length;
    // A contradiction may lie beyond the goal, so the search goes on this far even when the goal is reached.
    this.#draw(known.drawing.with(usualAuxiliaries(known)));
    this.#readDiagram();
    if (!this.#isOpen() || (!this.#hasRead && this.#plan.isUndetermined?.())) return;
    known.chaseRatios();
    this.#saturate();
    if (!this.#isOpen() || known.figure.points.length > MAX_POINTS_TO_JOIN[known.guide ? 'guided' : 'unguided']) return;
    this.joinsAll = true;
    this.#draw(known.drawing.with(pairsOf(known.figure.points)));
    this.#readDiagram();
    while (this.#isOpen() && this.#plan.whenStuck?.(known)) {
      this.#saturate();
      this.#readDiagram();
    }
  }

  #checkRelations(): void {
    const { known } = this;
    const onCircles = known.figure.circles.flatMap(({ points }, circle) => onCircle(circle, ...points));
    const incidences = onCircles.map((claim) => ({ claim, reason: { by: 'figure' } as const }));
    for (const { claim, reason } of [...this.#problem.givens, ...incidences]) {
      const conflict = conflictsWith(known.figure, claim).find((others) => others.every((each) => known.has(each)));
      if (conflict) known.contradict([known.record(claim, reason), ...conflict.map((each) => known.factFor(each))]);
    }
  }

  #isDone(): boolean {
    return (this.joinsAll || Boolean(this.#plan.figure || this.#plan.ignoresClashes)) && this.#isGoalReached();
  }

  #isOpen(): boolean {
    return !this.known.contradiction && this.#problem.goal !== undefined && !this.#isGoalReached();
  }

  #draw(drawing: Knowledge['drawing']): void {
    if (drawing === this.known.drawing) return;
    this.known.drawing = drawing;
    this.#deduction.runStage('figure');
    this.#saturate();
  }

  #saturate(): void {
    const { known } = this;
    while (!known.contradiction && !this.#isDone()) {
      // Once the goal is reached, no proof is at stake, and whole rounds get to the end sooner than cheap ones first.
      const steps = [...STAGES.map((stage) => () => this.#deduction.runStage(stage)), () => this.#deduction.combine()];
      const hasGrown = this.#isOpen() ? steps.some((step) => step()) : steps.filter((step) => step()).length > 0;
      if (!hasGrown) return;
    }
  }

  #readDiagram(): void {
    while (this.#options.diagramFacts !== false && this.#isOpen() && this.#deduction.runUntilNews('diagram')) {
      this.#hasRead = true;
      // The figure was constructed without this fact.
      this.known.guide = undefined;
      this.known.settle();
      this.#saturate();
      if (this.#isOpen()) this.#draw(this.known.drawing.with(usualAuxiliaries(this.known)));
    }
  }
}
