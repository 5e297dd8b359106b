import { getOrInsert, type Pair, pairsOf } from '../common/lists.ts';
import { type Expression, isSameExpression } from './algebra/expression.ts';
import { fractionValue } from './algebra/substitution.ts';
import { combineEquations } from './algebra/systems.ts';
import { isWorkCap, type WorkLimit } from './budget.ts';
import { equal, type Fact } from './facts/claim.ts';
import { conflictsWith } from './facts/conflicts.ts';
import { Knowledge, type Reading } from './facts/knowledge.ts';
import type { Sketch } from './figure/layout.ts';
import type { FigureClaims } from './reading/problem.ts';
import { THEOREMS } from './theorems/catalogue.ts';
import { onCircle, type Theorem, type TheoremStage } from './theorems/theorem.ts';
import type { SolverOptions } from './verdict.ts';

/** Larger figures are not searched with every pair of points joined. */
const MAX_POINTS_TO_JOIN = { unguided: 9, guided: 14 };
const STAGES: TheoremStage[] = ['basic', 'ratio', 'law'];
const BY_STAGE = Map.groupBy(THEOREMS, ({ stage }) => stage);

/** How far a search has got with one theorem. */
interface Progress {
  readonly theorem: Theorem;
  lastRun: Reading | undefined;
  /** The keys of the instances that are applied, or never can be. */
  finished: Set<string | number> | undefined;
}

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
  #hasRead = false;
  #lastCombining: Reading | undefined;
  readonly #stages = new Map<TheoremStage, Progress[]>();

  constructor(problem: FigureClaims, options: SolverOptions, budget: WorkLimit, plan: SearchPlan = {}) {
    this.known = new Knowledge(problem.drawing, budget, options.algebra !== false);
    this.#problem = problem;
    this.#options = options;
    this.#plan = plan;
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
    this.#runStage('figure');
    this.#saturate();
    if (known.contradiction || this.#isDone()) return;
    this.plainAnswer = this.answer();
    this.firstAuxiliary = known.facts.length;
    // A contradiction may lie beyond the goal, so the search goes on this far even when the goal is reached.
    this.#draw(known.drawing.with(this.#usualAuxiliaries()));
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

  /** Radii, the lines from a centre to a tangent, the spokes of a centre, and the diagonals of a quadrilateral. */
  #usualAuxiliaries(): Pair[] {
    const { known } = this;
    const { figure: f } = known;
    const spokes = (hub: number, ends: readonly number[]): Pair[] => ends.map((end) => [hub, end]);
    return [
      ...f.circles.flatMap(({ centre, points }) => spokes(centre, points)),
      ...known.all<[number, ...Pair]>('tangent').flatMap(([circle, a, b]) => spokes(f.circle(circle).centre, [a, b])),
      ...(['circumcentre', 'incentre'] as const).flatMap((name) =>
        known.all<Pair>(name).flatMap(([hub, ...corners]) => spokes(hub, corners)),
      ),
      ...known
        .all<[...Pair, ...Pair]>('perpendicularBisector')
        .flatMap(([p, q, ...ends]) => [p, q].flatMap((hub) => spokes(hub, ends))),
      ...known.drawing.declared.flatMap((corners) => (corners.length === 4 ? pairsOf(corners) : [])),
    ];
  }

  #draw(drawing: Knowledge['drawing']): void {
    if (drawing === this.known.drawing) return;
    this.known.drawing = drawing;
    this.#runStage('figure');
    this.#saturate();
  }

  #saturate(): void {
    const { known } = this;
    while (!known.contradiction && !this.#isDone()) {
      // Once the goal is reached, no proof is at stake, and whole rounds get to the end sooner than cheap ones first.
      const steps = [...STAGES.map((stage) => () => this.#runStage(stage)), () => this.#combine()];
      const hasGrown = this.#isOpen() ? steps.some((step) => step()) : steps.filter((step) => step()).length > 0;
      if (!hasGrown) return;
    }
  }

  #readDiagram(): void {
    const theorems = this.#options.diagramFacts === false ? [] : this.#theoremsOf('diagram');
    while (this.#isOpen() && theorems.some((theorem) => this.#runTheorem(theorem))) {
      this.#hasRead = true;
      // The figure was constructed without this fact.
      this.known.guide = undefined;
      this.known.settle();
      this.#saturate();
      if (this.#isOpen()) this.#draw(this.known.drawing.with(this.#usualAuxiliaries()));
    }
  }

  #combine(): boolean {
    const { known } = this;
    const before = known.version;
    if (this.#options.algebra === false || !this.#isDue(this.#lastCombining)) return false;
    this.#lastCombining = known.watch(() => combineEquations(known));
    return known.version > before;
  }

  #theoremsOf(stage: TheoremStage): Progress[] {
    return getOrInsert(this.#stages, stage, () =>
      (this.#options.deduction === false ? [] : (BY_STAGE.get(stage) ?? []))
        .filter((theorem) => !this.#plan.banned?.has(theorem))
        .map((theorem) => ({ theorem, lastRun: undefined, finished: undefined })),
    );
  }

  #runStage(stage: TheoremStage): boolean {
    const before = this.known.version;
    for (const progress of this.#theoremsOf(stage)) this.#runTheorem(progress);
    this.known.settle();
    return this.known.version > before;
  }

  /** True if it found something new. */
  #runTheorem(progress: Progress): boolean {
    if (!this.#isDue(progress.lastRun)) return false;
    const { known } = this;
    const before = known.version;
    progress.lastRun = known.watch(() => {
      for (const args of progress.theorem.match(known, known.figure)) this.#apply(progress, args);
    });
    return known.version > before;
  }

  /** Work is done again only if something that it looked at has changed. */
  #isDue(lastRun: Reading | undefined): boolean {
    return !this.known.contradiction && (!lastRun || this.known.isOutdated(lastRun));
  }

  #apply(progress: Progress, args: readonly number[]): void {
    const { known } = this;
    progress.finished ??= new Set();
    const { theorem, finished } = progress;
    const key = keyOf(args);
    known.spend(1);
    if (finished.has(key) || known.contradiction) return;
    known.spend(10);
    const { needs, layout, gives } = theorem.state(known.figure, ...args);
    if (layout !== false && !needs.every((need) => known.follows(need))) return;
    finished.add(key);
    if (layout === false) return;
    const premises = needs.map((need) => known.factFor(need));
    for (const claim of gives) known.add(claim, { by: 'theorem', theorem, args, premises });
  }
}

/** A short list of points is packed into one number, which is far quicker to look up than a text. */
function keyOf(args: readonly number[]): string | number {
  let key = 1;
  for (const arg of args) key = (arg & 31) === arg ? key * 32 + arg : Number.NaN;
  return key < Number.MAX_SAFE_INTEGER ? key : args.join();
}
