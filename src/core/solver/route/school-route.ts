import type { ProofAttempt } from '../attempt.ts';
import { unlessCapped, WorkLimit } from '../budget.ts';
import type { Construction } from '../construction/construct.ts';
import { type Claim, type Fact, premisesOf, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { faultIn, faultInStep } from '../proof/check.ts';
import { Combinations } from './combinations.ts';
import type { Derivation, Rule } from './derivations.ts';
import { explore } from './explore.ts';
import { isTrivial, type Lemma } from './lemmas.ts';
import { addRatioRules } from './ratios.ts';
import { Rulebook } from './rulebook.ts';
import { addSolvingRules } from './solving.ts';
import { WrittenRoute } from './write.ts';

/** In the units of the budget, so that a problem gets the same proof on every machine. */
const MOST_WORK = { exploring: 60_000, combining: 120_000 };

/** Which lemmas are derived anew in each round, and from how many equations at most. */
const ROUNDS: [scope: 'all' | 'route', equations: number][] = [
  ['all', 1],
  ['all', 2],
  ['route', 3],
  ['all', 2],
  ['route', 4],
  ['all', 3],
  ['route', 4],
  ['route', 6],
];

const MOST_TRIES = 8;

/**
 * The proof of the same answer that costs a reader least, of those that a bounded search finds. Each of its steps passes the
 * checker and holds on the figure. If it is not acceptable, the first proof's theorems are kept and only its algebra changes.
 */
export function schoolRoute(
  tried: ProofAttempt,
  figure: Construction | undefined,
  isAcceptable: (proof: Fact[]) => boolean,
): Fact[] {
  const known = explore(tried, figure?.x, workOf(MOST_WORK.exploring));
  const isAssumedAnew = ({ claim, reason }: Fact): boolean =>
    reason.by === 'literal' && reason.drawnChoice !== undefined && !tried.proof.some((fact) => fact.claim === claim);
  const cheapestWith = (others: Fact[]): Fact[] | undefined => {
    const book = new Rulebook(tried.problem, tried.ends);
    for (const fact of [...tried.proof, ...others]) book.addFact(fact);
    addSolvingRules(book, known);
    addRatioRules(book, known);
    unlessCapped(() => addCombinations(book, workOf(MOST_WORK.combining)));
    const proof = checkedProof(book, tried, figure);
    return proof && isAcceptable(proof) ? proof : undefined;
  };
  return (
    cheapestWith(known.facts.filter((fact) => !isAssumedAnew(fact) && !isUnderstated(fact, known))) ??
    cheapestWith([]) ??
    tried.proof
  );
}

/** Triangles that are congruent are not to be called similar. */
function isUnderstated({ claim, reason }: Fact, known: Knowledge): boolean {
  const isSimilarity = reason.by === 'theorem' && claim.kind === 'relation' && claim.name === 'similar';
  return isSimilarity && known.has(relation('congruent', ...claim.args));
}

const workOf = (work: number): WorkLimit => new WorkLimit(Infinity, false, work);

/** A rule whose step the checker refuses is dropped, and the next cheapest proof is tried. */
function checkedProof(
  { goals, derivations }: Rulebook,
  { problem, ends }: ProofAttempt,
  figure: Construction | undefined,
): Fact[] | undefined {
  const holds = ({ claim }: Fact): boolean => figure?.system.holds(claim, figure.x) ?? true;
  const claims = ends.map(({ claim }) => claim);
  for (let tries = 0; tries < MOST_TRIES && goals.every(({ best }) => best); tries++) {
    const written = new WrittenRoute(problem.drawing.figure);
    const last = goals.map(({ best }, index) => written.end(best as Derivation, claims[index] as Claim));
    const proof = leadingTo(last, written.proof);
    if (proof.every(holds) && !faultIn(proof, problem, claims)) return proof;
    derivations.refuse(
      proof
        .filter((fact) => !holds(fact) || faultInStep(fact, problem))
        .map((fact) => written.ruleOf.get(fact) as Rule),
    );
  }
  return undefined;
}

function addCombinations(book: Rulebook, budget: WorkLimit): void {
  const { lemmas, derivations, goals } = book;
  for (const [scope, equations] of ROUNDS) {
    const combinations = new Combinations(lemmas.all, budget);
    const wanted =
      scope === 'route'
        ? onRoute(goals)
        : [
            ...goals,
            ...lemmas.all.filter((lemma) => lemma.value !== undefined || lemma.neededBy.some(isMoreThanLinear)),
          ];
    for (const lemma of wanted.filter((each) => each.form && !isTrivial(each))) {
      const needs = combinations.cheapestFor(lemma, derivations.limitFor(lemma), equations);
      if (needs) book.addAlgebra(lemma, 'Substitution', needs);
    }
  }
}

/** An equation that only linear steps use needs no search of its own: the search for what they give passes through it. */
const isMoreThanLinear = ({ gives, needs, reason }: Rule): boolean =>
  reason.by === 'theorem' || !gives.form || needs.some(({ form }) => !form);

/** The lemmas of the cheapest proof so far, premises first. */
function onRoute(goals: readonly Lemma[]): Lemma[] {
  const seen = new Set<Derivation>();
  const visit = (derivation: Derivation | undefined): void => {
    if (!derivation || seen.has(derivation)) return;
    derivation.from.forEach(visit);
    seen.add(derivation);
  };
  for (const { best } of goals) visit(best);
  return [...new Set([...seen].map(({ rule }) => rule.gives))];
}

function leadingTo(ends: readonly Fact[], facts: readonly Fact[]): Fact[] {
  const needed = new Set(ends);
  for (const fact of needed) for (const premise of premisesOf(fact)) needed.add(premise);
  return facts.filter((fact) => needed.has(fact));
}
