import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { WORKING } from '../../../src/core/problem/formalization.ts';
import { KEEP_ALL } from '../../../src/core/release/selection.ts';
import { viewProgram } from '../../../src/engine/curation/programs.ts';
import { hubSplitNames } from '../../../src/engine/datasets/export/names.ts';
import { RELEASE_FORMATS, type ReleaseFormat } from '../../../src/engine/datasets/formats/export-formats.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { editFields, markProblem, writePart } from '../../../src/engine/problems/revisions.ts';
import type { ReleaseConfig } from '../../../src/engine/release/config.ts';
import { previewAfterAudit, previewNow } from '../../../src/engine/release/preview.ts';
import { writeRelease } from '../../../src/engine/release/release.ts';
import { PREVIEW_JOB } from '../../../src/engine/release/routes.ts';
import { readingOf } from '../../../src/engine/vision/readings.ts';
import { annotator } from '../../support/annotators.ts';
import { CORNERS, DATA, geometry3kProblem, jsonl, LOGIC_FORM, PGPS9K_RECORD, pgps9k, triangle } from './fixtures.ts';
import { type Files, Studio } from './studio.ts';

const studio = new Studio();
/** These pictures print no names, so no problem here is verified. */
const ANY = { dropUnverified: false };
const release = (format: ReleaseFormat, more: Partial<ReleaseConfig> = {}) =>
  writeRelease(
    { dataset: 'set', format, out: studio.path('out'), ...more, selection: { ...ANY, ...more.selection } },
    studio.context(),
  );
const text = (path: string): string => studio.read(`out/${path}`).toString();
const parquetRows = (path: string) => parquetReadObjects({ file: new Uint8Array(studio.read(`out/${path}`)).buffer });

/** Every file's name and content, with Parquet unpacked. */
async function everything(): Promise<string> {
  const tree = studio.tree('out');
  const tables = await Promise.all(
    Object.keys(tree)
      .filter((path) => path.endsWith('.parquet'))
      .map(parquetRows),
  );
  return JSON.stringify([tree, tables]);
}

/** A right triangle with legs 4 and 3 times `scale`. */
function side(id: string, scale = 1, more: object = {}): object {
  const givens = [`AB = ${4 * scale}`, `AC = ${3 * scale}`];
  return {
    id,
    split: 'train',
    image: `${scale}.png`,
    text: `If ${givens.join(' and ')}, find BC.`,
    choices: [`${5 * scale}`, '99'],
    answer: 'A',
    points: CORNERS,
    lines: [
      ['A', 'B'],
      ['A', 'C'],
      ['B', 'C'],
    ],
    literals: ['Perpendicular(AB, AC)', ...givens, 'Find(BC)'],
    text_literals: [...givens, 'Find(BC)'],
    ...more,
  };
}

async function images(): Promise<Files> {
  return { '1.png': await triangle(1), '2.png': await triangle(20), '3.png': await triangle(40) };
}

async function importRecords(...records: object[]): Promise<void> {
  await studio.import(studio.write('in', { 'a.jsonl': jsonl(...records), ...(await images()) }));
}

const PRIVATE = { annotator: 'secret@example.org', topic: 'pythagoras' };
const SOURCES: Record<string, () => Promise<Files>> = {
  table: async () => {
    const {
      id,
      text: question,
      choices,
      answer,
      image,
      points,
      lines,
      literals,
    } = side('a') as Record<string, unknown>;
    return {
      'train.json': [{ id, question, choices, answer, image, points, lines, literals, ...PRIVATE }],
      ...(await images()),
    };
  },
  jsonl: async () => ({ 'a.jsonl': jsonl(side('a', 1, PRIVATE)), ...(await images()) }),
  geometry3k: async () => ({
    ...(await geometry3kProblem('train', 2)),
    'train/2/data.json': { ...DATA, ...PRIVATE },
    'train/2/logic_form.json': {
      ...LOGIC_FORM,
      diagram_logic_form: [...LOGIC_FORM.diagram_logic_form, 'Equals(LengthOf(Line(A, C)), 3)'],
      annotator: PRIVATE.annotator,
    },
    'train/2/secret.txt': 'secret',
  }),
  pgps9k: async () => ({
    ...(await pgps9k()),
    'PGPS9K/test.json': { prob_1: { ...PGPS9K_RECORD, ...PRIVATE } },
    'diagram_annotation.json': { img_1: {}, img_2: { note: 'secret' } },
  }),
};

