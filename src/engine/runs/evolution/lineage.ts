import { InputError } from '../../../core/common/errors.ts';
import type { Budget, Spent } from '../../../core/runs/evolution/budget.ts';
import type { FinalReport } from '../../../core/runs/evolution/final-report.ts';
import { bestOf, type Step } from '../../../core/runs/evolution/step.ts';
import { readJob } from '../../jobs/records.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type Run, readRun } from '../results.ts';
import type { EvolveConfig } from './plan.ts';

export interface StoredStep extends Step {
  spent: Spent;
}

export interface EvolutionResult {
  /** The budget that ended the search early, if one did. */
  stoppedBy: keyof Budget | null;
  /** The best policy's name in the library. */
  winner: string;
  report: FinalReport | null;
  /** The test problems that the report lacks, since the server would not answer them. */
  refused?: { id: string; message: string }[];
}

export type Evolution = Extract<Run, { kind: 'evolve' }> & {
  steps: StoredStep[];
  /** The iteration that made the best policy. */
  best: number | null;
  result: EvolutionResult | null;
  /** Final reports and evaluations so far on these test problems. Each look makes the next less of a test. */
  testUses: number;
};

export function readSteps(workspace: Workspace, run: number): StoredStep[] {
  return workspace
    .all<{ step: string }>('SELECT step FROM evolution_steps WHERE run = ? ORDER BY iteration', run)
    .map((row) => JSON.parse(row.step));
}

export function storeStep(workspace: Workspace, run: number, step: StoredStep): void {
  workspace.run('INSERT INTO evolution_steps VALUES (?, ?, ?)', run, step.iteration, JSON.stringify(step));
}

/** Resuming does these iterations again. Their finished calls are kept, and are not repeated. */
export function removeStepsFrom(workspace: Workspace, run: number, iteration: number): void {
  workspace.run('DELETE FROM evolution_steps WHERE run = ? AND iteration >= ?', run, iteration);
}

export function readEvolution(workspace: Workspace, id: number): Evolution {
  const run = readRun(workspace, id);
  if (run.kind !== 'evolve') throw new InputError(`Run ${id} is no evolution.`);
  const steps = readSteps(workspace, id);
  const result = readJob(workspace, id).result as EvolutionResult | null;
  return {
    ...run,
    steps,
    result,
    best: bestOf(steps)?.iteration ?? null,
    testUses: countTestUses(workspace, run.config),
  };
}

function countTestUses(workspace: Workspace, { testMark, test }: EvolveConfig): number {
  const row = workspace.get<{ uses: number }>(
    `SELECT count(*) AS uses FROM jobs j WHERE
       kind = 'evolve' AND config ->> 'testMark' = @testMark AND result ->> 'report' IS NOT NULL
       OR kind = 'evaluate' AND EXISTS (
         SELECT 1 FROM run_rows WHERE run = j.key AND outcome IS NOT NULL AND problem IN (SELECT value FROM json_each(@test)))`,
    { testMark, test: JSON.stringify(test) },
  );
  return row?.uses ?? 0;
}
