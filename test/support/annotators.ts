import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { literalTexts } from '../../src/core/problem/formalization.ts';
import { merge, pickConflicts } from '../../src/core/problem/merge.ts';
import { IMPORT_JOB, SAMPLE } from '../../src/engine/datasets/jobs.ts';
import { conflictKeys } from '../../src/engine/problems/conflicts.ts';
import { readPart } from '../../src/engine/problems/parts.ts';
import { requireProblemKey } from '../../src/engine/problems/problems.ts';
import { writePart } from '../../src/engine/problems/revisions.ts';
import { changesPage } from '../../src/engine/review/changes/export-changes.ts';
import { MERGE_JOB } from '../../src/engine/review/changes/import-changes.ts';
import { readConflict, resolveConflict } from '../../src/engine/review/changes/settle.ts';
import { engineWithSample, scratchFolder } from './engine.ts';

export function settleAll(workspace, dataset, side, author) {
  for (let [key] = conflictKeys(workspace, dataset); key; [key] = conflictKeys(workspace, dataset)) {
    const conflict = readConflict(workspace, key);
    resolveConflict(workspace, { ...conflict, picks: pickConflicts(merge(conflict).differences, side) }, author);
  }
}

/** A copy of the sample, with its records changed by `change`, which gets them by id. */
export function newVersion(change) {
  const folder = scratchFolder();
  cpSync(dirname(SAMPLE.path), folder, { recursive: true });
  const lines = readFileSync(SAMPLE.path, 'utf8').trim().split('\n');
  const records = Object.fromEntries(lines.map((line) => JSON.parse(line)).map((record) => [record.id, record]));
  change(records);
  const path = join(folder, 'problems.jsonl');
  writeFileSync(
    path,
    Object.values(records)
      .map((record) => JSON.stringify(record))
      .join('\n'),
  );
  return path;
}

/** One person with a workspace of the sample, at work on one of its problems. */
export async function annotator(author: string, id = 'right-triangle') {
  const engine = await engineWithSample();
  const { workspace } = engine;
  const problem = requireProblemKey(workspace, 'sample', id);
  const figure = (part = 'working') => readPart(workspace, problem, part);
  const write = (content, part = 'working', by = author) =>
    writePart(workspace, { problem: problem, part: part, kind: 'edit', label: 'Edit', content }, by);
  return {
    ...{ engine, workspace, problem, author, figure, write },
    literals: () => literalTexts(figure()).join('\n'),
    retype: (from: string | RegExp, to: string, by = author) =>
      write(
        {
          ...figure(),
          literals: figure().literals.map((each) => ({ ...each, text: each.text.replace(from, to) })),
        },
        'working',
        by,
      ),
    send(alter = (text: string): string | Buffer => text, dataset = 'sample') {
      const path = join(scratchFolder(), 'changes.jsonl');
      writeFileSync(path, alter(changesPage(workspace, dataset).text));
      return path;
    },
    update: (path) => engine.jobs.start(IMPORT_JOB, { path, name: 'sample', update: true }).finished,
    settleAll: (side) => settleAll(workspace, 'sample', side, author),
    receive: (path: string) => engine.jobs.start(MERGE_JOB, { path }).finished,
  };
}
