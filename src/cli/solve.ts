import type { Command } from 'commander';
import { withDoubts } from '../core/audit/account/doubts.ts';
import { InputError } from '../core/common/errors.ts';
import { solveSchema } from '../core/runs/options.ts';
import { solverOptions } from '../core/solver/ablations.ts';
import { solverInput } from '../core/solver/input.ts';
import { readExchangeLines } from '../engine/datasets/formats/exchange/lines.ts';
import { mapInOrder } from '../engine/jobs/concurrency.ts';
import { WorkerPool } from '../engine/jobs/pool.ts';
import { solveInPool } from '../engine/jobs/solve-in-pool.ts';
import type { SolveConfig } from '../engine/runs/solve-run.ts';
import { SOLVE_RUN, solveConfigSchema } from '../engine/runs/solve-run.ts';
import { withEngine } from './open-engine.ts';
import { type WorkspaceOptions, wholeNumber } from './options.ts';
import { printJson } from './output.ts';
import { readOptions } from './run-options.ts';
import { followRuns } from './run-output.ts';

interface Options extends WorkspaceOptions {
  jobs?: number;
  proof?: true;
}

export function solvesFileOrDataset(command: Command): void {
  command
    .argument('[file]')
    .option('--jobs <n>', 'worker threads', wholeNumber(1, 256))
    .option('--proof', "print each problem's proof too")
    .action(async (file: string | undefined, options: Options) => {
      const { dataset, ...request } = await readOptions(command, solveSchema.partial({ dataset: true }));
      if ((file === undefined) === (dataset === undefined)) throw new InputError('Give either a file or --dataset.');
      const config = solveConfigSchema.parse({ ...request, dataset: dataset ?? '' });
      if (file !== undefined) return solveFile(file, options, config);
      return withEngine(options, (engine) => followRuns(engine, [engine.jobs.start(SOLVE_RUN, config)], options));
    });
}

async function solveFile(
  file: string,
  { jobs, proof: withProof }: Options,
  { without, timeoutMs }: SolveConfig,
): Promise<void> {
  const pool = new WorkerPool({ threads: jobs });
  const unanswered = {
    value: null,
    exact: null,
    computed: null,
    determined: null,
    intended: null,
    range: null,
    assumptions: [],
    doubts: [],
    steps: 0,
    checked: false,
    ms: 0,
  };
  const answers = mapInOrder(readExchangeLines(file), pool.size * 16, async (entry) => {
    if ('error' in entry)
      return { id: entry.id, status: 'invalid', ...unanswered, message: `Line ${entry.line}: ${entry.error}` };
    const { problem, formalization, doubts } = entry.record;
    try {
      const options = { ...solverOptions(without, timeoutMs), forReaders: withProof };
      const verdict = await solveInPool(pool, solverInput(formalization), options);
      const { status, value, exact, proof, checked, ms, message, notes } = verdict;
      const { computed, determined, intended, range, assumptions, clashingLiterals } = verdict;
      const { usedLiterals, learned, openQuantities, figures, missing } = verdict;
      return {
        ...{ id: problem.id, status, value, exact, steps: proof.length, checked, ms: Number(ms.toFixed(2)) },
        ...{ message, notes, computed, determined, intended, range, assumptions },
        doubts: withDoubts(verdict, doubts, formalization.literals).doubts,
        clash: clashingLiterals.map((index) => formalization.literals[index]?.text),
        ...(withProof && { proof, usedLiterals, learned, openQuantities, figures, missing }),
      };
    } catch (error) {
      process.exitCode = 1;
      return {
        id: problem.id,
        status: 'unsolved',
        ...unanswered,
        message: `The solver failed: ${(error as Error).message}`,
      };
    }
  });
  try {
    for await (const answer of answers) printJson(answer);
  } finally {
    await pool.close();
  }
}