test.each(Object.keys(SOURCES))(
  'no format releases the other columns of a %s source, unless they are named',
  async (source) => {
    await studio.import(studio.write('in', await SOURCES[source]()));
    // This picture has no keypoints, so a conversation cannot name its points.
    for (const format of RELEASE_FORMATS.filter((each) => each !== 'chat' || source !== 'pgps9k')) {
      const { notes } = await release(format);
      expect(await everything(), format).not.toMatch(/secret|annotator|topic|pythagoras/);
      expect(notes).toContainEqual(expect.stringMatching(/private.*annotator.*topic/));
      await release(format, { keepColumns: ['topic'] });
      expect(await everything(), format).toContain('pythagoras');
      expect(await everything(), format).not.toMatch(/secret|annotator/);
    }
    await expect(release('jsonl', { keepColumns: ['topics'] })).rejects.toThrow(/named topics. They have: annotator/);
    await studio.export(source === 'table' ? 'jsonl' : source, { out: studio.path('export') });
    expect(JSON.stringify(studio.tree('export'))).toContain(PRIVATE.annotator);
  },
  60_000,
);

test.each(['chat', 'verl', 'pgps9k'] as const)(
  'the preview, result, card, manifest and files of %s agree',
  async (format) => {
    const words = side('words', 2, { choices: ['right', 'acute'], literals: [], text_literals: [] });
    await importRecords(side('a'), { ...words, split: 'val' }, side('c', 3));
    const preview = await previewAfterAudit({ dataset: 'set', format, selection: ANY }, studio.context());
    const { counts } = await release(format);
    expect(counts).toMatchObject({ released: 2, leftOut: { format: 1 }, splits: [{ released: 2 }, { released: 0 }] });
    expect([preview.counts, studio.json('out/manifest.json').counts]).toEqual([counts, counts]);
    expect(text('README.md')).toMatch(/^2 plane-geometry problems.*\| Format: .* \| 1 \|/ms);
    expect(text('changes.csv')).toContain('words,val,left out');
    expect(text('left-out.csv')).toContain('val,words');
    await studio.import(studio.path('out'), { name: 'again' });
    expect(studio.problems('again').map(({ id }) => id)).toEqual(['a', 'c']);
    const first = studio.tree('out');
    await release(format);
    expect(studio.tree('out')).toEqual(first);
  },
);

test('a named column is released also where the format has a key of its name', async () => {
  await importRecords(side('a', 1, { source: 'a school book' }));
  await release('geometry3k', { keepColumns: ['source'] });
  expect(studio.json('out/train/a/data.json').other_columns).toEqual({ source: 'a school book' });
});

test('an export does not count as written what the format cannot take', async () => {
  await importRecords(side('a'), side('words', 2, { choices: ['right', 'acute'] }));
  expect(await studio.export('pgps9k')).toMatchObject({ problems: 1, leftOut: 1 });
});

test.each(RELEASE_FORMATS)('in %s, a lost or damaged image costs only its problem, which is named', async (format) => {
  await importRecords(side('gone'), side('damaged', 2), side('sound', 3));
  await release('jsonl');
  const pathOf = (id: string): string => studio.workspace.blobs.pathOf(studio.problem(id).image?.hash ?? '');
  rmSync(pathOf('gone'));
  chmodSync(pathOf('damaged'), 0o600);
  writeFileSync(pathOf('damaged'), 'no picture');
  const { counts, failed } = await release(format);
  expect(failed.map(({ id, message }) => [id, message])).toEqual([
    ['gone', expect.stringMatching(/image/)],
    ['damaged', expect.stringMatching(/damaged/)],
  ]);
  expect(counts).toMatchObject({ released: 1, leftOut: { failure: 2 } });
  expect((await previewAfterAudit({ dataset: 'set', format, selection: ANY }, studio.context())).counts).toEqual(
    counts,
  );
  expect(Object.keys(studio.tree('out')).join()).not.toMatch(/gone|damaged/);
  expect(await everything()).not.toContain(studio.folder);
});

