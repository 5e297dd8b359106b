import { appendFileSync, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { merge, type Picks, pickConflicts, SIDES, type Side } from '../core/problem/merge.ts';
import { describePart } from '../core/problem/parts.ts';
import { describeMerge } from '../core/review/merge-report.ts';
import { readHead } from '../engine/datasets/source/folder.ts';
import { conflictKeys } from '../engine/problems/conflicts.ts';
import { changesPage } from '../engine/review/changes/export-changes.ts';
import { MERGE_JOB } from '../engine/review/changes/import-changes.ts';
import type { Conflict } from '../engine/review/changes/settle.ts';
import { readConflict, resolveConflict } from '../engine/review/changes/settle.ts';
import type { Workspace } from '../engine/store/workspace.ts';
import { runJob } from './open-engine.ts';
import { aList, inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { print, printJson, printResult, printTable } from './output.ts';

export function addTeamCommands(program: Command): void {
  const changes = program.command('changes').description("exchange annotators' edits between workspaces");

  inWorkspace(changes.command('export'))
    .description("write a data set's edits, states, comments, dismissals, assignments and sign-offs to one file")
    .argument('<name>')
    .requiredOption('--out <file>')
    .withEngine(async ({ workspace }, dataset: string, options: WorkspaceOptions & { out: string }) => {
      const out = resolve(options.out);
      await requireReplaceable(out);
      const problems = writeChanges(workspace, dataset, out);
      printResult(
        options.json,
        { dataset, out, problems },
        `Wrote the changes to ${count(problems, 'problem')} to ${out}.`,
      );
    });

  inWorkspace(changes.command('import'))
    .description('merge a file of changes; what conflicts waits for "changes resolve"')
    .argument('<file>')
    .option('--into <name>', 'the data set, if it has another name here')
    .withEngine(async (engine, path: string, options: WorkspaceOptions & { into?: string }) => {
      const report = await runJob(engine, MERGE_JOB, { path: resolve(path), dataset: options.into });
      if (options.json) return printJson(report);
      for (const { line, message } of report.skipped) print(`${path}:${line}: ${message}`);
      print(describeMerge(report));
    });

  inWorkspace(changes.command('conflicts'))
    .description('show the conflicts side by side')
    .argument('<name>')
    .withEngine(({ workspace }, dataset: string, options: WorkspaceOptions) => {
      const keys = conflictKeys(workspace, dataset);
      for (const key of keys) printConflict(readConflict(workspace, key), options.json);
      if (keys.length === 0) console.error('There are no conflicts.');
    });

  inWorkspace(changes.command('resolve'))
    .description('settle a conflict; what only one side changed is kept')
    .argument('<conflict>', 'its number', wholeNumber(1))
    .addArgument(new Argument('<side>', 'whose version stands in the rows that conflict').choices(SIDES))
    .option('--except <rows>', 'rows in which the other side stands', aList)
    .withEngine(({ workspace, author }, key: number, side: Side, options: WorkspaceOptions & { except?: string[] }) => {
      const conflict = readConflict(workspace, key);
      resolveConflict(workspace, { ...conflict, picks: picksOf(conflict, side, options.except) }, author);
      printResult(
        options.json,
        { conflict: key, id: conflict.id },
        `Settled ${describePart(conflict.part)} of problem ${conflict.id}.`,
      );
    });
}

async function requireReplaceable(out: string): Promise<void> {
  const status = existsSync(out) && statSync(out);
  if (!status || (status.isFile() && (status.size === 0 || (await readHead(out)).includes('{"geoformChanges"'))))
    return;
  throw new InputError(
    `${out} is there already, and is not a file of changes. Nothing was changed. Name another file.`,
  );
}

/** The file gets its name only when it is whole. */
function writeChanges(workspace: Workspace, dataset: string, out: string): number {
  const partial = `${out}.${process.pid}.partial`;
  let problems = 0;
  try {
    for (let from: number | null = 0; from !== null; ) {
      const page = changesPage(workspace, dataset, from);
      appendFileSync(partial, page.text, { flush: true });
      problems += page.problems;
      from = page.next;
    }
    renameSync(partial, out);
    return problems;
  } catch (error) {
    rmSync(partial, { force: true });
    const { code } = error as NodeJS.ErrnoException;
    throw code
      ? new InputError(`Cannot write ${out} (${code}). Name a file in a folder that you can write to.`)
      : error;
  }
}

function printConflict(conflict: Conflict, json?: boolean): void {
  const { key, id, split, part, ourAuthor, theirAuthor } = conflict;
  const { differences } = merge(conflict);
  if (json) {
    printJson({ conflict: key, id, split, part, ourAuthor, theirAuthor, differences });
    return;
  }
  print(`Conflict ${key}: ${describePart(part)} of problem ${id} in ${split}`);
  printTable(
    ['row', 'before', `ours (${ourAuthor})`, `theirs (${theirAuthor})`, 'stands'],
    differences.map(({ base, ours, theirs, changedBy }, index) => [
      index + 1,
      ...[base, ours, theirs].map((text) => text ?? '–'),
      changedBy ?? 'conflict',
    ]),
  );
  console.log();
}

function picksOf(conflict: Conflict, side: Side, except: string[] = []): Picks {
  const { differences } = merge(conflict);
  const picks = pickConflicts(differences, side);
  for (const row of except) {
    const difference = differences[Number(row) - 1];
    if (!difference) throw new InputError(`The conflict has rows 1 to ${differences.length}, and no row "${row}".`);
    picks[difference.item] = side === 'ours' ? 'theirs' : 'ours';
  }
  return picks;
}
