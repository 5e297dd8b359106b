import { solve } from '../../core/solver/solve.ts';
import type { SolverInput, SolverOptions, Verdict } from '../../core/solver/verdict.ts';

export function solveTask({ input, options }: { input: SolverInput; options: SolverOptions }): Verdict {
  return solve(input, options);
}