test('a problem on which the writer throws stops neither a release nor an export, and its duplicate takes its place', async () => {
  await studio.import(
    studio.write('in', { ...(await geometry3kProblem('train', 1, 5)), ...(await geometry3kProblem('train', 2, 5)) }),
  );
  const broken = JSON.stringify({ json: { 'data.json': '{}', 'logic_form.json': '{' }, files: {} });
  studio.workspace.run('UPDATE source_records SET record = ? WHERE problem = ?', broken, studio.problem('1').key);
  expect(await release('geometry3k')).toMatchObject({
    failed: [{ id: '1' }],
    counts: { released: 1, leftOut: { duplicate: 0 } },
  });
  expect(await studio.export('geometry3k', { out: studio.path('export') })).toMatchObject({
    failed: [{ id: '1' }],
    problems: 1,
  });
  expect(Object.keys(studio.tree('export')).join()).not.toContain('train/1');
});

test('the card counts as edited exactly the problems that the list of changes has', async () => {
  await importRecords(side('repeat', 1, { literals: ['AB = 4', 'AB = 4'], text_literals: [] }), side('offset', 2));
  studio.edit('repeat', ({ literals }) => ({ literals: literals.slice(1) }));
  studio.edit('offset', () => ({ offset: [1, 1] }));
  expect((await release('jsonl', { selection: KEEP_ALL })).counts.edited).toBe(1);
  expect(text('changes.csv').trim().split('\r\n').slice(1)).toEqual([
    'repeat,train,literals,"AB = 4; AB = 4",AB = 4,,',
  ]);
});

test("keeping all leaves no problem out, and the card tells Inter-GPS's users so", async () => {
  await importRecords(side('a'), side('copy'), side('wrong', 2, { answer: 'B' }), side('excluded', 3));
  markProblem(studio.workspace, studio.problem('excluded').key, { state: 'excluded', reason: 'blurred' }, 'test');
  expect((await release('geometry3k')).counts.released).toBe(1);
  expect(text('README.md')).toMatch(/test\.py.*--keep-all/);
  expect((await release('geometry3k', { selection: KEEP_ALL })).counts.released).toBe(4);
});

test('each split gets a name of its own on the card and for LLaMA-Factory', async () => {
  expect([...hubSplitNames(['验证', '测试', 'all']).values()]).toEqual(['验证', '测试', 'all_2']);
  await importRecords(side('a', 1, { split: 'val-a' }), side('b', 2, { split: 'val_a' }));
  await release('chat');
  expect(text('README.md').match(/(?<=- split: ).*/g)).toEqual(['"val_a_2"', '"val_a"']);
  expect(studio.json('out/dataset_info.json').val_a_2).toEqual({
    file_name: 'val-a.jsonl',
    formatting: 'sharegpt',
    columns: { messages: 'messages', images: 'images' },
    tags: { role_tag: 'role', content_tag: 'content', user_tag: 'user', assistant_tag: 'assistant' },
  });
  expect(text('README.md')).toMatch(/SFTTrainer.*split\("<image>"\).*llamafactory-cli/s);
});

test('a trainer gets as many tags as images', async () => {
  await importRecords(
    side('a', 1, { text: '<image>\nSee <image>. Find BC.' }),
    side('b', 2, { text: '<video> Find BC.' }),
  );
  await release('chat');
  expect(studio.json('out/train.jsonl').messages[0].content).toBe('<image>See . Find $BC$.');
  await release('verl');
  expect((await parquetRows('train.parquet')).map(({ problem }) => problem)).toEqual(['<image>See . Find BC.']);
  await release('parquet');
  expect((await parquetRows('train.parquet'))[0]?.problem).toBe('<image>See . Find BC.');
});

