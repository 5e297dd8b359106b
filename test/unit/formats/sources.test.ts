import { symlinkSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/core/common/errors.ts';
import { LIMITS } from '../../../src/engine/datasets/formats/limits.ts';
import { detectFormat } from '../../../src/engine/datasets/import/detect.ts';
import {
  geometry3k,
  geometry3kProblem,
  jsonl,
  mapPaths,
  OFFSET,
  PGPS9K_RECORD,
  pgps9k,
  picture,
  triangle,
} from './fixtures.ts';
import { type Files, Studio } from './studio.ts';

const studio = new Studio();

describe('Geometry3K as people have it', () => {
  const within = (folder: string) => (files: Files) => `${studio.write('in', files)}/${folder}`;

  test.each<[string, (files: Files) => string | Promise<string>]>([
    ['a split folder', within('val')],
    ['a problem folder', within('val/20')],
    ["a problem's data.json", within('val/20/data.json')],
    [
      'spaces and accents',
      (files) =>
        studio.write(
          'mes données',
          mapPaths(files, (path) => `géo 3K/${path}`),
        ),
    ],
    [
      'upper-case names',
      (files) =>
        studio.write(
          'in',
          mapPaths(files, (path) => path.toUpperCase()),
        ),
    ],
    [
      'a zip with an extra level and __MACOSX',
      (files) =>
        studio.zip('SET.ZIP', {
          ...mapPaths(files, (path) => `géo/${path}`),
          '__MACOSX/géo/val/20/._data.json': 'junk',
          '__MACOSX/géo/val/21/data.json': 'junk',
        }),
    ],
    [
      'a zip of the problem folders',
      (files) =>
        studio.zip(
          'val.zip',
          mapPaths(files, (path) => path.slice('val/'.length)),
        ),
    ],
    [
      "a zip of one problem's files",
      (files) =>
        studio.zip(
          'one.zip',
          mapPaths(files, (path) => path.slice('val/20/'.length)),
        ),
    ],
    [
      'the download: a folder of zips',
      async (files) => (await studio.zip('download/val.zip', files)).replace('val.zip', ''),
    ],
  ])('%s', async (_, arrange) => {
    const report = await studio.import(await arrange(await geometry3kProblem('val', 20)));
    expect(report).toMatchObject({ format: 'geometry3k', added: 1, reports: [] });
    expect([studio.problem('20').split, studio.forms('20').offset]).toEqual(['val', OFFSET]);
  });
});

test('GeoQA joins questions and answers, and drops the instruction', async () => {
  const question = (id: number) => ({
    question_id: id,
    image: 'test/0.png',
    text: '\nThink first.\nQuestion:Angle A is ()\nChoices:\nA:40°\nB:2√{3}cm',
  });
  const path = studio.write('in', {
    'test_questions.jsonl': jsonl(question(0), question(1)),
    'test_answers.jsonl': jsonl({ question_id: '0', text: 'b' }),
    'test/0.png': await triangle(),
  });
  expect(await studio.import(path)).toMatchObject({
    format: 'geoqa',
    added: 2,
    reports: [{ id: '1', kind: 'missing-answer' }],
  });
  expect(studio.problem('0')).toMatchObject({
    split: 'test',
    text: 'Angle A is ()',
    choices: ['40°', '2√{3}cm'],
    choiceValues: [40, expect.closeTo(3.464)],
    answer: 'B',
    image: { width: 240 },
  });
});

describe('detection', () => {
  test.each<[string, Files, object]>([
    ['mine.jsonl', { 'mine.jsonl': jsonl({ id: 1 }) }, { format: 'jsonl', holds: 'problems', suggestedName: 'mine' }],
    ['t.json', { 't.json': { prob_1: PGPS9K_RECORD } }, { format: 'pgps9k', label: 'PGPS9K' }],
    ['t.json', { 't.json': { 0: { text_logic_forms: [] } } }, { format: 'intergps', holds: 'formalizations' }],
    ['imp', { 'imp/diagram_logic_forms.json': { 0: { diagram_logic_forms: [] } } }, { suggestedName: 'imp' }],
  ])('%s', async (path, files, expected) => {
    expect(await detectFormat(`${studio.write('in', files)}/${path}`)).toMatchObject(expected);
  });

  test.each<[string, Files, RegExp]>([
    ['gone', {}, /gone: There is no such file/],
    ['notes.txt', { 'notes.txt': 'hello' }, /Found no data set.*reads Geometry3K/],
    ['cut.zip', { 'cut.zip': 'PK\x03\x04 and no more' }, /Cannot read the zip archive/],
    ['cut.json', { 'cut.json': '{"a": ' }, /cut.json: Not valid JSON/],
    ['empty.jsonl', { 'empty.jsonl': '\n' }, /no records/],
    ['bad.jsonl', { 'bad.jsonl': 'nonsense\n' }, /bad.jsonl:1: Not valid JSON/],
  ])('%s is refused with its cause', async (path, files, cause) => {
    const failure = await studio.import(`${studio.write('in', files)}/${path}`).catch((error) => error);
    expect(failure).toBeInstanceOf(InputError);
    expect(failure.message).toMatch(cause);
    expect(studio.workspace.all('SELECT 1 FROM datasets')).toEqual([]);
  });

  test('a folder of several data sets is not guessed at', async () => {
    studio.write('in/a', await geometry3k());
    studio.write('in/b', await pgps9k());
    await expect(detectFormat(studio.path('in'))).rejects.toThrow(/several data sets: Geometry3K .*PGPS9K/);
  });
});

describe('paths and sizes', () => {
  test('an image outside the imported folder is not read', async () => {
    studio.write('.', { 'private.png': await triangle() });
    const images = ['../private.png', '..\\private.png', studio.path('private.png'), 'link.png', 'up/private.png'];
    studio.write('in', { 'a.jsonl': jsonl(...images.map((image, id) => ({ id, image }))) });
    symlinkSync(studio.path('private.png'), studio.path('in/link.png'));
    symlinkSync(studio.folder, studio.path('in/up'));
    const { reports } = await studio.import(studio.path('in/a.jsonl'));
    expect(reports.map(({ message }) => message)).toEqual(
      images.map(() => expect.stringContaining('outside the imported folder')),
    );
    expect(studio.problems().filter(({ image }) => image)).toEqual([]);
  });

  test("a link to a split's file or archive elsewhere is not followed", async () => {
    studio.write('private', { 'train.json': { prob_9: PGPS9K_RECORD } });
    symlinkSync(studio.path('private/train.json'), `${studio.write('p', await pgps9k())}/PGPS9K/train.json`);
    const zip = await studio.zip('private/train.zip', await geometry3kProblem('train', 9));
    symlinkSync(zip, `${studio.write('g', await geometry3kProblem('val', 20))}/train.zip`);
    for (const [folder, added] of [
      ['p/PGPS9K', 2],
      ['g', 1],
    ] as const) {
      const reports = [{ message: expect.stringContaining('outside the imported folder') }];
      expect(await studio.import(studio.path(folder), { name: folder })).toMatchObject({ added, reports });
    }
  });

  test('a link in an archive is only the text of its target', async () => {
    studio.write('.', { 'private.png': await triangle() });
    const files = { 'a.jsonl': jsonl({ id: 'a', image: 'link.png' }), 'link.png': studio.path('private.png') };
    const { reports } = await studio.import(await studio.zip('a.zip', files, ['link.png']));
    expect(reports).toMatchObject([{ kind: 'missing-image', message: expect.stringContaining('not an image') }]);
  });

  test('an archive entry that climbs out is passed over, and a damaged one is reported', async () => {
    await studio.zip('a.zip', {
      'a.jsonl': jsonl({ id: 'a' }),
      'xx/b.jsonl': jsonl({ id: 'b' }),
      'c.jsonl': jsonl({ id: 'intact' }),
    });
    const altered = studio.read('a.zip').toString('latin1').replaceAll('xx/', '../').replace('intact', 'broken');
    const report = await studio.import(`${studio.write('.', { 'a.zip': Buffer.from(altered, 'latin1') })}/a.zip`);
    expect(report).toMatchObject({
      added: 1,
      reports: [
        { file: 'c.jsonl', message: expect.stringContaining('checksum') },
        { file: '../b.jsonl', kind: 'unsafe-path' },
      ],
    });
  });

  test('oversized images and records are refused with the limit', async () => {
    studio.write('in', {
      'a.jsonl': jsonl(
        { id: 'a', image: 'heavy.png' },
        { id: 'b', image: 'vast.svg' },
        { id: 'c', text: 'x'.repeat(LIMITS.recordBytes) },
      ),
      'heavy.png': await picture(''),
      'vast.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="20000" height="20000"/>',
    });
    truncateSync(studio.path('in/heavy.png'), LIMITS.imageBytes + 1);
    const { reports } = await studio.import(studio.path('in'));
    expect(reports.map(({ message }) => message)).toEqual(
      ['limit is 1 MB', 'limit is 64 MB', '50 million pixels'].map((text) => expect.stringContaining(text)),
    );
  });
});
