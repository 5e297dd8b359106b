import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { literalTexts } from '../../src/core/problem/formalization.ts';
import { requireProblemKey } from '../../src/engine/datasets/search.ts';
import { readPart } from '../../src/engine/problems/parts.ts';
import { writePart } from '../../src/engine/problems/revisions.ts';
import { changesPage } from '../../src/engine/review/changes/export-changes.ts';
import { MERGE_JOB } from '../../src/engine/review/changes/import-changes.ts';
import { engineWithSample, scratchFolder } from './engine.ts';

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
    send(alter = (text: string): string | Buffer => text) {
      const path = join(scratchFolder(), 'changes.jsonl');
      writeFileSync(path, alter(changesPage(workspace, 'sample').text));
      return path;
    },
    receive: (path: string) => engine.jobs.start(MERGE_JOB, { path }).finished,
  };
}
