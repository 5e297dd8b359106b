import type { Command } from 'commander';
import { InputError } from '../core/common/errors.ts';
import type { Engine } from '../engine/api/engine.ts';
import { planRemoval, type Removal } from '../engine/housekeeping/removal-plan.ts';
import { REMOVE_JOB } from '../engine/housekeeping/remove.ts';
import { rename, renameRun } from '../engine/housekeeping/rename.ts';
import { requireProblemKey } from '../engine/problems/problems.ts';
import { editFields } from '../engine/problems/revisions.ts';
import { readRun } from '../engine/runs/results.ts';
import { runJob } from './open-engine.ts';
import { inWorkspace, type WorkspaceCommand, type WorkspaceOptions, wholeNumber, wholeNumbers } from './options.ts';
import { print, printJson, printNote, printResult } from './output.ts';

interface PartOptions extends WorkspaceOptions {
  forms?: string;
  problem?: string;
  split?: string;
  yes?: true;
}

export function addDatasetHousekeeping(datasets: Command): void {
  const onPart = (name: string, description: string): WorkspaceCommand =>
    inWorkspace(datasets.command(name))
      .description(description)
      .argument('<name>')
      .option('--forms <forms>', 'only the formalizations of this name')
      .option('--problem <id>', 'only this problem')
      .option('--split <split>', 'needed if several splits have the id');
  const problemIn = ({ workspace }: Engine, dataset: string, { problem, split }: PartOptions): number | undefined => {
    if (problem !== undefined) return requireProblemKey(workspace, dataset, problem, split);
    if (split !== undefined) throw new InputError('--split only says which --problem is meant. Nothing was changed.');
    return undefined;
  };

  onPart('rename', 'rename a data set, its formalizations of one name, or one problem')
    .argument('<new>')
    .withEngine(async (engine, dataset: string, to: string, options: PartOptions) => {
      const { workspace, batchPool: pool, author } = engine;
      const problem = problemIn(engine, dataset, options);
      if (problem !== undefined && options.forms !== undefined)
        throw new InputError('Give --forms or --problem, not both.');
      if (problem === undefined) await rename({ workspace, pool }, { dataset, forms: options.forms, to });
      else editFields(workspace, problem, { id: to.trim() }, author);
      const from = options.problem ?? options.forms ?? dataset;
      printResult(options.json, { from, to: to.trim() }, `Renamed ${from} to ${to.trim()}.`);
    });
  onPart('remove', 'remove a data set, its formalizations of one name, or one problem')
    .option('--yes', 'do it; without this, it only says what would go')
    .withEngine((engine, dataset: string, options: PartOptions) =>
      confirmRemoval(engine, { dataset, forms: options.forms, problem: problemIn(engine, dataset, options) }, options),
    );
}

export function addRunHousekeeping(runs: Command): void {
  inWorkspace(runs.command('rename'))
    .description('give a run a title; an empty one names it by its setting again')
    .argument('<run>', "the run's id", wholeNumber(1))
    .argument('<title>')
    .withEngine(({ workspace }, id: number, title: string, options: WorkspaceOptions) => {
      renameRun(workspace, id, title);
      const run = readRun(workspace, id);
      printResult(options.json, { id, title: run.title }, `Run ${id} is now "${run.title}".`);
    });
  inWorkspace(runs.command('remove'))
    .description('remove runs, with their results and replies')
    .argument('<runs...>', "the runs' ids", wholeNumbers)
    .option('--yes', 'do it; without this, it only says what would go')
    .withEngine((engine, ids: number[], options: PartOptions) => confirmRemoval(engine, { runs: ids }, options));
}

export async function confirmRemoval(engine: Engine, removal: Removal, { yes, json }: PartOptions): Promise<void> {
  const plan = planRemoval(engine.workspace, removal);
  const list = (lead: string, lines: string[]): string[] =>
    lines.length > 0 ? [lead, ...lines.map((line) => `  ${line}`)] : [];
  const lines = [...list(`What goes with ${plan.subject}:`, plan.goes), ...list('What stays:', plan.stays)];
  if (!json) print(...lines);
  if (!yes) {
    if (json) printJson(plan);
    throw new InputError('Nothing was removed. Add --yes to do it.');
  }
  const report = await runJob(engine, REMOVE_JOB, { removal });
  for (const note of report.notes) printNote(note);
  printResult(json, report, `Removed ${plan.subject}. To undo this: geoform backups restore ${report.backup}`);
}
