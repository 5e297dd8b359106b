import { type Attempt, attempt } from './attempt.ts';
import { type Budget, CapReached } from './budget.ts';
import type { Entry } from './reading/entries.ts';
import { ProblemReader } from './reading/problem.ts';
import type { SolverInput, SolverOptions } from './verdict.ts';

export interface Clash {
  literals: number[];
  attempt: Attempt;
}

/**
 * A set of literals that contradict each other and stop doing so when any one is removed. `suspects` are those that
 * the contradiction's proof cites. At the work cap the set still clashes, but may not be minimal.
 */
export function smallestClash(
  input: SolverInput,
  entries: readonly Entry[],
  suspects: Clash,
  options: SolverOptions,
  budget: Budget,
): Clash {
  const clashOf = (literals: number[]): Clash | undefined => {
    const kept = entries.filter(({ index }) => literals.includes(index));
    const problem = new ProblemReader(input, kept, options, budget).asStated();
    const tried = attempt({ ...problem, goal: undefined }, options, budget);
    return tried.outcome === 'contradiction' ? { literals, attempt: tried } : undefined;
  };
  // The problem lists its literals in an order that does not depend on the input's.
  const all = [...suspects.attempt.problem.terms.keys()];
  let clash = suspects;
  try {
    clash = clashOf(suspects.literals) ?? { ...suspects, literals: all };
    const isSuspect = (literal: number): number => Number(suspects.literals.includes(literal));
    for (const literal of all.toSorted((a, b) => isSuspect(a) - isSuspect(b))) {
      if (clash.literals.includes(literal))
        clash = clashOf(clash.literals.filter((other) => other !== literal)) ?? clash;
    }
  } catch (thrown) {
    if (!(thrown instanceof CapReached) || thrown.cap === 'time') throw thrown;
  }
  return { ...clash, literals: clash.literals.toSorted((a, b) => a - b) };
}
