import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Figure, percentile } from './figure.ts';
import { GEOMETRY3K_MISSES, PGPS9K_WRONG_VALUES } from './solver/causes.ts';
import type { Measurements, Outcome } from './solver/measure.ts';

/** AutoGPS's counts are its published ones (Ping et al.), within 1% or 0.05 of the key. */
const FORMALIZERS = [
  { set: 'gpt4o', name: 'GPT-4o', target: 340, peer: 308 },
  { set: 'internvl3', name: 'InternVL3', target: 322, peer: 293 },
  { set: 'qwen25vl32b', name: 'Qwen2.5-VL', target: 312, peer: 285 },
] as const;

/** A worker's: 224 MB old and 48 MB young. Left alone, V8 lets garbage pile up far beyond what is in use. */
const HEAP_LIMITS = ['--max-old-space-size=224', '--max-semi-space-size=16'];

const ABLATIONS: Record<string, string> = {
  completion: 'completion of relations',
  deduction: 'deduction',
  algebra: 'algebra',
  minimize: 'minimizing',
  diagramFacts: 'readings of the diagram',
};

const having = (outcomes: Outcome[], result: Outcome['result']): Outcome[] =>
  outcomes.filter((each) => each.result === result);
const rightOf = (outcomes: Outcome[]): number => having(outcomes, 'right').length;
const medianSteps = (outcomes: Outcome[]): number =>
  percentile(
    having(outcomes, 'right').map(({ steps }) => steps),
    0.5,
  );
const atMost = (value: number, limit: number, unit = ''): Figure['target'] => ({
  text: `≤ ${limit}${unit}`,
  met: value <= limit,
});

function misses(outcomes: Outcome[]): string {
  const results = ['wrong', 'unsolved', 'inconsistent', 'invalid', 'timeout'] as const;
  return results.map((result) => `${having(outcomes, result).length} ${result}`).join(', ');
}

export async function benchSolver(dataFolder: string): Promise<Figure[]> {
  const script = join(import.meta.dirname, 'solver', 'measure.ts');
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...process.execArgv, ...HEAP_LIMITS, script, dataFolder],
    {
      maxBuffer: 2 ** 26,
    },
  );
  const { sets, ablations, peakMegabytes } = JSON.parse(stdout) as Measurements;
  return [
    ...pgps9kFigures(sets),
    ...speedFigures(sets.gpt4o),
    ...geometry3kFigures(sets),
    ...Object.entries(ablations).map(([name, outcomes]) => ({
      measure: `PGPS9K from GPT-4o, without ${ABLATIONS[name]}`,
      ours: `${rightOf(outcomes)} right, median proof length ${medianSteps(outcomes)}`,
    })),
    {
      measure: "Peak memory of a process that solves all five sets, with a worker's heap limits",
      ours: `${peakMegabytes.toFixed(0)} MB`,
      target: atMost(peakMegabytes, 300, ' MB'),
    },
  ];
}

function pgps9kFigures(sets: Measurements['sets']): Figure[] {
  const untraced = FORMALIZERS.flatMap(({ set }) =>
    having(sets[set], 'wrong').filter(({ id }) => !PGPS9K_WRONG_VALUES[set][id]),
  );
  return [
    ...FORMALIZERS.flatMap(({ set, name, target, peer }) => [
      {
        measure: `PGPS9K from ${name}: right of ${sets[set].length}`,
        ours: String(rightOf(sets[set])),
        target: { text: `≥ ${target}`, met: rightOf(sets[set]) >= target },
        peer: `AutoGPS ${peer}`,
      },
      { measure: `PGPS9K from ${name}: the others`, ours: misses(sets[set]) },
    ]),
    {
      measure: 'PGPS9K: wrong values not traced to a literal or key (model-labelled)',
      ours: String(untraced.length),
      target: atMost(untraced.length, 0),
    },
  ];
}

function speedFigures(outcomes: Outcome[]): Figure[] {
  const times = outcomes.map(({ ms }) => ms);
  const seconds = times.reduce((total, ms) => total + ms) / 1000;
  const [median, steps] = [percentile(times, 0.5), medianSteps(outcomes)];
  return [
    {
      measure: 'PGPS9K from GPT-4o: time on one core',
      ours: `${seconds.toFixed(1)} s`,
      target: atMost(seconds, 37, ' s'),
      peer: 'AutoGPS 10.3 h',
    },
    {
      measure: 'PGPS9K from GPT-4o: median time',
      ours: `${median.toFixed(1)} ms`,
      target: atMost(median, 10, ' ms'),
      peer: 'AutoGPS 38 s',
    },
    {
      measure: 'PGPS9K from GPT-4o: median proof length',
      ours: `${steps} steps`,
      target: atMost(steps, 10, ' steps'),
      peer: 'AutoGPS 10 steps',
    },
  ];
}

function geometry3kFigures({ train, val }: Measurements['sets']): Figure[] {
  const both = [...train, ...val];
  const accuracy = (name: string, outcomes: Outcome[]): Figure => {
    const share = rightOf(outcomes) / outcomes.length;
    const ours = `${(100 * share).toFixed(1)}% (${rightOf(outcomes)} of ${outcomes.length})`;
    return { measure: `Geometry3K ${name}, ground truth: right`, ours, target: { text: '≥ 85%', met: share >= 0.85 } };
  };
  const { solver, wrongFromCorrectLabels } = GEOMETRY3K_MISSES;
  const atFault = [...solver, ...wrongFromCorrectLabels];
  const stillMissed = (ids: number[]): number =>
    train.filter(({ id, result }) => ids.includes(Number(id)) && result !== 'right').length;
  const thenAndNow = (ids: number[]): string => `${ids.length} when sampled, ${stillMissed(ids)} now`;
  const sampled = Object.values(GEOMETRY3K_MISSES).flat().length;
  return [
    accuracy('train and val', both),
    accuracy('val', val),
    { measure: 'Geometry3K train and val: the others', ours: misses(both) },
    {
      measure: 'Geometry3K train and val: right, on a figure that trigonometry refutes',
      ours: String(having(both, 'right').filter(({ isImpossible }) => isImpossible).length),
    },
    {
      measure: `Of ${sampled} random misses, the solver's fault (model-labelled)`,
      ours: thenAndNow(atFault),
      target: atMost(atFault.length, 20),
    },
    {
      measure: 'Of those, wrong values from correct labels (model-labelled)',
      ours: thenAndNow(wrongFromCorrectLabels),
      target: { text: '0 now', met: stillMissed(wrongFromCorrectLabels) === 0 },
    },
  ];
}
