import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXPORT_FORMATS } from '../../../src/engine/datasets/formats/export-formats.ts';
import { geometry3k, jsonl, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();
const importSet = async () => studio.import(studio.write('in', await geometry3k()));

test("exporting again replaces its own files and leaves the user's", async () => {
  await importSet();
  studio.write('out', { 'notes.txt': 'mine' });
  await studio.export('jsonl', { split: 'val' });
  studio.retype('20', '4', '44');
  await studio.export('jsonl', { split: 'val' });
  expect(Object.keys(studio.tree('out')).sort()).toEqual(['images/val/20.png', 'notes.txt', 'val.jsonl']);
  expect(studio.json('out/val.jsonl').literals[0]).toContain('44');
});

test('a file that changed since the last export is not replaced', async () => {
  await importSet();
  await studio.export('jsonl');
  studio.write('out', { 'val.jsonl': 'my corrections' });
  studio.retype('2', '4', '44');
  const before = studio.tree('out');
  await expect(studio.export('jsonl')).rejects.toThrow(/would replace 1 file.*val.jsonl/);
  expect(studio.tree('out')).toEqual(before);
});

test('the source is never written to', async () => {
  await importSet();
  await studio.export('geometry3k', { out: studio.path('in') });
  studio.retype('2', '4', '44');
  await expect(studio.export('geometry3k', { out: studio.path('in') })).rejects.toThrow(/train\/2\/logic_form.json/);
});

test('a cancelled export leaves nothing, not even its folder', async () => {
  await importSet();
  const stop = new AbortController();
  const context = studio.context({ signal: stop.signal, progress: (done) => done === 2 && stop.abort() });
  await expect(studio.export('geometry3k', { out: studio.path('new/deep') }, context)).rejects.toThrow(/abort/);
  expect(readdirSync(studio.folder).sort()).toEqual(['in', 'workspace']);
});

test('a failure while files are moved in puts the folder back', async () => {
  await importSet();
  await studio.export('geometry3k', { split: 'train' });
  studio.write('out', { val: 'a file where a folder is needed' });
  studio.retype('2', '4', '44');
  const before = studio.tree('out');
  await expect(studio.export('geometry3k')).rejects.toThrow(/Cannot export.*Nothing was changed/);
  expect(studio.tree('out')).toEqual(before);
});

test('an export does not write through a link in its folder', async () => {
  await importSet();
  symlinkSync(studio.write('private', { 'a.txt': '' }), `${studio.write('out', { 'b.txt': '' })}/images`);
  await expect(studio.export('jsonl')).rejects.toThrow(/images is a link/);
  expect([studio.tree('private'), readdirSync(studio.path('out')).sort()]).toEqual([
    { 'a.txt': '' },
    ['b.txt', 'images'],
  ]);
});

test('a folder whose export was cut short does not import, until an export finishes there', async () => {
  await importSet();
  await studio.export('jsonl', { split: 'val' });
  studio.write('out', { 'EXPORT-INCOMPLETE.txt': '' });
  await expect(studio.import(studio.path('out'), { name: 'again' })).rejects.toThrow(/cut short/);
  await studio.export('jsonl');
  expect(await studio.import(studio.path('out'), { name: 'again' })).toMatchObject({ added: 3 });
});

test('an unknown split or name of formalizations is refused before anything is written', async () => {
  await importSet();
  await expect(studio.export('jsonl', { split: 'dev' })).rejects.toThrow(/no split "dev"/);
  await expect(studio.export('jsonl', { forms: 'gpt' })).rejects.toThrow(/named "gpt"/);
  expect(existsSync(studio.path('out'))).toBe(false);
});

test.each(EXPORT_FORMATS)('awkward ids and splits stay inside a %s export, and apart', async (format) => {
  const ids = ['../../up', '..', 'a/b', 'a_b', 'A_B', 'CON', '__proto__', '__MACOSX'];
  const records = ids.map((id) => ({ id, split: '../x', text: id, image: 'p.png' }));
  await studio.import(studio.write('in', { 'a.jsonl': jsonl(...records), 'p.png': await triangle() }));
  await studio.export(format);
  expect(readdirSync(studio.folder).sort()).toEqual(['in', 'out', 'workspace']);
  await studio.import(studio.path('out'), { name: 'again' });
  expect(
    studio
      .problems('again')
      .map(({ text }) => text)
      .sort(),
  ).toEqual(ids.toSorted());
});
