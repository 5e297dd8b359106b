import { type Command, Option } from 'commander';
import { PICTURE_FORMATS, type PictureFormat } from '../core/common/chart.ts';
import { count } from '../core/common/numbers.ts';
import { localTime } from '../core/common/wording.ts';
import type { Scoring } from '../core/runs/evaluation/scoring.ts';
import { RESULT_FORMAT_NAMES, type ResultFormat } from '../core/runs/evaluation/settings.ts';
import { EXPERIMENT_STATUSES, type ExperimentFilter, fitsFilter, troublesOf } from '../core/runs/experiments.ts';
import { COMMAND_NAMES, callsModels, scoringSchema } from '../core/runs/options.ts';
import type { Engine } from '../engine/api/engine.ts';
import { regrade } from '../engine/runs/evaluation/regrade.ts';
import { commandOf } from '../engine/runs/experiments/config-file.ts';
import { resumeExperiment, stopExperiment } from '../engine/runs/experiments/control.ts';
import {
  describeExperiment,
  type Experiment,
  listExperiments,
  readExperiment,
} from '../engine/runs/experiments/records.ts';
import { chartToDraw, reportRuns } from '../engine/runs/experiments/report.ts';
import { exportResults } from '../engine/runs/export.ts';
import type { Workspace } from '../engine/store/workspace.ts';
import { confirmRemoval } from './housekeeping.ts';
import { inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { print, printDocument, printJson, printList, printPicture, printResult } from './output.ts';
import { withFlags } from './run-options.ts';
import { followRuns, printExperiment } from './run-output.ts';
import { estimateAndRun, type StartOptions, withEstimate } from './start-runs.ts';

type ExportOptions = WorkspaceOptions & {
  format: ResultFormat | PictureFormat | 'config';
  chart?: string;
  provenance?: true;
};

export function addExperimentCommands(program: Command): void {
  const experiments = program
    .command('experiments')
    .description('handle the runs that were started together as one thing');

  inWorkspace(experiments.command('list'))
    .description('the experiments, the newest first')
    .option('--search <words>', 'in the kind, title, notes, date, settings or weights')
    .addOption(new Option('--kind <kind>').choices(COMMAND_NAMES))
    .addOption(new Option('--status <status>').choices(EXPERIMENT_STATUSES))
    .withEngine(({ workspace }, options: WorkspaceOptions & ExperimentFilter) =>
      printList(
        listExperiments(workspace)
          .filter((each) => fitsFilter(each, options))
          .map(summaryOf),
        options.json,
        {
          id: ({ id }) => id,
          started: ({ createdAt }) => localTime(Date.parse(createdAt)).slice(0, 16),
          kind: ({ kind }) => kind,
          status: ({ status }) => status,
          runs: ({ runs }) => runs.length,
          title: ({ title }) => title,
        },
      ),
    );

  function add<Options extends WorkspaceOptions>(
    name: string,
    description: string,
    act: (engine: Engine, experiment: Experiment, options: Options) => void | Promise<void>,
  ): Command {
    return inWorkspace(experiments.command(name))
      .description(description)
      .argument('<id>', 'its number, or that of any of its runs', wholeNumber(1))
      .withEngine((engine, id: number, options: Options) => act(engine, readExperiment(engine.workspace, id), options));
  }

  add('show', 'its tables, and how it was made', ({ workspace }, experiment, { json }) =>
    show(workspace, experiment.id, json),
  );

  add<WorkspaceOptions & { title?: string; notes?: string }>(
    'describe',
    'give it a title or notes',
    ({ workspace }, { id }, options) => {
      describeExperiment(workspace, id, options);
      const experiment = readExperiment(workspace, id);
      printResult(options.json, summaryOf(experiment), `Experiment ${id} is "${experiment.title}".`);
    },
  )
    .option('--title <text>', 'an empty one names it by its setting again')
    .option('--notes <text>');

  for (const [name, how] of [
    ['pause', 'paused'],
    ['cancel', 'cancelled'],
  ] as const) {
    add(name, `${name} all of its runs`, (engine, { id }, { json }) => {
      stopExperiment(engine, id, how);
      printResult(json, { id, [how]: true }, `Experiment ${id} is stopping.`);
    });
  }

  add('resume', 'do what its runs have not done', (engine, { id }, options) =>
    followRuns(engine, resumeExperiment(engine, id), options),
  );

  withFlags(
    add<WorkspaceOptions & Partial<Scoring>>(
      'regrade',
      'grade all its stored replies again, with no new calls',
      async ({ workspace, batchPool: pool }, { id }, options) => {
        console.error(`${count(await regrade({ workspace, pool }, id, options), 'outcome')} changed.`);
        show(workspace, id, options.json);
      },
    ),
    scoringSchema,
  );

  add<ExportOptions>(
    'export',
    'print its results, a chart, or the file that --config repeats it from',
    exportExperiment,
  )
    .addOption(
      new Option('--format <format>')
        .choices([...RESULT_FORMAT_NAMES, ...PICTURE_FORMATS, 'config'])
        .makeOptionMandatory(),
    )
    .option(
      '--chart <name>',
      'for svg and png: accuracy, goals, shapes, levels, similarity, steps or evolutions (default: its first)',
    )
    .option('--provenance', "print how it was made below the chart; the file's metadata always has it");

  withEstimate(
    add<StartOptions & { cache: boolean }>(
      'repeat',
      'run it again, with the same prompts, policies and models',
      (engine, experiment, flags) => {
        const { command, options } = commandOf(engine.workspace, experiment);
        return estimateAndRun(
          engine,
          { command, options: flags.cache || !callsModels(command) ? options : { ...options, cache: false } },
          flags,
        );
      },
    ),
  ).option('--no-cache', 'ask the servers again');

  add<WorkspaceOptions & { yes?: true }>('remove', 'remove all of its runs', (engine, { runs }, options) =>
    confirmRemoval(engine, { runs: runs.map(({ id }) => id) }, options),
  ).option('--yes', 'do it; without this, it only says what would go');
}

function summaryOf({ runs, ...experiment }: Experiment): Omit<Experiment, 'runs'> & { runs: number[] } {
  return { ...experiment, runs: runs.map(({ id }) => id) };
}

function show(workspace: Workspace, id: number, json: boolean | undefined): void {
  const experiment = readExperiment(workspace, id);
  const summary = summaryOf(experiment);
  if (json) printJson({ ...summary, ...reportRuns(workspace, summary.runs) });
  else {
    printExperiment(workspace, experiment);
    for (const { text } of troublesOf(experiment.runs)) print(text);
  }
}

async function exportExperiment(
  engine: Engine,
  experiment: Experiment,
  { format, chart, provenance: printsProvenance }: ExportOptions,
): Promise<void> {
  const { workspace, livePool } = engine;
  const { runs } = summaryOf(experiment);
  if (format === 'config') {
    const { command, options } = commandOf(workspace, experiment);
    console.error(`Repeat it with: geoform ${command} --config FILE`);
    printDocument(`${JSON.stringify(options, null, 2)}\n`);
  } else if (format === 'svg' || format === 'png') {
    printPicture(
      await livePool.run('drawChart', { ...chartToDraw(reportRuns(workspace, runs), chart), format, printsProvenance }),
    );
  } else printDocument(await exportResults(engine, runs, format));
}
