import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { describeReleaseChange } from '../core/release/changes.ts';
import {
  describeCounts,
  describeWithheld,
  omissionsOf,
  type ReleaseCounts,
  remainingOf,
} from '../core/release/counts.ts';
import { USUAL_SHARES } from '../core/release/resplit.ts';
import { describeStanding } from '../core/review/sign-off.ts';
import type { ReleaseConfig } from '../engine/release/config.ts';
import type { ReleasePreview } from '../engine/release/preview.ts';
import { PREVIEW_JOB, RELEASE_JOB } from '../engine/release/routes.ts';
import { runJob, withEngine } from './open-engine.ts';
import { aList, wholeNumber } from './options.ts';
import { print, printJson, printTable, reportFailures } from './output.ts';
import { type SelectionOptions, selectionOf, withSelection } from './release-selection.ts';
import { printReport } from './transfer.ts';

type Options = SelectionOptions &
  Partial<Omit<ReleaseConfig, 'dataset' | 'selection'>> & { preview?: true; resplit?: string; seed?: number };

export function addReleaseCommands(program: Command): void {
  withSelection(program.command('release'))
    .description('write a cleaned data set with a manifest, its changes and a data card')
    .option('--out <dir>')
    .option('--preview', 'print the counts and changes, and write nothing')
    .option('--keep-columns <names>', "release these of the source's other columns too", aList)
    .addOption(new Option('--resplit [shares]', 'split anew, each diagram in one split').preset(USUAL_SHARES))
    .option('--seed <n>', 'for --resplit (default: 0)', wholeNumber(0))
    .option('--proofs', "include the solver's proofs")
    .option('--license <id>', 'for the data card, such as mit')
    .option('--description <text>', 'for the data card')
    .action(releaseAction);
}

function releaseAction(dataset: string, options: Options): Promise<void> {
  const { format, out, proofs, target, keepColumns, license, description, json } = options;
  const { resplit: shares, seed } = options;
  if (seed !== undefined && shares === undefined) throw new InputError('--seed needs --resplit.');
  const selection = {
    ...selectionOf(options),
    resplit: shares === undefined ? undefined : { shares, seed: seed ?? 0 },
  };
  if (options.preview) {
    return withEngine(options, async (engine) => {
      const preview = await runJob(engine, PREVIEW_JOB, { dataset, selection, format, target, keepColumns });
      if (json) printJson(preview);
      else printPreview(preview, options);
    });
  }
  if (!format || !out) throw new InputError('Give --format and --out, or --preview.');
  const config = { dataset, selection, format, out: resolve(out), proofs, target, keepColumns, license, description };
  return withEngine(options, async (engine) => {
    const report = await runJob(engine, RELEASE_JOB, config);
    if (!json) printCounts(report.counts);
    printReport(report, `Released ${describeCounts(report.counts)}.`, options);
    reportFailures('Not released', report.failed);
  });
}

function printCounts(counts: ReleaseCounts): void {
  printTable(['split', 'source', 'released'], counts.splits.map(Object.values));
  for (const [head, rows] of [
    ['left out', omissionsOf(counts)],
    ['released all the same', remainingOf(counts)],
  ] as const) {
    if (rows.length === 0) continue;
    console.log();
    printTable([head, 'problems'], rows);
  }
  console.log(`\nVerified: ${counts.verified} of ${counts.released}.`);
  console.log();
}

function printPreview(
  { counts, changes, moreChanged, otherColumns, signOffs }: ReleasePreview,
  { format, keepColumns = [] }: Options,
): void {
  if (changes.length > 0) {
    const rows = changes.map((each) => [
      `${each.split}/${each.id}`,
      each.change,
      describeReleaseChange(each).slice(0, 200),
    ]);
    printTable(['problem', 'change', ''], rows);
    console.log(moreChanged > 0 ? `… and ${count(moreChanged, 'more problem')}.\n` : '');
  }
  printCounts(counts);
  for (const note of describeWithheld(otherColumns, keepColumns)) print(note);
  if (signOffs[0]) print(describeStanding(signOffs[0]));
  if (!format) console.log('With --format, the preview also leaves out what that format cannot take.');
  console.log(`It would release ${describeCounts(counts)}.`);
}
