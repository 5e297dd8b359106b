import { dropInHalves } from '../common/lists.ts';
import { attempt, type ProofAttempt, restsOnAddedSegments } from './attempt.ts';
import { unlessCapped, type WorkLimit } from './budget.ts';
import { construct } from './construction/construct.ts';
import { System } from './construction/system.ts';
import type { ParsedInput } from './reading/entries.ts';
import { ClaimReader } from './reading/problem.ts';
import type { SolverInput, SolverOptions } from './verdict.ts';

export interface Clash {
  literals: number[];
  attempt: ProofAttempt;
}

/**
 * A set of literals that contradict each other and stop doing so when any one is removed. `suspects` are those that
 * the contradiction's proof cites. At the work cap the set still clashes, but may not be minimal.
 */
export function smallestClash(
  input: SolverInput,
  entries: readonly ParsedInput[],
  suspects: Clash,
  options: SolverOptions,
  budget: WorkLimit,
): Clash {
  if (options.isTrial) return suspects;
  const isDoubted = restsOnAddedSegments(suspects.attempt);
  const clashOf = (literals: number[]): Clash | undefined => {
    const kept = entries.filter(({ index }) => literals.includes(index));
    const problem = new ClaimReader(input, kept, options, budget).asStated();
    // A figure shows that there is no clash, and far sooner than a search that finds none.
    if (options.construction !== false && construct(new System(problem), budget, 'quick')) return undefined;
    const tried = attempt({ ...problem, goal: undefined }, options, budget);
    const found = tried.outcome === 'contradiction' ? tried : isDoubted && tried.doubted;
    return found ? { literals, attempt: found } : undefined;
  };
  // The problem lists its literals in an order that does not depend on the input's.
  const all = [...suspects.attempt.problem.terms.keys()];
  let clash = suspects;
  unlessCapped(() => {
    clash = clashOf(suspects.literals) ?? { ...suspects, literals: all };
    const isSuspect = (literal: number): boolean => suspects.literals.includes(literal);
    const tryDropping = (literals: number[]): boolean => {
      const smaller = clashOf(clash.literals.filter((other) => !literals.includes(other)));
      clash = smaller ?? clash;
      return smaller !== undefined;
    };
    const candidates = all.filter((literal) => clash.literals.includes(literal));
    const others = candidates.filter((literal) => !isSuspect(literal));
    dropInHalves(others, tryDropping);
    for (const literal of candidates.filter(isSuspect)) tryDropping([literal]);
  });
  return { ...clash, literals: clash.literals.toSorted((a, b) => a - b) };
}
