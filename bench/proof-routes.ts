import { drawSample, seededRandom } from '../src/core/common/random.ts';
import { mean } from '../src/core/grading/statistics.ts';
import { solverInput } from '../src/core/solver/input.ts';
import { theoremSteps } from '../src/core/solver/proof/summary.ts';
import { solve } from '../src/core/solver/solve.ts';
import { FOR_READERS, type SolverInput } from '../src/core/solver/verdict.ts';
import { naturalOrder } from '../src/engine/datasets/source/source.ts';
import { type Figure, latencyFigure } from './figure.ts';
import { type FormalGeoCase, formalGeoCases, partsOfFormalGeo } from './formalgeo/cases.ts';
import { shareOf } from './share.ts';
import { geometry3kCases, readJson } from './solver/cases.ts';

const READY_WITHIN_MS = 100;
const WARM_UP_PROBLEMS = 100;
const LONGEST_LISTED = 20;
const SAMPLE_SIZE = Number(process.env.GEOFORM_COUNT ?? 300);
const SEED = 1;

interface Comparison {
  id: string;
  ours: number;
  /** In the first proof that the search finds. */
  first: number;
  theirs: number;
}

/** How soon a reader's proof is ready, and how its theorem steps compare with those that FormalGeo7K's authors list. */
export async function benchProofRoutes(data: string): Promise<Figure[]> {
  // A worker of the window has compiled the solver after its first few problems.
  for (const { input } of geometry3kCases(data, 'train').slice(0, WARM_UP_PROBLEMS)) solve(input, FOR_READERS);
  const val = geometry3kCases(data, 'val').map(({ input }) => input);
  const timed = [
    latencyFigure(
      "Geometry3K val: verdict with a reader's proof",
      val.map((input) => timeOf(input, true)),
      READY_WITHIN_MS,
    ),
    latencyFigure(
      '… the verdict alone',
      val.map((input) => timeOf(input, false)),
    ),
  ];
  const { training } = await partsOfFormalGeo(data, formalGeoCases(data));
  return [...timed, ...stepFigures(data, training)];
}

export function stepFigures(data: string, cases: readonly FormalGeoCase[]): Figure[] {
  const inOrder = cases.toSorted((a, b) => naturalOrder(a.id, b.id));
  const sample = drawSample(inOrder, Math.min(SAMPLE_SIZE, cases.length), seededRandom(SEED));
  const all = compared(data, sample);
  const longest = all.toSorted((a, b) => excessOf(b) - excessOf(a)).slice(0, LONGEST_LISTED);
  return [
    ...figuresOf(`A seeded ${sample.length} of FormalGeo7K's ${cases.length} for development`, all),
    ...longest.map(({ id, ours, theirs }) => ({ measure: `… problem ${id}`, ours: `${ours}`, peer: `${theirs}` })),
  ];
}

/** In milliseconds of this thread's processor time, so that other load on the machine does not count. */
function timeOf(input: SolverInput, forReaders: boolean): number {
  const start = process.threadCpuUsage();
  solve(input, { forReaders });
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000;
}

const excessOf = ({ ours, theirs }: Comparison): number => ours - theirs;

/** Of the problems that are proved, and for which the authors list a theorem. */
function compared(data: string, cases: readonly FormalGeoCase[]): Comparison[] {
  return cases.flatMap(({ id, formalization }) => {
    const input = solverInput(formalization);
    const { status, proof } = solve(input, FOR_READERS);
    const theirs = readJson<{ theorem_seqs: string[] }>(data, 'formalgeo7k', 'problems', `${id}.json`).theorem_seqs
      .length;
    if (status !== 'solved' || theirs === 0) return [];
    return { id, ours: theoremSteps(proof).length, first: theoremSteps(solve(input).proof).length, theirs };
  });
}

function figuresOf(part: string, all: readonly Comparison[]): Figure[] {
  const meanOf = (field: 'ours' | 'first' | 'theirs'): string => mean(all.map((each) => each[field])).toFixed(2);
  return [
    { measure: `${part}: theorem steps a proof`, ours: meanOf('ours'), peer: `its authors ${meanOf('theirs')}` },
    { measure: '… in the first proof that is found', ours: meanOf('first') },
    shareOf('… no more than theirs', all, (each) => excessOf(each) <= 0),
    shareOf('… over two more', all, (each) => excessOf(each) > 2),
  ];
}
