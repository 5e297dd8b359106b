import { describe, expect, it } from 'vitest';
import { FAULTS, generate, resultOf, TUNED } from '../../../bench/solver/generated/problems.ts';
import { solve } from '../../../src/core/solver/solve.ts';

describe('problems that are made from true coordinates', () => {
  // The held-out families are only benchmarked, since a test on them would tune the solver to them.
  const problems = generate(TUNED, 900, 7);

  it('get no wrong verdict, and nearly all are proved', { timeout: 120_000 }, () => {
    const tried = problems.map((problem) => {
      const verdict = solve(problem.input);
      return { ...problem, result: resultOf(problem, verdict), said: verdict.determined };
    });
    const faulty = tried.filter(({ result }) => FAULTS.some((fault) => fault === result));
    expect(faulty.map(({ family, result, input }) => `${family}, ${result}: ${input.literals.join('; ')}`)).toEqual([]);
    const fixed = tried.filter(({ isDetermined }) => isDetermined);
    expect(fixed.length / tried.length).toBeLessThan(0.85);
    expect(fixed.filter(({ result }) => result === 'proved').length / fixed.length).toBeGreaterThan(0.97);
    expect(tried.filter(({ said, isDetermined }) => said === isDetermined).length / tried.length).toBeGreaterThan(0.99);
  });

  it('show a wrong value when the truth is another', () => {
    const problem = problems.find(({ telling }) => telling === 'exact');
    expect(resultOf({ ...problem, value: problem.value * 1.001 }, solve(problem.input))).toBe('wrong value');
  });
});
