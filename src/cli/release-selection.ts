import { type Command, Option } from 'commander';
import { FINDING_KIND_NAMES } from '../core/audit/kinds.ts';
import { CHAT_TARGETS, DEFAULT_SELECTION, KEEP_ALL } from '../core/release/selection.ts';
import { RELEASE_FORMATS } from '../engine/datasets/formats/export-formats.ts';
import type { ReleaseSelection, SampledRelease } from '../engine/release/config.ts';
import { type FilterOptions, withFilters } from './catalog.ts';
import { aList, someOf, type WorkspaceCommand } from './options.ts';

export type SelectionOptions = FilterOptions &
  Partial<Omit<SampledRelease, 'selection'> & Omit<ReleaseSelection, 'states' | 'filter' | 'resplit'>> &
  Partial<Record<'keepAll' | 'keepErrors' | 'keepConflicts' | 'keepDuplicates' | 'keepLeaks' | 'keepUnverified', true>>;

/** The flags that decide which problems a release has. */
export function withSelection(command: Command): WorkspaceCommand {
  return withFilters(command)
    .addOption(new Option('--format <format>').choices(RELEASE_FORMATS))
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
    .option('--drop-unverified', 'leave out problems that are not verified (default for chat)')
    .addOption(new Option('--keep-unverified', 'keep them').conflicts('dropUnverified'))
    .addOption(
      new Option('--keep-all', 'leave no problem out, whatever its state and findings').conflicts([
        'review',
        'dropFindings',
        'dropKinds',
        'dropDuplicates',
        'dropLeaks',
        'dropUnverified',
        'apartFrom',
      ]),
    )
    .option('--apart-from <names>', 'leave out diagrams that these data sets have', aList)
    .addOption(
      new Option('--target <target>', 'for chat: what the assistant says (default: proof)').choices(CHAT_TARGETS),
    )
    .addHelpText('after', `\nWithout --review, it keeps ${DEFAULT_SELECTION.states.join(', ')}.`);
}

export function selectionOf(options: SelectionOptions): Partial<ReleaseSelection> {
  const { dropKinds, apartFrom } = options;
  const { split, search, state, shape, goal, assignee, finding, severity, review: states } = options;
  const filter = { split, search, state, shape, goal, assignee, finding, severity };
  if (options.keepAll) return { ...KEEP_ALL, filter };
  return {
    states,
    filter,
    dropKinds,
    apartFrom,
    dropFindings: options.keepErrors ? null : options.dropFindings,
    dropUnverified: options.keepUnverified ? false : options.dropUnverified,
    dropConflicts: !options.keepConflicts,
    dropDuplicates: !options.keepDuplicates,
    dropLeaks: options.keepLeaks ? null : options.dropLeaks,
  };
}
