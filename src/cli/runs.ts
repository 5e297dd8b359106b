import type { Command } from 'commander';
import { OUTCOMES } from '../core/grading/outcome.ts';
import { describeRun } from '../core/model/ablations.ts';
import { count, duration, percent } from '../core/text/numbers.ts';
import type { Engine } from '../engine/engine.ts';
import { type JobHandle, JobStopped } from '../engine/jobs/runner.ts';
import { type Category, compareRuns, listRuns, type RunReport, readRun, reportRun } from '../engine/runs/results.ts';
import { SOLVE_RUN } from '../engine/runs/solve-run.ts';
import { inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printJson, printList, printTable } from './output.ts';
import { follow, withEngine } from './session.ts';

export function addRunCommands(program: Command): void {
  const runs = program.command('runs').description('look at and control stored runs');
  const onRun = (name: string, description: string): Command =>
    inWorkspace(runs.command(name)).description(description).argument('<run>', "the run's id", wholeNumber(1));

  inWorkspace(runs.command('list'))
    .description('all runs, the newest first')
    .action((options: WorkspaceOptions) =>
      withEngine(options, ({ workspace }) =>
        printList(listRuns(workspace), options.json, {
          id: (run) => run.id,
          run: (run) => describeRun(run.config),
          status: (run) => run.status,
          done: (run) => `${run.done}/${run.total}`,
          right: (run) => percent(run.accuracy),
        }),
      ),
    );

  onRun('show', 'the outcomes by goal type and shape; with --json, every problem too').action(
    (id: number, options: WorkspaceOptions) =>
      withEngine(options, ({ workspace }) => (options.json ? printJson : printRun)(reportRun(workspace, id))),
  );

  onRun('compare', 'what the second run fixed and broke')
    .argument('<later>', "the second run's id", wholeNumber(1))
    .action((before: number, after: number, options: WorkspaceOptions) =>
      withEngine(options, ({ workspace }) => {
        const comparison = compareRuns(workspace, before, after);
        if (options.json) return printJson(comparison);
        console.log(
          `${count(comparison.shared, 'problem')} in both runs; p = ${comparison.p.toPrecision(2)} (McNemar's exact test).`,
        );
        printTable(
          ['change', 'id', 'split'],
          (['fixed', 'broke'] as const).flatMap((change) =>
            comparison[change].map(({ id, split }) => [change, id, split]),
          ),
        );
      }),
    );

  onRun('resume', 'do the problems that a run has not done').action((id: number, options: WorkspaceOptions) =>
    withEngine(options, (engine) => followRun(engine, engine.jobs.resume(SOLVE_RUN, id), options)),
  );

  onRun('cancel', 'stop a run, in whichever process it runs').action((id: number, options: WorkspaceOptions) =>
    withEngine(options, ({ workspace, jobs }) => {
      jobs.cancel(readRun(workspace, id).id);
      if (options.json) printJson({ id, cancelled: true });
      else console.log(`Run ${id} is stopping.`);
    }),
  );
}

export async function followRun(engine: Engine, job: JobHandle<void>, { json }: WorkspaceOptions): Promise<void> {
  console.error(`Run ${job.id} started.`);
  await follow(engine, job).catch((error) => {
    throw error instanceof JobStopped
      ? new Error(`Run ${job.id} was ${error.status}. Go on with: geoform runs resume ${job.id}`)
      : error;
  });
  const report = reportRun(engine.workspace, job.id);
  if (json) printJson({ ...report, rows: undefined });
  else printRun(report);
}

function printRun(run: RunReport): void {
  console.log(
    `Run ${run.id} (${run.status}): ${describeRun(run.config)}, ${run.done} of ${count(run.total, 'problem')}`,
  );
  if (run.accuracy !== null)
    console.log(`${percent(run.accuracy)} right (95% interval ${run.interval.map(percent).join(' to ')})`);
  console.log(`Median ${duration(run.medianMs)} a problem, ${run.medianSteps ?? '–'} steps a proof`);
  const shown = OUTCOMES.filter((outcome) => run.counts[outcome] > 0);
  const printCategories = (head: string, categories: Category[]): void => {
    console.log();
    printTable(
      [head, 'problems', ...shown],
      categories.map(({ name, total, counts }) => [name, total, ...shown.map((outcome) => counts[outcome])]),
    );
  };
  printCategories('goal', [{ name: 'all', total: run.done, counts: run.counts }, ...run.byGoal]);
  printCategories('shape', run.byShape);
}
