import { solve } from '../src/core/solver/solve.ts';
import { atMost, type Figure } from './figure.ts';
import { shareOf } from './share.ts';
import type { Family } from './solver/generated/family.ts';
import { HELD_OUT } from './solver/generated/held-out.ts';
import { FAULTS, generate, resultOf, TUNED } from './solver/generated/problems.ts';

/** The solver on problems that are made from true coordinates. The seed is not one that was used in tuning. */
export function benchGenerated(): Figure[] {
  return [...figuresOn('tuned', TUNED, 10_000), ...figuresOn('held-out', HELD_OUT, 2000)];
}

function figuresOn(name: string, families: Record<string, Family>, count: number): Figure[] {
  const tried = generate(families, count, 2027).map((problem) => {
    const verdict = solve(problem.input);
    return { isDetermined: problem.isDetermined, said: verdict.determined, result: resultOf(problem, verdict) };
  });
  const fixed = tried.filter(({ isDetermined }) => isDetermined);
  const having = (wanted: string): number => tried.filter(({ result }) => result === wanted).length;
  return [
    {
      measure: `${count} problems of ${Object.keys(families).length} ${name} families: undetermined`,
      ours: `${count - fixed.length}, ${having('assumed')} answered with an assumption`,
    },
    ...FAULTS.map((fault) => atMost(`… ${fault}`, having(fault), 0, '', 0)),
    shareOf(
      '… determined goals, proved or computed',
      fixed,
      ({ result }) => result === 'proved' || result === 'computed',
      0.99,
    ),
    shareOf('… proved', fixed, ({ result }) => result === 'proved', 0.97),
    shareOf('… `determined` is right', tried, ({ isDetermined, said }) => said === isDetermined, 0.99),
  ];
}
