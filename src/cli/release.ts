import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { FINDING_KIND_NAMES } from '../core/audit/kinds.ts';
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
import { CHAT_TARGETS, DEFAULT_SELECTION, KEEP_ALL } from '../core/release/selection.ts';
import { RELEASE_FORMATS } from '../engine/datasets/formats/export-formats.ts';
import type { ProblemFilter } from '../engine/problems/search.ts';
import type { ReleaseConfig, ReleaseSelection } from '../engine/release/config.ts';
import type { ReleasePreview } from '../engine/release/preview.ts';
import { PREVIEW_JOB, RELEASE_JOB } from '../engine/release/routes.ts';
import { withFilters } from './catalog.ts';
import { runJob, withEngine } from './open-engine.ts';
import { aList, someOf, type WorkspaceOptions, wholeNumber } from './options.ts';
import { print, printJson, printTable, reportFailures } from './output.ts';
import { printReport } from './transfer.ts';

type Options = WorkspaceOptions &
  Partial<Omit<ReleaseConfig, 'dataset' | 'selection'> & Omit<ReleaseSelection, 'states' | 'filter' | 'resplit'>> &
  Omit<ProblemFilter, 'dataset'> & { preview?: true; resplit?: string; seed?: number } & Partial<
    Record<'keepAll' | 'keepErrors' | 'keepConflicts' | 'keepDuplicates' | 'keepLeaks', true>
  >;

export function addReleaseCommands(program: Command): void {
  withFilters(program.command('release'))
    .description('write a cleaned data set with a manifest, its changes and a data card')
    .addOption(new Option('--format <format>').choices(RELEASE_FORMATS))
    .option('--out <dir>')
    .option('--preview', 'print the counts and changes, and write nothing')
    .addOption(
      new Option(
        '--drop-findings <severity>',
        'leave out problems with an open finding at least this grave (default: error)',
      ).choices(['error', 'warning']),
    )
    .option(
      '--drop-kinds <kinds>',
      'leave out problems with an open finding of these kinds',
      someOf(FINDING_KIND_NAMES),
    )
    .addOption(new Option('--keep-errors', 'keep problems with an open error').conflicts('dropFindings'))
    .option('--keep-conflicts', "keep problems with an unsettled merge conflict, in this workspace's version")
    .option('--drop-duplicates', 'keep one of equal problems (default)')
    .addOption(new Option('--keep-duplicates', 'keep all of them').conflicts('dropDuplicates'))
    .addOption(
      new Option('--drop-leaks [twin]', 'keep a diagram or problem only in its most held-out split (default: problem)')
        .choices(['diagram', 'problem'])
        .preset('diagram'),
    )
    .addOption(new Option('--keep-leaks', 'keep a problem in all its splits').conflicts('dropLeaks'))
    .addOption(
      new Option('--keep-all', 'leave no problem out, whatever its state and findings').conflicts([
        'review',
        'dropFindings',
        'dropKinds',
        'dropDuplicates',
        'dropLeaks',
        'apartFrom',
      ]),
    )
    .option('--keep-columns <names>', "release these of the source's other columns too", aList)
    .option('--apart-from <names>', 'leave out diagrams that these data sets have', aList)
    .addOption(new Option('--resplit [shares]', 'split anew, each diagram in one split').preset(USUAL_SHARES))
    .option('--seed <n>', 'for --resplit (default: 0)', wholeNumber(0))
    .option('--proofs', "include the solver's proofs")
    .addOption(
      new Option('--target <target>', 'for chat: what the assistant says (default: proof)').choices(CHAT_TARGETS),
    )
    .option('--license <id>', 'for the data card, such as mit')
    .option('--description <text>', 'for the data card')
    .addHelpText('after', `\nWithout --review, it keeps ${DEFAULT_SELECTION.states.join(', ')}.`)
    .action(releaseAction);
}

function releaseAction(dataset: string, options: Options): Promise<void> {
  const { format, out, proofs, target, keepColumns, license, description, json } = options;
  const selection = selectionOf(options);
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

function selectionOf(options: Options): Partial<ReleaseSelection> {
  const { dropKinds, apartFrom, resplit: shares, seed } = options;
  const { split, search, state, shape, goal, assignee, finding, severity, review: states } = options;
  if (seed !== undefined && shares === undefined) throw new InputError('--seed needs --resplit.');
  const filter = { split, search, state, shape, goal, assignee, finding, severity };
  const resplit = shares === undefined ? undefined : { shares, seed: seed ?? 0 };
  if (options.keepAll) return { ...KEEP_ALL, filter, resplit };
  return {
    states,
    filter,
    dropKinds,
    apartFrom,
    resplit,
    dropFindings: options.keepErrors ? null : options.dropFindings,
    dropConflicts: !options.keepConflicts,
    dropDuplicates: !options.keepDuplicates,
    dropLeaks: options.keepLeaks ? null : options.dropLeaks,
  };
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
  console.log();
}

function printPreview(
  { counts, changes, moreChanged, otherColumns }: ReleasePreview,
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
  if (!format) console.log('With --format, the preview also leaves out what that format cannot take.');
  console.log(`It would release ${describeCounts(counts)}.`);
}
