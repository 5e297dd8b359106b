import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ABLATIONS } from '../src/core/solver/ablations.ts';
import { atMost, type Figure, percentile } from './figure.ts';
import { shareOf } from './share.ts';
import { GEOMETRY3K_MISSES, PGPS9K_WRONG_VALUES } from './solver/causes.ts';
import type { Measurements, Outcome } from './solver/measure.ts';

/** AutoGPS's counts are its published ones (Ping et al.), within 1% or 0.05 of the key. */
const FORMALIZERS = [
  { set: 'gpt4o', name: 'GPT-4o', target: 375, peer: 308 },
  { set: 'internvl3', name: 'InternVL3', target: 357, peer: 293 },
  { set: 'qwen25vl32b', name: 'Qwen2.5-VL', target: 343, peer: 285 },
] as const;

/** A worker's: 224 MB old and 48 MB young. Left alone, V8 lets garbage pile up far beyond what is in use. */
export const HEAP_LIMITS = ['--max-old-space-size=224', '--max-semi-space-size=16'];

const having = (outcomes: Outcome[], result: Outcome['result']): Outcome[] =>
  outcomes.filter((each) => each.result === result);
const rightOf = (outcomes: Outcome[]): number => having(outcomes, 'right').length;
const reached = (outcomes: Outcome[], way: Outcome['reachedBy']): number =>
  outcomes.filter(({ reachedBy }) => reachedBy === way).length;
const withIntended = (outcomes: Outcome[]): number => rightOf(outcomes) + reached(outcomes, 'intended');
const tally = (outcomes: Outcome[]): string =>
  `${rightOf(outcomes)} proved, ${withIntended(outcomes)} with intended; ${reached(outcomes, 'computed')} more computed`;
const medianSteps = (outcomes: Outcome[]): number =>
  percentile(
    having(outcomes, 'right').map(({ steps }) => steps),
    0.5,
  );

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
    {
      ...atMost('PGPS9K from GPT-4o: median proof length', medianSteps(sets.gpt4o), 10, ' steps', 0),
      peer: 'AutoGPS 10 steps',
    },
    ...geometry3kFigures(sets),
    ...ablations.map(({ without, outcomes }) => ({
      measure: `PGPS9K from GPT-4o, without ${ABLATIONS[without].label}`,
      ours: `${rightOf(outcomes)} right, median proof length ${medianSteps(outcomes)}`,
    })),
    atMost(
      "Peak memory of a process that solves all five sets, with a worker's heap limits",
      peakMegabytes,
      300,
      ' MB',
    ),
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
        ours: tally(sets[set]),
        target: { text: `≥ ${target} with intended`, met: withIntended(sets[set]) >= target },
        peer: `AutoGPS ${peer}`,
      },
      { measure: `PGPS9K from ${name}: the others`, ours: misses(sets[set]) },
    ]),
    atMost('PGPS9K: wrong values not traced to a literal or key (model-labelled)', untraced.length, 0, '', 0),
  ];
}

function geometry3kFigures({ train, val }: Measurements['sets']): Figure[] {
  const both = [...train, ...val];
  const accuracy = (name: string, outcomes: Outcome[]): Figure =>
    shareOf(`Geometry3K ${name}, ground truth: right`, outcomes, ({ result }) => result === 'right', 0.85);
  const { solver, wrongFromCorrectLabels } = GEOMETRY3K_MISSES;
  const atFault = [...solver, ...wrongFromCorrectLabels];
  const stillMissed = (ids: number[]): number =>
    train.filter(({ id, result, reachedBy }) => ids.includes(Number(id)) && result !== 'right' && !reachedBy).length;
  const thenAndNow = (ids: number[]): string => `${ids.length} when sampled, ${stillMissed(ids)} now`;
  const sampled = Object.values(GEOMETRY3K_MISSES).flat().length;
  return [
    accuracy('train and val', both),
    accuracy('val', val),
    { measure: 'Geometry3K train and val: the others', ours: misses(both) },
    {
      measure: 'Geometry3K train and val: right',
      ours: tally(both),
      target: { text: '≥ 1817 with intended', met: withIntended(both) >= 1817 },
    },
    {
      ...atMost(`Of ${sampled} random misses, the solver's fault (model-labelled)`, atFault.length, 20, ''),
      ours: thenAndNow(atFault),
    },
    {
      measure: 'Of those, wrong values from correct labels (model-labelled)',
      ours: thenAndNow(wrongFromCorrectLabels),
      target: { text: '0 now', met: stillMissed(wrongFromCorrectLabels) === 0 },
    },
  ];
}
