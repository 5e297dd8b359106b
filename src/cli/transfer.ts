import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { describeExport } from '../core/release/counts.ts';
import { describeUpdate } from '../core/review/merge-report.ts';
import { parseMapping } from '../core/tables/mapping.ts';
import type { Engine } from '../engine/api/engine.ts';
import type { ExportConfig, ImportConfig } from '../engine/datasets/config.ts';
import { EXPORT_FORMATS } from '../engine/datasets/formats/export-formats.ts';
import type { Log } from '../engine/datasets/formats/report.ts';
import { EXPORT_JOB, IMPORT_JOB, SAMPLE } from '../engine/datasets/jobs.ts';
import { runJob, withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions } from './options.ts';
import { print, printJson, printNote, reportFailures } from './output.ts';

export function addTransferCommands(program: Command): void {
  inWorkspace(program.command('import'))
    .description('add a data set from a folder, zip or file; the format is detected')
    .argument('[path]')
    .option('--name <name>', "the data set's name")
    .option('--into <name>', 'add formalizations to this data set')
    .option('--as <forms>', 'the name for those formalizations')
    .option('--update', "merge a new version of the data set's source, keeping the edits")
    .option('--preview', 'with --update: show the differences, and change nothing')
    .option(
      '--map <pairs>',
      'for a table: which columns hold what, as in text=question,answer=label,table=Sheet2',
      parseMapping,
    )
    .option('--sample', 'import the built-in sample')
    .action(importAction);

  inWorkspace(program.command('export'))
    .description('write a data set in a published layout, the exchange format or Parquet')
    .argument('<name>')
    .addOption(new Option('--format <format>').choices(EXPORT_FORMATS).makeOptionMandatory())
    .requiredOption('--out <dir>')
    .option('--split <split>', 'only this split')
    .option('--forms <forms>', 'the formalizations to write (default: working)')
    .addOption(new Option('--coordinates <frame>', "Geometry3K's frame (default: source)").choices(['source', 'image']))
    .withEngine(exportAction);
}

function importAction(
  given: string | undefined,
  options: WorkspaceOptions & Omit<ImportConfig, 'path'> & { sample?: true },
): Promise<void> {
  const path = options.sample ? SAMPLE.path : given;
  if (path === undefined) throw new InputError('Name a folder, zip or file to import, or give --sample.');
  const { name = options.sample && SAMPLE.name, into, as, update, preview, map } = options;
  return withEngine(options, async (engine) => {
    const report = await runJob(engine, IMPORT_JOB, { path: resolve(path), name, into, as, update, preview, map });
    if (report.conflicts && !preview) report.notes.push('"geoform changes conflicts" shows the conflicts.');
    if (update) return printReport(report, describeUpdate(report.dataset, report, preview), options);
    const summary = `${count(report.added, 'problem')} added to ${report.dataset} (${report.format}) as "${report.formalizations}"`;
    printReport(report, `${summary}; ${report.unchanged} already there.`, options);
  });
}

async function exportAction(
  engine: Engine,
  dataset: string,
  options: WorkspaceOptions & Omit<ExportConfig, 'dataset'>,
): Promise<void> {
  const { format, out, split, forms, coordinates } = options;
  const report = await runJob(engine, EXPORT_JOB, { dataset, format, out: resolve(out), split, forms, coordinates });
  printReport(report, describeExport(report), options);
  reportFailures('Not written', report.failed);
}

const MOST_ALIKE = 50;
const SHOWN_OF_MANY = 5;

export function printReport(report: Log, summary: string, { json }: WorkspaceOptions): void {
  for (const note of report.notes) printNote(note);
  if (json) printJson(report);
  else {
    // Thousands of warnings that differ only in a number, such as for missing images, would bury the others.
    const alike = Map.groupBy(report.reports, (each) =>
      each.severity === 'warning' && !each.differences ? each.message.replace(/\d+/g, '') : each,
    );
    const floods = [...alike.values()].filter(({ length }) => length > MOST_ALIKE);
    const hidden = new Set(floods.flatMap((flood) => flood.slice(SHOWN_OF_MANY)));
    for (const { severity, file, id, message, differences = [] } of report.reports.filter(
      (each) => !hidden.has(each),
    )) {
      print(`${severity}: ${file}${id ? ` (${id})` : ''}: ${message}`);
      for (const line of differences) print(`    ${line}`);
    }
    if (hidden.size > 0) console.log(`${count(hidden.size, 'more warning')} of those kinds: --json lists them all.`);
    print(summary);
  }
}
