import type { ProofAttempt } from '../attempt.ts';
import { unlessCapped, type WorkLimit } from '../budget.ts';
import type { Construction } from '../construction/construct.ts';
import { type Fact, premisesOf } from '../facts/claim.ts';
import { faultInStep } from '../proof/check.ts';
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
 * checker and holds on the figure. Undefined if there is no such proof.
 */
export function schoolRoute(
  tried: ProofAttempt,
  figure: Construction | undefined,
  budget: WorkLimit,
): ProofAttempt | undefined {
  const { problem } = tried;
  const known = explore(tried, figure?.x, budget.renewed(MOST_WORK.exploring));
  const book = new Rulebook(problem, tried.ends);
  const isAssumedAnew = ({ claim, reason }: Fact): boolean =>
    reason.by === 'literal' && reason.drawnChoice !== undefined && !tried.proof.some((fact) => fact.claim === claim);
  for (const fact of [...tried.proof, ...known.facts]) if (!isAssumedAnew(fact)) book.addFact(fact);
  addSolvingRules(book, known);
  addRatioRules(book, known);
  unlessCapped(() => addCombinations(book, budget.renewed(MOST_WORK.combining)));

  const isSound = (fact: Fact): boolean =>
    !faultInStep(fact, problem) && (figure?.system.holds(fact.claim, figure.x) ?? true);
  for (let tries = 0; tries < MOST_TRIES && book.goals.every(({ best }) => best); tries++) {
    const written = new WrittenRoute(problem.drawing.figure);
    const ends = book.goals.map(({ best }, index) =>
      written.end(best as Derivation, (tried.ends[index] as Fact).claim),
    );
    const proof = leadingTo(ends, written.proof);
    const unsound = proof.filter((fact) => !isSound(fact));
    if (unsound.length === 0) return { ...tried, proof, ends };
    book.derivations.refuse(unsound.map((fact) => written.ruleOf.get(fact) as Rule));
  }
  return undefined;
}

function addCombinations(book: Rulebook, budget: WorkLimit): void {
  const { lemmas, derivations, goals } = book;
  for (const [scope, equations] of ROUNDS) {
    const combinations = new Combinations(lemmas.all, book.costs, budget);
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

/** Apart from values, what only linear steps need is found on the way to what they give. */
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
