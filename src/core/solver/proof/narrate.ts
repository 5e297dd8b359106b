import { getOrInsert, type Pair, type Triple } from '../../common/lists.ts';
import { noParts } from '../../language/figure-parts.ts';
import { printMath } from '../../language/math.ts';
import { printLiteral } from '../../language/print.ts';
import { walk } from '../../language/term.ts';
import { halves } from '../../relations/definitions.ts';
import { quantitiesIn } from '../algebra/expression.ts';
import { type Claim, expressionsOf, type Fact, premisesOf, type Relation, relation } from '../facts/claim.ts';
import { relationTerm } from '../facts/relations.ts';
import type { Figure } from '../figure/figure.ts';
import { collinearitiesFor, type IncidenceSource } from '../figure/incidence.ts';
import type { FigureClaims } from '../reading/problem.ts';
import type { Premise, ProofStep, SolverOptions, Statement } from '../verdict.ts';
import type { AddedPoint } from './added-points.ts';
import { ALL_CASES, CASE } from './cases.ts';
import { Explainer } from './explain.ts';
import { partsOf, Typesetter } from './statement.ts';

export interface Narration {
  steps: ProofStep[];
  usedLiterals: number[];
  /** What the steps of kind `diagram` conclude, as literals. */
  assumedLiterals: string[];
}

/** A proof as numbered steps. An incidence that only the diagram shows becomes a step of its own. */
export function narrate(
  found: readonly Fact[],
  problem: FigureClaims,
  { forReaders }: SolverOptions = {},
  stepsBefore = 0,
): Narration {
  const explainer = forReaders ? new Explainer(found, problem) : undefined;
  const proof = explainer?.facts ?? found;
  const narrator = new Narrator(problem, explainer, stepsBefore);
  const last = proof.at(-1);
  if (last && problem.goal) narrator.creditLines({ ...last, reason: { by: 'literal', literal: problem.goal.literal } });
  for (const fact of proof) narrator.tell(fact);
  if (last && narrator.steps.length === 0) narrator.restate(last);
  return {
    steps: narrator.steps,
    assumedLiterals: narrator.assumed,
    usedLiterals: [...narrator.used].sort((a, b) => a - b),
  };
}

/** Each case in turn, and a last step that draws the answer from them. */
export function narrateCases(
  cases: readonly { proof: Fact[]; problem: FigureClaims }[],
  answer: Statement,
  options: SolverOptions,
): Narration {
  const told: Narration[] = [];
  for (const { proof, problem } of cases)
    told.push(narrate(proof, problem, options, told.at(-1)?.steps.at(-1)?.number));
  const steps = told.flatMap((each) => each.steps);
  const ends = told.map((each) => each.steps.at(-1) as ProofStep);
  const premises = ends.map(({ conclusion, number }) => ({ ...conclusion, step: number }));
  steps.push({
    number: steps.length + 1,
    kind: 'theorem',
    theorem: ALL_CASES,
    premises,
    conclusion: answer,
    parts: noParts(),
  });
  return {
    steps,
    usedLiterals: [...new Set(told.flatMap((each) => each.usedLiterals))],
    assumedLiterals: told.flatMap((each) => each.assumedLiterals),
  };
}

class Narrator {
  readonly steps: ProofStep[] = [];
  readonly used = new Set<number>();
  readonly assumed: string[] = [];
  readonly #problem: FigureClaims;
  readonly #figure: Figure;
  readonly #typesetter: Typesetter;
  /** Only for readers. */
  readonly #explainer: Explainer | undefined;
  readonly #citations = new Map<Fact, Premise[]>();
  readonly #told = new Map<string, Premise>();
  /** For each line, the points by which the proof has named it. */
  readonly #lineNames = new Map<number, Set<number>>();
  readonly #stepsBefore: number;

  constructor(problem: FigureClaims, explainer: Explainer | undefined, stepsBefore: number) {
    this.#stepsBefore = stepsBefore;
    this.#problem = problem;
    this.#figure = problem.drawing.figure;
    this.#explainer = explainer;
    this.#typesetter = explainer?.typesetter ?? new Typesetter(this.#figure);
  }

  tell(fact: Fact): void {
    if (premisesOf(fact).length > 0 || fact.reason.by === 'theorem') this.#definePoints(fact);
    this.creditLines(fact);
    this.#citations.set(fact, this.#cite(fact));
  }

  restate(fact: Fact): void {
    this.#step('algebra', 'Given', this.#citations.get(fact) ?? [], fact.claim);
  }

