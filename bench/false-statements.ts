import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../src/core/common/random.ts';
import { solve } from '../src/core/solver/solve.ts';
import type { SolverInput } from '../src/core/solver/verdict.ts';
import { atMost, type Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { CHANGES, falseStatements, isTrueAsDrawn, trueStatements } from './solver/statements/falsify.ts';

const SEED = Number(process.env.BENCH_SEED ?? 2028);
const OF_EACH_SOURCE = 250;

/** Whether the solver proves statements that were made false by a small change. */
export function benchFalseStatements(dataFolder: string): Figure[] {
  const generated = trueStatements(seededRandom(SEED));
  const jgex = readFileSync(join(dataFolder, 'jgex/problems.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line): SolverInput => {
      const { literals, lines, circles, points } = JSON.parse(line);
      const keypoints = Object.entries<[number, number]>(points).map(([name, [x, y]]) => ({ name, x, y }));
      return { literals, lines, circles, points: keypoints };
    })
    .filter(isTrueAsDrawn);
  const tried = [jgex, generated]
    .flatMap((theorems) => falseStatements(theorems, OF_EACH_SOURCE, SEED))
    .map((made) => ({ ...made, status: solve(made.input).status }));
  const having = (wanted: string): typeof tried => tried.filter(({ status }) => status === wanted);
  for (const { status, input } of [...having('solved'), ...having('inconsistent')])
    console.log(status, JSON.stringify(input));
  return [
    shareOf('True statements of many kinds: proved', generated, (input) => solve(input).status === 'solved', 0.95),
    {
      measure: `False statements, from ${jgex.length} JGEX theorems and those`,
      ours: CHANGES.map((kind) => `${tried.filter(({ change }) => change === kind).length} with ${kind}`).join(', '),
    },
    atMost(`… proved, of ${tried.length}`, having('solved').length, 0, '', 0),
    atMost('… called inconsistent', having('inconsistent').length, 0, '', 0),
    {
      measure: '… refused as invalid; stopped at a cap',
      ours: `${having('invalid').length}; ${having('timeout').length}`,
    },
  ];
}
