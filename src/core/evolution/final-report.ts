import { interval95, mean, meanInterval95, pairedTest, SIGNIFICANCE } from '../grading/statistics.ts';

export const ARMS = { nothing: 'No formalization', initial: 'Initial policy', best: 'Best policy' } as const;
export type Arm = keyof typeof ARMS;

export interface FinalReport {
  problems: number;
  arms: { arm: Arm; score: number; interval: [number, number] }[];
  /** The best policy against each other arm. */
  gains: { over: Arm; gain: number; better: number; worse: number; p: number; verdict: string }[];
}

/** `scores` has one number for each test problem, in the same order for every arm. */
export function finalReport(scores: Partial<Record<Arm, number[]>> & { best: number[] }): FinalReport {
  const arms = (Object.keys(ARMS) as Arm[]).flatMap((arm) => (scores[arm] ? [{ arm, values: scores[arm] }] : []));
  const isBinary = arms.every(({ values }) => values.every(Number.isInteger));
  return {
    problems: scores.best.length,
    arms: arms.map(({ arm, values }) => ({
      arm,
      score: mean(values),
      interval: isBinary ? interval95(values.filter(Boolean).length, values.length) : meanInterval95(values),
    })),
    gains: arms.slice(0, -1).map(({ arm, values }) => {
      const differences = scores.best.map((score, index) => score - (values[index] ?? 0));
      const [better, worse] = [
        differences.filter((each) => each > 0).length,
        differences.filter((each) => each < 0).length,
      ];
      const p = pairedTest(better, worse);
      const against = arm === 'nothing' ? 'no formalization' : 'the initial policy';
      const verdict =
        p >= SIGNIFICANCE
          ? `The difference between the best policy and ${against} is within noise.`
          : `The best policy is ${better > worse ? 'better' : 'worse'} than ${against}, by more than noise.`;
      return { over: arm, gain: mean(differences), better, worse, p, verdict };
    }),
  };
}
