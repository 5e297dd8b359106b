import { count, firstFew } from '../../common/numbers.ts';
import { randomStream } from '../../common/random.ts';
import {
  interval95,
  mean,
  meanInterval95,
  pairedInterval95,
  pairedTest,
  SIGNIFICANCE,
} from '../../grading/statistics.ts';

const FLIPS = 9999;

export const ARMS = { nothing: 'No formalization', initial: 'Initial policy', best: 'Best policy' } as const;
export type Arm = keyof typeof ARMS;

export interface FinalReport {
  problems: number;
  arms: { arm: Arm; score: number; interval: [number, number] }[];
  /** The best policy against each other arm. */
  gains: {
    over: Arm;
    gain: number;
    interval?: [number, number];
    better: number;
    worse: number;
    p: number;
    verdict: string;
  }[];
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
      const gain = mean(differences);
      const p = isBinary ? pairedTest(better, worse) : signFlipTest(differences);
      const against = arm === 'nothing' ? 'no formalization' : 'the initial policy';
      const verdict =
        p >= SIGNIFICANCE
          ? `The difference between the best policy and ${against} is within noise.`
          : `The best policy is ${gain > 0 ? 'better' : 'worse'} than ${against}, by more than noise.`;
      return { over: arm, gain, interval: pairedInterval95(differences), better, worse, p, verdict };
    }),
  };
}

/** The paired permutation test of a mean: how often random signs give a total as far from zero. */
function signFlipTest(differences: number[]): number {
  const random = randomStream(0);
  const total = (signOf: () => number): number => Math.abs(differences.reduce((sum, each) => sum + signOf() * each, 0));
  const observed = total(() => 1);
  const flipped = Array.from({ length: FLIPS }, () => total(() => (random() < 0.5 ? 1 : -1)));
  return (1 + flipped.filter((each) => each >= observed - 1e-12).length) / (FLIPS + 1);
}

export function describeRefused(refused: { id: string; message: string }[]): string {
  return `The server would not answer ${count(refused.length, 'test problem')} (${firstFew(refused.map(({ id }) => id))}), which the report leaves out. ${refused[0]?.message}`;
}
