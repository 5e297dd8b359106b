import { judgeValue } from '../../src/core/grading/value.ts';
import { ABLATION_NAMES, type Ablation, solverOptions } from '../../src/core/solver/ablations.ts';
import { solve } from '../../src/core/solver/solve.ts';
import type { SolverOptions, SolverStatus } from '../../src/core/solver/verdict.ts';
import { type Case, geometry3kCases, pgps9kCases } from './cases.ts';

// A process of its own, so that its peak memory is the solver's. Takes the data folder; prints Measurements as JSON.

export interface Outcome {
  id: string;
  result: 'right' | 'wrong' | Exclude<SolverStatus, 'solved'>;
  ms: number;
  steps: number;
  /** Not proved, but the key is the value that was computed on a figure, or that the schoolbook intends. */
  reachedBy?: 'computed' | 'intended';
}

export interface Measurements {
  sets: Record<'gpt4o' | 'internvl3' | 'qwen25vl32b' | 'train' | 'val', Outcome[]>;
  /** On GPT-4o's set. */
  ablations: { without: Ablation; outcomes: Outcome[] }[];
  peakMegabytes: number;
}

// Sampled, since the system's own high-water mark carries over from the parent process.
let peakBytes = 0;

function outcomesOf(cases: Case[], options: SolverOptions = {}): Outcome[] {
  return cases.map(({ id, input, key }) => {
    const { status, value, ms, proof, computed, intended } = solve(input, options);
    peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
    const result = status !== 'solved' ? status : value !== null && judgeValue(value, key) ? 'right' : 'wrong';
    return {
      id,
      result,
      ms,
      steps: proof.length,
      reachedBy:
        computed !== null && judgeValue(computed, key)
          ? 'computed'
          : intended !== null && judgeValue(intended, key)
            ? 'intended'
            : undefined,
    };
  });
}

const dataFolder = process.argv[2] as string;
const gpt4o = pgps9kCases(dataFolder, 'gpt4o');
// The timed set comes first, so that its time includes the warming up.
const sets: Measurements['sets'] = {
  gpt4o: outcomesOf(gpt4o),
  internvl3: outcomesOf(pgps9kCases(dataFolder, 'internvl3')),
  qwen25vl32b: outcomesOf(pgps9kCases(dataFolder, 'qwen25vl32b')),
  train: outcomesOf(geometry3kCases(dataFolder, 'train')),
  val: outcomesOf(geometry3kCases(dataFolder, 'val')),
};
const peakMegabytes = peakBytes / 2 ** 20;
const ablations = ABLATION_NAMES.map((without) => ({ without, outcomes: outcomesOf(gpt4o, solverOptions([without])) }));
process.stdout.write(JSON.stringify({ sets, ablations, peakMegabytes } satisfies Measurements));
