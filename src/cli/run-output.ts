import { count, percent } from '../core/common/numbers.ts';
import type { Table } from '../core/common/table.ts';
import { mean } from '../core/grading/statistics.ts';
import { ARMS, describeRefused } from '../core/runs/evolution/final-report.ts';
import { RESULTS } from '../core/runs/evolution/step.ts';
import type { Engine } from '../engine/api/engine.ts';
import type { JobHandle } from '../engine/jobs/runner.ts';
import { JobStopped } from '../engine/jobs/stop.ts';
import { type Evolution, readEvolution } from '../engine/runs/evolution/lineage.ts';
import { type Experiment, readExperiment } from '../engine/runs/experiments/records.ts';
import { reportRuns, tablesOfReport } from '../engine/runs/experiments/report.ts';
import { provenanceTable } from '../engine/runs/provenance.ts';
import { reportRun } from '../engine/runs/report.ts';
import { failedRows, readRun } from '../engine/runs/results.ts';
import { runTables } from '../engine/runs/tables.ts';
import type { Workspace } from '../engine/store/workspace.ts';
import { follow } from './open-engine.ts';
import type { WorkspaceOptions } from './options.ts';
import { printable, printBadItems, printJson, printTable } from './output.ts';

/** Waits for all of the runs and prints them. One that stopped early or has failed calls makes the command fail. */
export async function followRuns(
  engine: Engine,
  jobs: JobHandle<unknown>[],
  { json }: WorkspaceOptions,
): Promise<void> {
  const { workspace } = engine;
  console.error(`Started: run ${jobs.map(({ id }) => id).join(', ')}.`);
  const endings = await follow(engine, { finished: Promise.allSettled(jobs.map(({ finished }) => finished)) });
  const runs = jobs.map(({ id }) => readRun(workspace, id));
  const experiment = readExperiment(workspace, runs[0]?.id as number);
  const isWhole = runs.length > 1 || experiment.paper !== null;
  if (isWhole && !json) printExperiment(workspace, experiment);
  else for (const { id } of runs) printRun(workspace, id, json && 'summary');
  for (const [index, { id, status, message, complete, counts }] of runs.entries()) {
    const ending = endings[index];
    if (ending?.status === 'rejected' && !(ending.reason instanceof JobStopped)) throw ending.reason;
    if (complete) continue;
    printBadItems(`Failed in run ${id}`, failedRows(workspace, id));
    const why =
      status === 'done'
        ? `is incomplete: ${count(counts.failed, 'problem')} failed.`
        : `was ${status}. ${message}`.trim();
    console.error(
      printable(
        `Run ${id} ${why} Go on with: geoform ${isWhole ? `experiments resume ${experiment.id}` : `runs resume ${id}`}`,
      ),
    );
    process.exitCode = 1;
  }
}

export function printRun(workspace: Workspace, id: number, json: 'summary' | 'whole' | false | undefined): void {
  if (readRun(workspace, id).kind === 'evolve') {
    const evolution = readEvolution(workspace, id);
    if (!json) {
      printEvolution(evolution);
      console.log();
      printCaptioned(provenanceTable(workspace, [evolution]));
    } else
      printJson(
        json === 'whole' ? evolution : { ...evolution, steps: evolution.steps.map(({ failures: _, ...step }) => step) },
      );
    return;
  }
  const report = reportRun(workspace, id);
  if (json) printJson(json === 'whole' ? report : { ...report, rows: undefined });
  else runTables(workspace, report).forEach(printCaptioned);
}

export function printExperiment(workspace: Workspace, { runs }: Experiment): void {
  tablesOfReport(
    reportRuns(
      workspace,
      runs.map(({ id }) => id),
    ),
  ).forEach(printCaptioned);
}

function printCaptioned({ caption, heads, rows, note }: Table): void {
  console.log(printable(caption));
  printTable(
    heads,
    rows.map((row) => row.map((cell) => cell ?? '')),
  );
  if (note) console.log(printable(note));
  console.log();
}

function printEvolution({ id, status, title, steps, best, result, testUses, usage }: Evolution): void {
  const shown = (score: number | undefined): string => (score === undefined ? '' : percent(score));
  printCaptioned({
    caption: `Run ${id} (evolve, ${status}): ${title}`,
    heads: ['iteration', 'parent', "parent's score", "child's", 'validation', 'result'],
    rows: steps.map((step) => [
      step.iteration,
      step.parent ?? '',
      shown(step.parentScore),
      shown(step.childScore),
      shown(step.validation && mean(step.validation)),
      [RESULTS[step.result], ...(step.quotes ?? []), ...(step.refusal ? [step.refusal] : [])].join('. '),
    ]),
  });
  console.log(`${count(usage.calls, 'call')}, ${count(usage.promptTokens + usage.completionTokens, 'token')}.`);
  if (!result) return;
  if (result.stoppedBy) console.log(`The budget in ${result.stoppedBy} ended the search.`);
  console.log(`The best policy is that of iteration ${best ?? 0}. It is in the library as ${result.winner}.`);
  if (result.refused?.length) console.log(printable(describeRefused(result.refused)));
  if (!result.report) return;
  console.log();
  printCaptioned({
    caption: `On ${count(result.report.problems, 'test problem')}, used ${count(testUses, 'time')} so far`,
    heads: ['', 'score', '95% interval'],
    rows: result.report.arms.map(({ arm, score, interval }) => [
      ARMS[arm],
      percent(score),
      interval.map(percent).join(' to '),
    ]),
  });
  for (const { verdict, better, worse, p } of result.report.gains)
    console.log(`${verdict} Better on ${better}, worse on ${worse}; p = ${p.toPrecision(2)}.`);
}
