import type { Budget } from './budget.ts';
import type { Fact } from './facts/claim.ts';
import { extractProof } from './proof/extract.ts';
import type { Problem } from './reading/problem.ts';
import { Search } from './search.ts';
import type { Theorem } from './theorems/theorem.ts';
import type { SolverOptions } from './verdict.ts';

export interface Attempt {
  problem: Problem;
  search: Search;
  outcome: 'answer' | 'contradiction' | 'open';
  /** The facts that the proof ends in. */
  ends: Fact[];
  proof: Fact[];
}

/** Searches, and takes back any reading of the diagram that leads to a contradiction: the literals are not to blame. */
export function attempt(problem: Problem, options: SolverOptions, budget: Budget): Attempt {
  const banned = new Set<Theorem>();
  for (;;) {
    const search = new Search(problem, options, budget, banned);
    const { known } = search;
    if (!known.contradiction) {
      const ends = search.answer();
      const proof = ends ? extractProof(known, ends, options.minimize !== false) : [];
      return { problem, search, outcome: ends ? 'answer' : 'open', ends: ends ?? [], proof };
    }
    const ends = [known.contradiction];
    const proof = extractProof(known, ends, true);
    const reading = proof
      .flatMap(({ reason }) => (reason.by === 'theorem' && reason.theorem.stage === 'reading' ? [reason.theorem] : []))
      .at(-1);
    if (reading) banned.add(reading);
    else if (search.isSpeculating) return { problem, search, outcome: 'open', ends: [], proof: [] };
    else return { problem, search, outcome: 'contradiction', ends, proof };
  }
}
