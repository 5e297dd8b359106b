import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addLiterals } from '../../src/core/editing/literal-edits.ts';
import { UNDO_BATCH_JOB } from '../../src/engine/curation/change-batches.ts';
import { CLEAN_JOB } from '../../src/engine/curation/cleaning.ts';
import { cleaningQueue } from '../../src/engine/curation/proposals.ts';
import { IMPORT_JOB } from '../../src/engine/datasets/jobs.ts';
import { readPart } from '../../src/engine/problems/parts.ts';
import { requireProblemKey } from '../../src/engine/problems/problems.ts';
import { markProblem, writePart } from '../../src/engine/problems/revisions.ts';
import { openEngine, scratchFolder } from './engine.ts';

/** A data set whose every problem lacks a bracket, which both cleaning and the mechanical fixes put in. */
export async function setWithTypos(records: (string | object)[], folder = scratchFolder()) {
  const engine = openEngine();
  const { workspace, jobs } = engine;
  const dataset = 'set';
  const path = join(folder, 'set.jsonl');
  const lines = records.map((record) => ({
    ...{ text: 'Find x.', choices: ['3', '4'], answer: 'A', literals: ['Equals(x+2, 5', 'Find(x)'] },
    ...(typeof record === 'string' ? { id: record } : record),
  }));
  writeFileSync(path, lines.map((line) => JSON.stringify(line)).join('\n'));
  await jobs.start(IMPORT_JOB, { path, name: dataset }).finished;
  const key = (id: string) => requireProblemKey(workspace, dataset, id);
  const content = (id: string) => readPart(workspace, key(id), 'working');
  const edit = (id: string, person: string, change) =>
    writePart(workspace, { problem: key(id), part: 'working', label: 'Edit', content: change(content(id)) }, person);
  return {
    ...{ engine, workspace, jobs, dataset, key, content, edit },
    context: { workspace, pool: engine.batchPool },
    literals: (id: string) => content(id).literals.map(({ text }) => text),
    isMended: (id: string) => content(id).literals.every(({ text }) => text.endsWith(')')),
    addLiteral: (id: string, person: string) =>
      edit(id, person, (figure) => addLiterals(figure, [{ text: 'Equals(y, 1)', origin: 'diagram' }])),
    approve: (id: string, person: string) => markProblem(workspace, key(id), { state: 'accepted', reason: '' }, person),
    queue: () => cleaningQueue(workspace, { dataset }).proposals,
    clean: (options = {}) => jobs.start(CLEAN_JOB, { dataset, author: 'ann', ...options }).finished,
    undo: async (author = 'ann', shown?: number) => jobs.start(UNDO_BATCH_JOB, { dataset, author, shown }).finished,
  };
}

export const named = (items: { id: string; message: string }[]) => items.map(({ id, message }) => `${id}: ${message}`);
