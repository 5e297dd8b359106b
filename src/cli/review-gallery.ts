import { Argument, type Command } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { describeTileStanding, tileLiterals } from '../core/overlay/tile.ts';
import { describeReview, REVIEW_STATES, type ReviewState } from '../core/problem/review.ts';
import type { Engine } from '../engine/api/engine.ts';
import { lastBatch, problemsOfBatch } from '../engine/curation/change-batches.ts';
import { filteredProblems } from '../engine/curation/filtered.ts';
import { requireProblemKey } from '../engine/problems/problems.ts';
import { checkTiles, readTiles } from '../engine/review/gallery.ts';
import { MARK_JOB } from '../engine/review/marking.ts';
import { keysAmong } from '../engine/store/key-lists.ts';
import { type FilterOptions, withFilters } from './catalog.ts';
import { runJob } from './open-engine.ts';
import { aList, type WorkspaceCommand, wholeNumber } from './options.ts';
import { printList, printNote, printPicture, printResult, reportFailures } from './output.ts';

const PAGE_SIZE = 24;

type Choice = FilterOptions & { ids?: string[]; lastBatch?: true };

export function addGalleryCommands(review: Command): void {
  withChoice(review.command('gallery'))
    .description('list the gaps and changes of many problems, or draw their labels over their diagrams')
    .option('--page <n>', `of ${PAGE_SIZE} problems`, wholeNumber(1), 1)
    .addOption(review.createOption('--format <format>', 'print a picture').choices(['png', 'svg']).conflicts('json'))
    .withEngine(showGallery);

  withChoice(review.command('mark-all'))
    .description('give one review state to all the problems that the flags choose')
    .addArgument(new Argument('<state>').choices(REVIEW_STATES))
    .option('--reason <text>', 'required for excluded', '')
    .withEngine(async (engine, dataset: string, state: ReviewState, options: Choice & { reason: string }) => {
      const { keys } = await chosen(engine, dataset, options);
      const marking = { dataset, problems: keys.map((key) => ({ key })), review: { state, reason: options.reason } };
      const { marks, failed } = await runJob(engine, MARK_JOB, { ...marking, author: engine.author });
      const sentence = `Marked ${count(marks.length, 'problem')} ${describeReview(marking.review)}.`;
      printResult(options.json, { problems: marks.length, ...marking.review }, sentence);
      reportFailures('Not marked', failed);
    });
}

function withChoice(command: Command): WorkspaceCommand {
  return withFilters(command)
    .option('--ids <ids>', 'only these problems', aList)
    .option('--last-batch', "only those that your last batch changed, or else anyone's");
}

async function chosen(engine: Engine, dataset: string, options: Choice): Promise<{ keys: number[]; batch?: number }> {
  const { workspace, author } = engine;
  const batch = options.lastBatch && (lastBatch(workspace, dataset, author) ?? lastBatch(workspace, dataset))?.job;
  if (options.lastBatch && !batch) throw new InputError(`"${dataset}" has no batch of changes.`);
  const named = options.ids?.map((id) => requireProblemKey(workspace, dataset, id, options.split));
  let keys = await filteredProblems(engine, { ...options, dataset });
  for (const among of [named, batch && problemsOfBatch(workspace, batch)]) if (among) keys = keysAmong(keys, among);
  return { keys, batch };
}

async function showGallery(
  engine: Engine,
  dataset: string,
  options: Choice & { page: number; format?: 'png' | 'svg' },
): Promise<void> {
  const { workspace, batchPool: pool } = engine;
  const { page, format, json } = options;
  const { keys, batch } = await chosen(engine, dataset, options);
  const pages = Math.ceil(keys.length / PAGE_SIZE);
  if (page > pages) throw new InputError(pages === 0 ? 'No problem matches.' : `The last page is ${pages}.`);
  const shown = keys.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  await checkTiles({ workspace, pool }, shown);
  const tiles = readTiles(workspace, shown, batch);
  printNote(`Page ${page} of ${pages}, with ${tiles.length} of ${count(keys.length, 'problem')}.`);
  if (format)
    return printPicture(
      await (await import('../engine/review/contact-sheet.ts')).contactSheet(workspace, tiles, format),
    );
  const rows = tiles.map((tile) => {
    const textsOf = (state: string): string[] =>
      tileLiterals(tile).flatMap((each) => (each.state === state ? each.text : []));
    const { problem, standing, review, gaps } = tile;
    return {
      id: problem.id,
      split: problem.split,
      standing,
      review: review.state,
      gaps,
      removed: textsOf('removed'),
      added: textsOf('added'),
    };
  });
  printList(rows, json, {
    id: (row) => row.id,
    split: (row) => row.split,
    standing: describeTileStanding,
    review: (row) => row.review,
    changes: ({ removed, added }) =>
      [...removed.map((text) => `− ${text}`), ...added.map((text) => `+ ${text}`)].join('  '),
  });
}
