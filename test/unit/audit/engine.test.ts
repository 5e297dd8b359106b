import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addLiterals, removeLiterals } from '../../../src/core/editing/literal-edits.ts';
import { BULK_FIX_JOB, previewBulkFix } from '../../../src/engine/curation/bulk-fix.ts';
import { lastBatch, UNDO_BATCH_JOB } from '../../../src/engine/curation/change-batches.ts';
import { dismissFinding, readFindings, restoreFinding } from '../../../src/engine/curation/findings.ts';
import { AUDIT_JOB } from '../../../src/engine/curation/job.ts';
import { refreshEdited } from '../../../src/engine/curation/refresh.ts';
import { acceptRepair, offerRepairs } from '../../../src/engine/curation/repairs.ts';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { lettering } from '../../../src/engine/images/lettering.ts';
import { openImage } from '../../../src/engine/images/sharp.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { readProblem, requireProblemKey } from '../../../src/engine/problems/problems.ts';
import { editFields, writePart } from '../../../src/engine/problems/revisions.ts';
import { geoform } from '../../support/cli.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';
import { AB, AC, GOAL, RIGHT_ANGLE } from './cases.ts';

const SOUND = {
  text: 'Find BC.',
  choices: ['10', '13', '15', '17'],
  answer: 'B',
  literals: [RIGHT_ANGLE, AB, AC, GOAL],
};

/** The question says all, so no picture has to bear it out. */
const WRONG_KEY = {
  id: 'wrong',
  answer: 'C',
  text: 'If x + 2 = 15, find x.',
  literals: ['Equals(x+2, 15)', 'Find(x)'],
  text_literals: ['Equals(x+2, 15)', 'Find(x)'],
};

async function picture(label: string, scale = 1, margin = 0) {
  const strokes = `<path d="M20 120H260L20 20Z"/><g transform="translate(130 130) scale(4)" stroke-width=".6">${lettering(label)}</g>`;
  const [width, height] = [280 + 2 * margin, 170 + 2 * margin];
  const svg = `<svg width="${width * scale}" height="${height * scale}" viewBox="${-margin} ${-margin} ${width} ${height}">
    <g fill="none" stroke="black" stroke-width="2.4">${strokes}</g></svg>`;
  return (await openImage(Buffer.from(svg))).flatten({ background: 'white' });
}

function studio() {
  const engine = openEngine();
  const { workspace, jobs } = engine;
  const folder = scratchFolder();
  const key = (id: string, dataset = 'set') => requireProblemKey(workspace, dataset, id);
  const content = (id: string) => readPart(workspace, key(id), 'working');
  return {
    ...{ workspace, jobs, folder, key, content },
    context: { workspace, pool: engine.batchPool },
    add(records: object[], name = 'set') {
      const path = join(folder, `${name}.jsonl`);
      writeFileSync(path, records.map((record) => JSON.stringify({ ...SOUND, ...record })).join('\n'));
      return jobs.start(IMPORT_JOB, { path, name }).finished;
    },
    audit: (dataset = 'set') => jobs.start(AUDIT_JOB, { dataset }).finished,
    open: (id: string, dataset?: string) =>
      readFindings(workspace, key(id, dataset)).filter(({ dismissed }) => !dismissed),
    edit(id: string, change) {
      const edit = { problem: key(id), part: 'working' };
      writePart(workspace, { ...edit, kind: 'edit', label: 'Edit', content: change(content(id)) }, 'ann');
    },
  };
}

const kinds = (findings) => findings.map(({ kind }) => kind);

test('findings follow edits, and a dismissal lasts as long as its evidence', async () => {
  const { workspace, context, add, audit, open, edit, key } = studio();
  await add([{ id: 'wrong', answer: 'C' }]);
  expect(await audit()).toMatchObject({ checked: 1, gravest: { error: 1 } });
  const suspicion = () => workspace.get<{ suspicion: number }>('SELECT suspicion FROM audits').suspicion;
  const [{ code }] = open('wrong');
  expect(suspicion()).toBeGreaterThan(80);

  expect(() => dismissFinding(workspace, key('wrong'), code, ' ', 'ann')).toThrow('Give a reason');
  dismissFinding(workspace, key('wrong'), code, 'Misprint in the book', 'ann');
  expect(suspicion()).toBe(0);
  expect(await audit()).toMatchObject({ checked: 0, gravest: { error: 0 } });

  edit('wrong', (figure) => addLiterals(figure, figure.literals.slice(0, 1)));
  await refreshEdited(context);
  expect(kinds(open('wrong'))).toEqual(['repeated']);
  restoreFinding(workspace, key('wrong'), code);
  expect(kinds(open('wrong'))).toEqual(['other-choice', 'repeated']);

  dismissFinding(workspace, key('wrong'), code, 'Misprint in the book', 'ann');
  editFields(workspace, key('wrong'), { answer: 'D' }, 'ann');
  await refreshEdited(context);
  expect(kinds(open('wrong'))).toEqual(['other-choice', 'repeated']);
});

test('a repair is accepted by its code, and only while it is on offer', async () => {
  const { workspace, context, add, key } = studio();
  await add([WRONG_KEY]);
  const [{ code }] = await offerRepairs(context, key('wrong'));
  await acceptRepair(context, key('wrong'), code, 'ann');
  expect(readProblem(workspace, key('wrong')).answer).toBe('B');
  await expect(acceptRepair(context, key('wrong'), code, 'ann')).rejects.toThrow('has no repair');
});

