import { describe, expect, it } from 'vitest';
import { solve } from '../../../src/core/solver/solve.ts';
import { AS_MADE, faultOf, type Pose, randomProblems } from '../../support/constructions/problems.ts';

const COUNT = Number(process.env.FUZZ_RUNS ?? 150);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const POSES: Pose[] = [
  { scale: 1, degrees: 0, isMirrored: true },
  { scale: 1, degrees: 113, isMirrored: false },
  { scale: 7, degrees: 0, isMirrored: false },
  { scale: 1 / 1000, degrees: 250, isMirrored: true },
  { scale: 100_000, degrees: 41, isMirrored: false },
];

function tried(problem, pose) {
  const { input, value, factor } = problem.posed(pose);
  const verdict = solve(input, { timeoutMs: Infinity });
  const answer = verdict.value ?? verdict.computed;
  const outcome = { status: verdict.status, determined: verdict.determined, answer: answer && answer / factor };
  return { problem, outcome, fault: faultOf(problem, value, verdict), shown: JSON.stringify({ ...input, value }) };
}

describe('random ruler-and-compass problems', () => {
  const problems = randomProblems(COUNT, SEED);
  const first = problems.map((problem) => tried(problem, AS_MADE));
  const second = problems.map((problem, index) => tried(problem, POSES[index % POSES.length]));

  it('get no false verdict', () => {
    expect([...first, ...second].flatMap(({ fault, shown }) => (fault ? `${fault}: ${shown}` : []))).toEqual([]);
  });

  it('keep their verdict when they are scaled, mirrored or turned', () => {
    const changed = first.flatMap(({ outcome: before, shown }, index) => {
      const after = second[index].outcome;
      const isSame =
        before.status === after.status &&
        before.determined === after.determined &&
        Math.abs(before.answer - after.answer) <= 1e-5 * before.answer;
      return isSame ? [] : `${JSON.stringify([before, after])}: ${shown} and ${second[index].shown}`;
    });
    expect(changed).toEqual([]);
  });

  it('are of every kind, and are mostly answered where the goal is fixed', () => {
    expect(new Set(problems.map(({ goal, numbers, keypoints }) => `${goal} ${numbers} ${keypoints}`)).size).toBe(12);
    const fixed = first.filter(({ problem }) => problem.goal === 'fixed' && problem.keypoints !== 'none');
    expect(fixed.filter(({ outcome }) => outcome.answer !== null).length / fixed.length).toBeGreaterThan(0.85);
  });

  it('show a fault when the truth is another', () => {
    const problem = first.find(({ problem, outcome }) => problem.numbers === 'whole' && outcome.determined).problem;
    const { input, value } = problem.posed(AS_MADE);
    expect(faultOf(problem, 1.001 * value, solve(input))).toBe('a wrong value');
    expect(faultOf({ ...problem, goal: 'open' }, value, solve(input))).toBe('an open goal is called determined');
  });
});
