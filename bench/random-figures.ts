import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { solve } from '../src/core/solver/solve.ts';
import type { FigureToScale, SolverInput, Verdict } from '../src/core/solver/verdict.ts';
import { atMost, type Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { checkedValue } from './solver/second-figure.ts';

/** The solver was tuned on the seeds 7, 11, 2028 and 2029. */
const SEED = process.env.GEOFORM_SEED ?? '2030';
const COUNT = process.env.GEOFORM_COUNT ?? '5000';
const SAME = 2e-4;

/** A line of the generator's output. */
export interface RandomProblem extends Omit<SolverInput, 'points'> {
  id: string;
  points: Record<string, [number, number]>;
  value: number;
  determined: boolean;
  numbers: 'whole' | 'extra' | 'rounded' | 'variable';
  /** The goal's value in a second solution. */
  witness?: number;
}

const FAULTS = ['wrong values', 'false contradictions', 'ranges that miss', 'open goals called determined'] as const;

interface Judgement {
  id: string;
  fault: (typeof FAULTS)[number] | undefined;
  verdict: Verdict;
  isFixed: boolean;
  /** The generator is wrong about whether the goal is fixed. */
  isCorrected: boolean;
  isTrue: boolean;
}

/** Random ruler-and-compass problems, from the generator in the `tools` folder beside the data. It needs numpy. */
export async function benchRandomFigures(data: string): Promise<Figure[]> {
  const generator = join(data, '..', 'tools', 'random-figures.py');
  const { stdout } = await promisify(execFile)('python3', [generator, COUNT, SEED], { maxBuffer: 2 ** 28 });
  const started = process.cpuUsage();
  const all = stdout
    .trim()
    .split('\n')
    .map((line) => judged(JSON.parse(line)));
  const seconds = process.cpuUsage(started).user / 1e6;
  const fixed = all.filter(({ isFixed }) => isFixed);
  const assumed = all.filter(({ verdict }) => isAssumed(verdict));
  return [
    { measure: `${all.length} problems of seed ${SEED}: processor time`, ours: `${seconds.toFixed(0)} s` },
    ...FAULTS.map((fault) => {
      const ids = all.flatMap((each) => (each.fault === fault ? each.id : []));
      return { ...atMost(`… ${fault}`, ids.length, 0, ''), ours: [ids.length, ...ids.slice(0, 12)].join(' ') };
    }),
    shareOf(
      '… fixed goals that are proved',
      fixed,
      ({ verdict, isTrue }) => verdict.status === 'solved' && isTrue,
      0.93,
    ),
    shareOf('… proved or computed', fixed, ({ isTrue }) => isTrue),
    shareOf(
      "… answers under a listed assumption, not determined, that are not the generator's",
      assumed,
      ({ isTrue }) => !isTrue,
    ),
    ...[true, false].map((wanted) => ({
      measure: `… goals that the generator calls ${wanted ? 'open, by a figure that breaks a given' : 'fixed, with two checked figures'}`,
      ours: `${all.filter(({ isFixed, isCorrected }) => isCorrected && isFixed === wanted).length}`,
    })),
  ];
}

const isAssumed = ({ value, computed, determined, assumptions }: Verdict): boolean =>
  (value ?? computed) !== null && determined === false && assumptions.length > 0;

export function judged(problem: RandomProblem): Judgement {
  const points = Object.entries(problem.points).map(([name, [x, y]]) => ({ name, x, y }));
  const input = { literals: problem.literals, lines: problem.lines, circles: problem.circles, points };
  const verdict = solve(input, { timeoutMs: Infinity });
  const { status, range, determined } = verdict;
  const answer = verdict.value ?? verdict.computed;
  const [low, high] = range ?? [answer, answer];
  const slack = (range ? 1e-9 : SAME) * problem.value;
  const isTrue = low !== null && high !== null && low - slack <= problem.value && problem.value <= high + slack;
  const isCorrected = problem.determined
    ? determined === false && hasTwoValues(input, verdict)
    : determined === true && isWitnessRuledOut(problem, input);
  const isFixed = problem.determined !== isCorrected;
  const isWrong = answer !== null && !isTrue && !isAssumed(verdict);
  const faults = [isWrong && !range, status === 'inconsistent', isWrong, !isFixed && determined === true];
  return { id: problem.id, fault: FAULTS[faults.indexOf(true)], verdict, isFixed, isCorrected, isTrue };
}

function hasTwoValues(input: SolverInput, { figures }: Verdict): boolean {
  const [one, other] = figures.map((figure) => checkedValue(input, figure));
  return one !== undefined && other !== undefined && Math.abs(one / other - 1) > 1e-3;
}

/** The generator looks for its second solution before it adds the extra measure, which that solution need not meet. */
function isWitnessRuledOut({ numbers, witness }: RandomProblem, input: SolverInput): boolean {
  const [extra = '', find = ''] = input.literals.slice(-2);
  if (numbers !== 'extra' || witness === undefined || !/\.\d+\)$/.test(extra)) return false;
  const without = { ...input, literals: [...input.literals.slice(0, -2), find] };
  const atWitness = [`Equals(${find.slice('Find('.length, -1)},${witness.toFixed(4)})`, ...without.literals];
  const figures = [without, { ...input, literals: atWitness }].flatMap(
    (each) => solve(each, { timeoutMs: Infinity }).figures,
  );
  const isWitness = (figure: FigureToScale): boolean =>
    Math.abs((checkedValue(without, figure) ?? 0) / witness - 1) < 5e-3;
  return figures.some((figure) => isWitness(figure) && checkedValue(input, figure) === undefined);
}