  #cite(fact: Fact): Premise[] {
    const { claim, reason } = fact;
    if (reason.by === 'figure') return this.#incidences(claim as Relation);
    if (reason.by === 'literal') {
      const { literal, drawnChoice, alongWith = [] } = reason;
      const added = this.#problem.added?.get(literal);
      for (const each of added ? alongWith : [literal, ...alongWith]) this.used.add(each);
      if (added === CASE && this.#explainer) return [this.#suppose(claim, alongWith)];
      if (added) return [this.#added(literal, added, claim)];
      const term = this.#problem.terms.get(literal);
      if (!drawnChoice || !term) return [this.#given(claim, literal)];
      const isAsked = this.#explainer && literal === this.#problem.goal?.literal;
      return [this.#step('diagram', drawnChoice, isAsked ? [] : [{ ...printMath(term), literal }], claim)];
    }
    const premises = premisesOf(fact);
    const cited = [
      ...new Map(premises.flatMap((each) => this.#citations.get(each) ?? []).map((each) => [each.text, each])).values(),
    ];
    const [kind, name]: [ProofStep['kind'], string] =
      reason.by === 'theorem'
        ? [reason.theorem.stage === 'diagram' ? 'diagram' : 'theorem', reason.theorem.name]
        : ['algebra', reason.by === 'algebra' ? reason.name : ''];
    const citation = this.#step(kind, name, cited, claim, premises);
    Object.assign(this.steps.at(-1) as ProofStep, this.#explainer?.explain(fact));
    return [citation];
  }

  #given(claim: Claim, literal: number): Premise {
    return { ...this.#typesetter.claim(claim), literal, ...this.#explainer?.asStated(claim, literal) };
  }

  /** A reader is told which given has the cases. */
  #suppose(claim: Claim, literals: readonly number[]): Premise {
    const givens = this.#problem.givens.filter(({ reason }) => literals.includes(reason.literal));
    const premises = givens.map((given) => this.#given(given.claim, given.reason.literal));
    return this.#step('added', CASE, premises, claim);
  }

  /** What a literal of the solver's own says. A reader gets the whole definition of its point in one step. */
  #added(literal: number, name: string, claim: Claim): Premise {
    const point = this.#explainer?.addedPoints.find(({ literals }) => literals.includes(literal));
    return point
      ? { ...this.#typesetter.claim(claim), step: this.#define(point).step }
      : this.#once('added', name, claim);
  }

  #definePoints({ claim }: Fact): void {
    if (!this.#explainer?.addedPoints.length) return;
    const { points } = this.#typesetter.claim(claim);
    for (const point of this.#explainer.addedPoints) if (points?.includes(point.name)) this.#define(point);
  }

  #define({ title, definition: conclusion }: AddedPoint): Premise {
    return getOrInsert(this.#told, title, () => {
      const number = this.#stepsBefore + this.steps.length + 1;
      const parts = { ...noParts(), points: conclusion.points ?? [] };
      this.steps.push({ number, kind: 'added', theorem: title, premises: [], conclusion, parts, definesPoint: true });
      return { ...conclusion, step: number };
    });
  }

  #step(kind: ProofStep['kind'], theorem: string, premises: Premise[], claim: Claim, from: Fact[] = []): Premise {
    const number = this.#stepsBefore + this.steps.length + 1;
    const conclusion = this.#typesetter.claim(claim);
    const parts = partsOf(this.#figure, [claim, ...from.map((fact) => fact.claim)]);
    if (kind === 'diagram' && claim.kind === 'relation')
      this.assumed.push(printLiteral(relationTerm(this.#figure, claim)));
    this.steps.push({ number, kind, theorem, premises, conclusion, parts });
    return { ...conclusion, step: number };
  }

  #incidences(claim: Relation): Premise[] {
    if (claim.name === 'polygon') return [this.#typesetter.claim(claim)];
    if (claim.name !== 'onCircle') return this.#collinearities(claim.args as Triple);
    const [circle, point] = claim.args as Pair;
    return [this.#incidence(claim, this.#figure.circle(circle).sources.get(point))];
  }

  #collinearities(points: readonly number[]): Premise[] {
    const line = this.#figure.lineAt(...(points as Pair));
    return (line ? collinearitiesFor(line, points) : []).map(({ points: [a, p, b], source }) =>
      this.#incidence(relation('collinear', a, p, b), source),
    );
  }

  #incidence(claim: Relation, source: IncidenceSource): Premise {
    if (source === undefined) return this.#once('diagram', 'An incidence that the diagram shows', claim);
    const added = this.#problem.added?.get(source);
    if (added) return this.#added(source, added, claim);
    this.used.add(source);
    return this.#given(claim, source);
  }

  /** A step without premises, which is told only the first time. */
  #once(kind: ProofStep['kind'], name: string, claim: Claim): Premise {
    return getOrInsert(this.#told, this.#typesetter.claim(claim).text, () => this.#step(kind, name, [], claim));
  }

  /** A proof that names one ray or line by different points rests on their being collinear. */
  creditLines({ claim, reason }: Fact): void {
    const f = this.#figure;
    const term = reason.by === 'literal' ? this.#problem.terms.get(reason.literal) : undefined;
    const named = term ? [...walk(term)].map((each) => (each.kind === 'point' ? f.names.indexOf(each.name) : -1)) : [];
    const spoken = reason.by === 'theorem' ? reason.args : named;
    const angles = [...quantitiesIn(expressionsOf(claim))].filter(
      ({ kind, points }) => kind === 'angle' && points.length === 3,
    );
    const rays = angles.flatMap(({ points }): Pair[] => [
      points.slice(0, 2).reverse() as Pair,
      points.slice(1) as Pair,
    ]);
    if (claim.kind === 'relation') rays.push(...raysNamedBy(claim));
    for (const [vertex, end] of rays) {
      const line = f.lineAt(vertex, end);
      if (!line) continue;
      const earlier = getOrInsert(this.#lineNames, f.lineKey(vertex, end), () => new Set());
      const before = earlier.size;
      for (const point of [vertex, end, ...spoken]) if (line.points.includes(point)) earlier.add(point);
      if (earlier.size > Math.max(2, before)) this.#collinearities([...earlier]);
    }
  }
}

function raysNamedBy({ name, args }: Relation): Pair[] {
  const [first, second] = halves(args);
  if (name === 'parallel' || name === 'perpendicular') return [first, second] as Pair[];
  if ((name !== 'similar' && name !== 'congruent') || first.length !== 3) return [];
  // An angle that two triangles share is no premise, since it has one identity.
  const shared = first.filter((vertex, index) => vertex === second[index]);
  return shared.flatMap((vertex) => first.filter((end) => end !== vertex).map((end): Pair => [vertex, end]));
}
