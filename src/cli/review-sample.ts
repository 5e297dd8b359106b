import type { Command } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { describeStanding } from '../core/review/sign-off.ts';
import { SAMPLE_JOB } from '../engine/release/routes.ts';
import type { SampleReport } from '../engine/release/sign-off.ts';
import { runJob } from './open-engine.ts';
import { wholeNumber } from './options.ts';
import { print, printJson, printList } from './output.ts';
import { type SelectionOptions, selectionOf, withSelection } from './release-selection.ts';

export function addSampleCommand(review: Command): void {
  withSelection(review.command('sample'))
    .description('draw a random sample of what would be released, to sign it off; run again, print its result')
    .option('--size <n>', 'how many problems to draw; without it, the latest sample is printed', wholeNumber(1))
    .option('--seed <n>', 'for the draw (default: 0)', wholeNumber(0))
    .withEngine(async (engine, dataset: string, options: SelectionOptions & { size?: number; seed?: number }) => {
      const { size, seed, format, target, json } = options;
      const choosing = Object.keys(options).find((name) => !['workspace', 'json'].includes(name));
      if (size === undefined && choosing) throw new InputError('Give --size too, or no flag for the latest sample.');
      const selection = selectionOf(options);
      const report = await runJob(engine, SAMPLE_JOB, { dataset, size, seed, format, target, selection });
      if (json) printJson(report);
      else printSample(report);
    });
}

function printSample(report: SampleReport): void {
  const { dataset, problems, isNew, size, drawnFrom, judged, stale } = report;
  printList(problems, false, {
    id: (row) => row.id,
    split: (row) => row.split,
    verdict: ({ verdict, key }) => [verdict ?? 'to judge', key === null && '(not here)'].filter(Boolean).join(' '),
    by: (row) => row.by ?? '',
  });
  print('', isNew ? `Drew ${size} of the ${count(drawnFrom, 'problem')} to be released.` : describeStanding(report));
  if (stale) print('For a current one, draw with another --seed.');
  else if (judged < size)
    print(
      `Judge each in the window, or with "geoform review mark ${dataset} ID STATE": accepted if it is right as it stands, fixed after correcting it, or excluded.`,
    );
}
