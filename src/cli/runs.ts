import { type Command, Option } from 'commander';
import { count, percent } from '../core/common/numbers.ts';
import { GRADING_MODES, GRADING_RULES } from '../core/grading/reply.ts';
import type { Scoring } from '../core/runs/evaluation/scoring.ts';
import {
  CRITERION_NAMES,
  type Criterion,
  RESULT_FORMAT_NAMES,
  type ResultFormat,
} from '../core/runs/evaluation/settings.ts';
import { scoringSchema } from '../core/runs/options.ts';
import { parseMapping } from '../core/tables/mapping.ts';
import type { Engine } from '../engine/api/engine.ts';
import { requireProblemKey } from '../engine/problems/problems.ts';
import { importReplies, replyImportSchema } from '../engine/runs/evaluation/import-replies.ts';
import { regrade } from '../engine/runs/evaluation/regrade.ts';
import { exportResults } from '../engine/runs/export.ts';
import { inspectRow } from '../engine/runs/inspect.ts';
import { summarizeProofs } from '../engine/runs/proofs.ts';
import { rate } from '../engine/runs/ratings.ts';
import { compareRuns, listRuns, readRun } from '../engine/runs/results.ts';
import { resumeRun } from '../engine/runs/resume.ts';
import { addRunHousekeeping } from './housekeeping.ts';
import { inWorkspace, type WorkspaceCommand, type WorkspaceOptions, wholeNumber, wholeNumbers } from './options.ts';
import { printDocument, printJson, printList, printNote, printResult, printTable } from './output.ts';
import { withFlags } from './run-options.ts';
import { followRuns, printRun } from './run-output.ts';

type RowOptions = WorkspaceOptions & { split?: string };

export function addRunCommands(program: Command): void {
  const runs = program.command('runs').description('look at and control stored runs');
  const subcommand = (name: string, description: string): WorkspaceCommand =>
    inWorkspace(runs.command(name)).description(description);
  const onRun = (name: string, description: string): WorkspaceCommand =>
    subcommand(name, description).argument('<run>', "the run's id", wholeNumber(1));
  const onRow = (name: string, description: string): WorkspaceCommand =>
    onRun(name, description).argument('<id>', "the problem's id").option('--split <split>');

  subcommand('list', 'all runs, the newest first').withEngine(({ workspace }, options: WorkspaceOptions) =>
    printList(listRuns(workspace), options.json, {
      id: (run) => run.id,
      kind: (run) => run.kind,
      status: (run) => (run.isStale ? `${run.status}, stale` : run.status),
      done: (run) => `${run.done}/${run.total}`,
      right: (run) => percent(run.accuracy),
      run: (run) => run.title,
    }),
  );

  onRun('show', "a run's results; with --json, every problem or iteration too")
    .option('--by-theorem', "find each problem's proof, and break the results down by its theorems and steps")
    .withEngine(
      async ({ workspace, batchPool: pool }, id: number, options: WorkspaceOptions & { byTheorem?: true }) => {
        if (options.byTheorem) await summarizeProofs({ workspace, pool }, id);
        await printRun(workspace, id, options.json && 'whole');
      },
    );

  onRun('compare', 'what the second run fixed and broke')
    .argument('<later>', "the second run's id", wholeNumber(1))
    .withEngine(({ workspace }, before: number, after: number, options: WorkspaceOptions) => {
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
    });

  onRun('resume', 'do what a run has not done, and try its failed calls again').withEngine(
    (engine, id: number, options: WorkspaceOptions) => followRuns(engine, [resumeRun(engine, id)], options),
  );

  for (const [name, how, description] of [
    ['cancel', 'cancelled', 'stop a run at once, in whichever process it runs'],
    ['pause', 'paused', 'stop a run when its calls under way have finished'],
  ] as const) {
    onRun(name, description).withEngine(({ workspace, jobs }, id: number, options: WorkspaceOptions) => {
      jobs.stop(readRun(workspace, id).id, how);
      printResult(options.json, { id, [how]: true }, `Run ${id} is stopping.`);
    });
  }

  addRunHousekeeping(runs);
  subcommand('export', 'print results: each problem as csv or jsonl, the tables as markdown or latex')
    .argument('<runs...>', 'several make one table', wholeNumbers)
    .addOption(new Option('--format <format>').choices(RESULT_FORMAT_NAMES).makeOptionMandatory())
    .withEngine(async (engine, ids: number[], options: WorkspaceOptions & { format: ResultFormat }) =>
      printDocument(await exportResults(engine, ids, options.format)),
    );

  withFlags(
    onRun('regrade', "grade the stored replies of a run's whole experiment again, with no new calls"),
    scoringSchema,
  ).withEngine(async ({ workspace, batchPool: pool }, id: number, options: WorkspaceOptions & Partial<Scoring>) => {
    console.error(`${count(await regrade({ workspace, pool }, id, options), 'outcome')} changed.`);
    await printRun(workspace, id, options.json && 'summary');
  });

  subcommand('import', 'store replies that were made elsewhere as a run')
    .argument('<file>', 'a table with ids and replies: JSON Lines, JSON, CSV, TSV, xlsx or Parquet')
    .option('--map <pairs>', 'which columns hold what, as in id=doc_id,reply=output', parseMapping)
    .requiredOption('--dataset <name>')
    .option('--split <split>')
    .addOption(new Option('--mode <mode>').choices(GRADING_MODES).makeOptionMandatory())
    .addOption(new Option('--rule <rule>').choices(GRADING_RULES))
    .withEngine(async (engine, path: string, options: WorkspaceOptions) => {
      const { id, skipped } = await importReplies(engine, replyImportSchema.parse({ ...options, path }));
      for (const message of skipped) printNote(message);
      await printRun(engine.workspace, id, options.json && 'summary');
    });

  onRow('inspect', "one problem's exact prompts, replies, rounds and proof, as JSON").withEngine(
    async (engine, run: number, id: string, options: RowOptions) =>
      console.log(
        JSON.stringify(await inspectRow(engine, run, rowKey(engine, run, id, options)), null, options.json ? 0 : 2),
      ),
  );

  onRow('rate', "rate a proof or reply on AutoGPS's four criteria")
    .addOption(new Option('--fails <criteria...>', 'those it does not meet (default: none)').choices(CRITERION_NAMES))
    .withEngine((engine, run: number, id: string, options: RowOptions & { fails?: Criterion[] }) =>
      rate(
        engine.workspace,
        { run, problem: rowKey(engine, run, id, options), author: engine.author },
        options.fails ?? [],
      ),
    );
}

function rowKey({ workspace }: Engine, run: number, id: string, { split }: RowOptions): number {
  const { config } = readRun(workspace, run);
  return requireProblemKey(workspace, config.dataset, id, split ?? ('split' in config ? config.split : undefined));
}
