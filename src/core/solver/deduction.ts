import { getOrInsert, type Pair, pairsOf } from '../common/lists.ts';
import { combineEquations } from './algebra/systems.ts';
import type { Knowledge, Reading } from './facts/knowledge.ts';
import { THEOREMS } from './theorems/catalogue.ts';
import type { Theorem, TheoremStage } from './theorems/theorem.ts';
import type { SolverOptions } from './verdict.ts';

const BY_STAGE = Map.groupBy(THEOREMS, ({ stage }) => stage);

/** How far a search has got with one theorem. */
interface Progress {
  readonly theorem: Theorem;
  lastRun: Reading | undefined;
  /** The keys of the instances that are applied, or never can be. */
  finished: Set<string | number> | undefined;
}

/** Applies theorems and algebra to what is known. Each method tells whether it found something new. */
export class Deduction {
  readonly #known: Knowledge;
  readonly #options: SolverOptions;
  readonly #banned: ReadonlySet<Theorem> | undefined;
  readonly #stages = new Map<TheoremStage, Progress[]>();
  #lastCombining: Reading | undefined;

  constructor(known: Knowledge, options: SolverOptions, banned?: ReadonlySet<Theorem>) {
    this.#known = known;
    this.#options = options;
    this.#banned = banned;
  }

  combine(): boolean {
    const known = this.#known;
    const before = known.version;
    if (this.#options.algebra === false || !this.#isDue(this.#lastCombining)) return false;
    this.#lastCombining = known.watch(() => combineEquations(known));
    return known.version > before;
  }

  #theoremsOf(stage: TheoremStage): Progress[] {
    return getOrInsert(this.#stages, stage, () =>
      (this.#options.deduction === false ? [] : (BY_STAGE.get(stage) ?? []))
        .filter((theorem) => !this.#banned?.has(theorem))
        .map((theorem) => ({ theorem, lastRun: undefined, finished: undefined })),
    );
  }

  runStage(stage: TheoremStage): boolean {
    const before = this.#known.version;
    this.runTheorems(stage);
    this.#known.settle();
    return this.#known.version > before;
  }

  /** Leaves the nonlinear equations unsolved. */
  runTheorems(stage: TheoremStage): boolean {
    const before = this.#known.version;
    for (const progress of this.#theoremsOf(stage)) this.#runTheorem(progress);
    return this.#known.version > before;
  }

  /** Tries the theorems in turn, and stops at the first that finds something new. */
  runUntilNews(stage: TheoremStage): boolean {
    return this.#theoremsOf(stage).some((progress) => this.#runTheorem(progress));
  }

  #runTheorem(progress: Progress): boolean {
    if (!this.#isDue(progress.lastRun)) return false;
    const known = this.#known;
    const before = known.version;
    progress.lastRun = known.watch(() => {
      for (const args of progress.theorem.match(known, known.figure)) this.#apply(progress, args);
    });
    return known.version > before;
  }

  /** Work is done again only if something that it looked at has changed. */
  #isDue(lastRun: Reading | undefined): boolean {
    return !this.#known.contradiction && (!lastRun || this.#known.isOutdated(lastRun));
  }

  #apply(progress: Progress, args: readonly number[]): void {
    const known = this.#known;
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

/** Radii, the lines from a centre to a tangent, the spokes of a centre, and the diagonals of a quadrilateral. */
export function usualAuxiliaries(known: Knowledge): Pair[] {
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
