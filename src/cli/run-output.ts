import { count } from '../core/common/numbers.ts';
import type { Table } from '../core/common/table.ts';
import type { Engine } from '../engine/api/engine.ts';
import type { JobHandle } from '../engine/jobs/runner.ts';
import { JobStopped } from '../engine/jobs/stop.ts';
import { type Experiment, readExperiment } from '../engine/runs/experiments/records.ts';
import { reportRuns, tablesOfReport } from '../engine/runs/experiments/report.ts';
import { kindOf } from '../engine/runs/kinds.ts';
import { provenanceTable } from '../engine/runs/provenance.ts';
import { reportRun } from '../engine/runs/report.ts';
import { readRun } from '../engine/runs/results.ts';
import { failedRows, readRows } from '../engine/runs/run-rows.ts';
import { runTables } from '../engine/runs/tables.ts';
import type { Workspace } from '../engine/store/workspace.ts';
import { follow } from './open-engine.ts';
import type { WorkspaceOptions } from './options.ts';
import { print, printBadItems, printJson, printNote, printTable } from './output.ts';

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
  else for (const { id } of runs) await printRun(workspace, id, json && 'summary');
  for (const [index, { id, status, message, complete, counts }] of runs.entries()) {
    const ending = endings[index];
    if (ending?.status === 'rejected' && !(ending.reason instanceof JobStopped)) throw ending.reason;
    if (complete) continue;
    printBadItems(`Failed in run ${id}`, failedRows(workspace, id));
    const why =
      status === 'done'
        ? `is incomplete: ${count(counts.failed, 'problem')} failed.`
        : `was ${status}. ${message}`.trim();
    printNote(
      `Run ${id} ${why} Go on with: geoform ${isWhole ? `experiments resume ${experiment.id}` : `runs resume ${id}`}`,
    );
    process.exitCode = 1;
  }
}

export async function printRun(
  workspace: Workspace,
  id: number,
  json: 'summary' | 'whole' | false | undefined,
): Promise<void> {
  const run = readRun(workspace, id);
  const own = kindOf(run).report;
  if (own && json) return printJson(own.json(workspace, run, json === 'whole'));
  if (own) return [...own.tables(workspace, run), provenanceTable(workspace, [run])].forEach(printCaptioned);
  const report = await reportRun(workspace, id);
  if (json) printJson({ ...report, groups: undefined, rows: json === 'whole' ? readRows(workspace, id) : undefined });
  else runTables(workspace, report).forEach(printCaptioned);
}

export function printExperiment(workspace: Workspace, { runs }: Experiment): void {
  const ids = runs.map(({ id }) => id);
  tablesOfReport(reportRuns(workspace, ids)).forEach(printCaptioned);
}

function printCaptioned({ caption, heads, rows, note }: Table): void {
  print(caption);
  printTable(
    heads,
    rows.map((row) => row.map((cell) => cell ?? '')),
  );
  if (note) print(note);
  console.log();
}