test("PGPSNet gets operands that it knows, steps in its order, and the program's value for a rounded key", async () => {
  await studio.import(`${import.meta.dirname}/../../fixtures/programs`);
  await release('pgps9k');
  expect(studio.json('out/PGPS9K/val.json')).toMatchObject({
    // The loader takes "solve" for the question, and the last x for a number.
    letter: { expression: 'Equal N0 N2 Get N3' },
    order: { expression: 'Sum N0 V0 C90 C180 Gcos N2 N1 V0 Get x', answer: '31.114' },
    rounded: { text: 'Find x.', answer: '9.434', choices: [6.2, 9.434, 13, 40] },
  });
  await studio.import(studio.path('out'), { name: 'again' });
  expect(studio.problem('rounded', 'again').choices).toEqual(studio.problem('rounded').choices);
});

test.each(['with', 'without'])(
  'a program that was set %s its basis follows later edits into every format',
  async (how) => {
    await studio.import(studio.write('in', await pgps9k()));
    const { key } = studio.problem('prob_1');
    const addAngle = (angle: string): void => {
      const before = readPart(studio.workspace, key, WORKING);
      const content = { ...before, literals: [{ text: angle, origin: 'diagram' as const }, ...before.literals] };
      writePart(studio.workspace, { problem: key, part: WORKING, label: 'Add', content }, 'test');
    };
    addAngle('Equals(MeasureOf(Angle(B)), 36.87)');
    const { basis } = await viewProgram(studio.context(), key);
    const program = 'Multiple C2 N2 V0 Gougu N0 V0 N3 Get x';
    editFields(studio.workspace, key, { program, programBasis: how === 'with' ? basis : undefined }, 'test');
    addAngle('Equals(MeasureOf(Angle(C)), 53.13)');
    const renumbered = 'Multiple C2 N3 V0 Gougu N0 V0 N4 Get x';
    expect((await viewProgram(studio.context(), key)).expression).toBe(renumbered);
    await studio.export('pgps9k');
    expect(studio.json('out/PGPS9K/test.json').prob_1.expression).toBe(renumbered);
    await studio.export('jsonl', { out: studio.path('lines') });
    await studio.import(studio.path('lines'), { name: 'again' });
    expect((await viewProgram(studio.context(), studio.problem('prob_1', 'again').key)).value).toBeCloseTo(5);
  },
);

test("the window's preview is not stale after diagrams were read, and follows the format", async () => {
  const { workspace, engine } = await annotator('one');
  const context = { workspace, pool: engine.batchPool };
  await previewAfterAudit({ dataset: 'sample' }, context);
  for (const { image } of workspace.all<{ image: string }>('SELECT image FROM problems'))
    await readingOf(context, image);
  expect(workspace.get('SELECT 1 FROM audits WHERE edited')).toBeDefined();
  for (const format of ['jsonl', 'pgps9k'] as const) {
    const quick = await previewNow({ dataset: 'sample', format }, engine);
    expect(quick).toEqual(await previewAfterAudit({ dataset: 'sample', format }, context));
  }
}, 60_000);

test("the window's preview leaves a long check to a job, and then knows its result", async () => {
  const { engine } = await annotator('one');
  const many = Array.from({ length: 25 }, (_, id) => ({ id, text: `Find ${id}.`, ...(id > 0 && { value: id }) }));
  const context = studio.context({ workspace: engine.workspace });
  await studio.import(studio.write('in', { 'a.jsonl': jsonl(...many) }), {}, context);
  const config = { dataset: 'set', format: 'verl', selection: KEEP_ALL } as const;
  await previewAfterAudit({ ...config, format: 'jsonl' }, context);
  expect((await previewNow(config, engine)).unaudited).toBe(25);
  await engine.jobs.start(PREVIEW_JOB, config).finished;
  expect(await previewNow(config, engine)).toMatchObject({ unaudited: 0, counts: { released: 24 } });
});
