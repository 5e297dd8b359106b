import { type Command, Option } from 'commander';
import { GRADES, type ProposalGrade } from '../core/cleaning/proposal.ts';
import { count } from '../core/common/numbers.ts';
import { describeEdit } from '../core/editing/edits.ts';
import type { Engine } from '../engine/api/engine.ts';
import { type BatchReport, UNDO_BATCH_JOB } from '../engine/curation/change-batches.ts';
import { ADOPT_JOB, CLEAN_JOB } from '../engine/curation/cleaning.ts';
import { filteredProblems } from '../engine/curation/filtered.ts';
import {
  acceptProposal,
  cleaningQueue,
  openProposal,
  rejectProposal,
  takeBackRejection,
} from '../engine/curation/proposals.ts';
import { requireProblemKey } from '../engine/problems/problems.ts';
import { type FilterOptions, withFilters } from './catalog.ts';
import { runJob } from './open-engine.ts';
import { aList, inWorkspace, type WorkspaceOptions } from './options.ts';
import { printBadItems, printResult, reportFailures } from './output.ts';

interface CleanOptions extends WorkspaceOptions {
  split?: string;
  apply?: ProposalGrade;
  undo?: true;
  undoIn?: string[];
  accept?: string[];
  reject?: string[];
  reopen?: string[];
}

export function addCleanCommands(program: Command): void {
  inWorkspace(program.command('clean').argument('<name>'))
    .description(
      'propose the changes that the picture, the question and other formalizations support; make them, or undo the last batch',
    )
    .option('--split <split>')
    .addOption(
      new Option('--apply <grade>', 'make the proposals of this grade or better, as one batch').choices(GRADES),
    )
    .addOption(new Option('--accept <ids>', "make these problems' proposals").argParser(aList).conflicts('apply'))
    .addOption(new Option('--reject <ids>', 'never propose these changes again').argParser(aList).conflicts('apply'))
    .addOption(new Option('--reopen <ids>', 'take your rejections back').argParser(aList).conflicts('apply'))
    .addOption(
      new Option('--undo', 'take your last batch back').conflicts(['apply', 'split', 'accept', 'reject', 'reopen']),
    )
    .addOption(
      new Option('--undo-in <ids>', 'take it back only in these problems')
        .argParser(aList)
        .conflicts(['undo', 'apply', 'accept', 'reject', 'reopen']),
    )
    .withEngine((engine, dataset: string, options: CleanOptions) =>
      options.undo || options.undoIn
        ? undoBatch(
            engine,
            dataset,
            options.json,
            options.undoIn?.map((id) => requireProblemKey(engine.workspace, dataset, id, options.split)),
          )
        : options.accept || options.reject || options.reopen
          ? decide(engine, dataset, options)
          : clean(engine, dataset, options),
    );

  withFilters(program.command('adopt'))
    .description('make another formalization the working one, in the problems of a filter, as one batch')
    .requiredOption('--forms <forms>', 'the formalization to adopt')
    .option('--id <id>', 'only in this problem')
    .withEngine(
      async (engine, dataset: string, { forms, id, ...options }: FilterOptions & { forms: string; id?: string }) => {
        const keys =
          id === undefined
            ? await filteredProblems(engine, { ...options, dataset })
            : [requireProblemKey(engine.workspace, dataset, id, options.split)];
        const report = await runJob(engine, ADOPT_JOB, { dataset, forms, keys, author: engine.author });
        printLeft(report);
        printResult(
          options.json,
          { problems: report.applied },
          describeBatch('Adopted in', report, '"geoform clean NAME --undo"'),
        );
      },
    );
}

async function clean(engine: Engine, dataset: string, { split, apply, json }: CleanOptions): Promise<void> {
  const { workspace, author } = engine;
  const report = await runJob(engine, CLEAN_JOB, { dataset, split, apply, author });
  printBadItems('Cleaned without the diagram', report.unread);
  printBadItems('Doubtful key', report.doubtfulKeys);
  printLeft(report);
  if (apply) {
    printResult(json, report, describeBatch('Changed', report));
    return;
  }
  for (const { key, id, split: own, grade } of cleaningQueue(workspace, { dataset, split }).proposals) {
    const { edits = [], outcome } = openProposal(workspace, key) ?? {};
    const evidence = [...new Set(edits.map(({ support }) => support)), outcome];
    printResult(
      json,
      { id, split: own, grade, edits, evidence },
      `${id}  ${own}  ${grade}  ${edits.map(describeEdit).join('; ')}  |  ${evidence.join(' ')}`,
    );
  }
  const { sure, likely } = report.proposals;
  console.error(
    sure + likely > 0
      ? `${sure} sure and ${likely} likely. Nothing was changed: --apply sure or --apply likely makes them.`
      : 'Nothing to propose.',
  );
}

function decide(
  { workspace, author }: Engine,
  dataset: string,
  { accept = [], reject = [], reopen = [], split, json }: CleanOptions,
): void {
  workspace.transaction(() => {
    for (const id of reopen) takeBackRejection(workspace, requireProblemKey(workspace, dataset, id, split), author);
    for (const id of accept) acceptProposal(workspace, requireProblemKey(workspace, dataset, id, split), author);
    for (const id of reject) rejectProposal(workspace, requireProblemKey(workspace, dataset, id, split), author);
  });
  printResult(
    json,
    { accepted: accept.length, rejected: reject.length, reopened: reopen.length },
    `Accepted ${accept.length} and rejected ${reject.length}.${reopen.length > 0 ? ` Reopened ${reopen.length}.` : ''}`,
  );
}

export function printLeft({ left, failed }: BatchReport): void {
  printBadItems('Left as it is', left);
  reportFailures('Failed', failed);
}

export function describeBatch(verb: string, { applied, undoable }: BatchReport, undo = '--undo'): string {
  const done = `${verb} ${count(applied, 'problem')}.`;
  if (undoable > applied)
    return `${done} With the run that was cut short, that makes ${undoable}, and ${undo} takes it all back.`;
  return applied > 0 ? `${done} ${undo} takes it all back.` : done;
}

export async function undoBatch(
  engine: Engine,
  dataset: string,
  json: boolean | undefined,
  only?: number[],
): Promise<void> {
  const { undone, kept, failed } = await runJob(engine, UNDO_BATCH_JOB, { dataset, author: engine.author, only });
  printBadItems('Not undone', kept);
  reportFailures('Failed', failed);
  const ids = kept.map(({ id }) => id);
  printResult(
    json,
    { undone, kept: ids },
    `Undone in ${count(undone, 'problem')}.${ids.length > 0 ? ` Left as they are: ${ids.join(', ')}.` : ''}`,
  );
}