test('twins are found through rescaling and JPEG, across splits and data sets, and another digit is another diagram', async () => {
  const { workspace, context, folder, add, audit, open, key } = studio();
  await (await picture('13')).toFile(join(folder, 'first.png'));
  await (await picture('13', 1.5, 30)).jpeg({ quality: 70 }).toFile(join(folder, 'copy.jpg'));
  await (await picture('18')).toFile(join(folder, 'other.png'));
  const otherQuestion = { text: 'Find AC.', choices: [], answer: null, literals: [AC, 'Find(LengthOf(Line(A, C)))'] };
  await add([
    { id: 'first', split: 'train', image: 'first.png' },
    { id: 'copy', split: 'test', image: 'copy.jpg', text: 'What is the length of $BC$?' },
    { id: 'sibling', split: 'train', image: 'first.png', ...otherQuestion },
    { id: 'redrawn', split: 'train', image: 'other.png' },
  ]);
  await audit();
  expect(kinds(open('first'))).toEqual(['leaked-problem', 'same-literals', 'same-diagram']);
  expect(kinds(open('redrawn'))).toEqual(['same-literals']);
  expect(kinds(open('sibling'))).toEqual(['leaked-diagram', 'same-diagram']);

  editFields(workspace, key('copy'), { split: 'train' }, 'ann');
  await refreshEdited(context);
  expect(kinds(open('first'))).toEqual(['same-problem', 'same-literals', 'same-diagram']);

  await add([{ id: 'far', split: 'val', image: 'other.png', answer: 'A' }], 'more');
  await audit('more');
  expect(open('redrawn')).toMatchObject([
    { kind: 'twin-key', message: expect.stringContaining('more/val/far (10)') },
    { kind: 'leaked-problem' },
    { kind: 'same-literals' },
  ]);
});

test('a large family costs rows and words in proportion to its size', async () => {
  const { workspace, add, audit, open } = studio();
  await add(
    Array.from({ length: 120 }, (_, index) => ({
      id: `p${index}`,
      split: index < 119 ? 'train' : 'test',
      literals: [],
    })),
  );
  await audit();
  expect(workspace.all('SELECT * FROM twins')).toHaveLength(120);
  expect(open('p7').map(({ message }) => message)).toEqual(
    expect.arrayContaining([
      'Another split has the same diagram and question: test/p119.',
      'The same diagram and question are in train/p0, train/p1, train/p2 and others.',
    ]),
  );
});

test('a lost image costs one finding, and the other checks still run', async () => {
  const { workspace, folder, add, audit, open, key } = studio();
  await (await picture('13')).toFile(join(folder, 'first.png'));
  await add([{ id: 'lost', image: 'first.png', answer: 'C' }]);
  rmSync(workspace.blobs.pathOf(readProblem(workspace, key('lost')).image.hash));
  await audit();
  expect(kinds(open('lost'))).toEqual(['other-choice', 'unchecked']);
});

test('a bulk fix does what its preview says, and one undo takes back all but what was edited since', async () => {
  const { workspace, jobs, context, add, edit, content } = studio();
  const broken = { literals: [RIGHT_ANGLE, AB, AC.slice(0, -1), GOAL] };
  await add([{ id: 'a', ...broken }, { id: 'b', ...broken }, { id: 'sound' }]);
  const before = content('a');
  const scope = { dataset: 'set', fixes: ['syntax' as const] };
  const preview = await previewBulkFix(context, scope);
  expect(preview).toMatchObject({ problems: 2, changes: [{ id: 'a', after: AC }, { id: 'b' }] });
  expect(content('a')).toEqual(before);

  expect(await jobs.start(BULK_FIX_JOB, { ...scope, author: 'ann' }).finished).toMatchObject(preview);
  expect(content('a')).toEqual(content('sound'));
  edit('b', (figure) => removeLiterals(figure, [AB]));
  const edited = content('b');
  expect(await jobs.start(UNDO_BATCH_JOB, { dataset: 'set', author: 'ann' }).finished).toEqual({
    undone: 1,
    kept: [{ id: 'b', split: 'default', message: 'It was changed since, last by ann.' }],
    failed: [],
  });
  expect([content('a'), content('b')]).toEqual([before, edited]);
  expect(lastBatch(workspace, 'set')).toBeNull();
});

test('the command line audits, dismisses, repairs and fixes', async () => {
  const { workspace, add } = studio();
  await add([WRONG_KEY, { id: 'typo', text: '', literals: [...SOUND.literals, 'Triangl(A, B, C)'] }]);
  const run = (...args: string[]) => geoform(...args, '-w', workspace.folder, '--json');
  const { lines } = run('audit', 'set', '--severity', 'error');
  expect(lines).toMatchObject([
    { id: 'typo', kind: 'malformed', severity: 'error', message: expect.stringContaining('Triangl') },
    { id: 'wrong', kind: 'other-choice' },
  ]);
  expect(run('findings', 'set', 'wrong', '--dismiss', 'nothing', '--reason', 'x')).toMatchObject({ status: 2 });
  expect(
    run('findings', 'set', 'wrong', '--dismiss', lines[1].code, '--reason', 'Known').lines[0].dismissed.reason,
  ).toBe('Known');
  const [{ code }] = run('repairs', 'set', 'wrong').lines;
  expect(run('repairs', 'set', 'wrong', '--accept', code).status).toBe(0);
  expect(run('bulk-fix', 'set', '--apply').lines).toMatchObject([{ problems: 1 }]);
  expect(run('audit', 'set', '--severity', 'error', '--dismissed').lines).toEqual([]);
  expect(kinds(run('audit', 'set', '--forms', 'source', '--severity', 'error').lines)).toEqual(['malformed']);
});
