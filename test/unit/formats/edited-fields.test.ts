import { describe, expect, test } from 'vitest';
import type { FieldChange } from '../../../src/core/editing/field-edits.ts';
import { goldValue } from '../../../src/core/grading/value.ts';
import { WORKING } from '../../../src/core/problem/formalization.ts';
import { EXPORT_FORMATS } from '../../../src/engine/datasets/formats/export-formats.ts';
import { editFields } from '../../../src/engine/problems/revisions.ts';
import { geometry3k, PGPS9K_RECORD, pgps9k, withoutCombinedForms } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();
const edit = (id: string, change: FieldChange) => editFields(studio.workspace, studio.problem(id).key, change, 'test');

describe.each(EXPORT_FORMATS)('%s', (format) => {
  test.each(['its own', 'another'])('writes the edited fields of a problem from %s format', async (origin) => {
    await studio.import(studio.write('in', await geometry3k()), { name: origin === 'another' ? 'set' : 'first' });
    if (origin === 'its own') {
      await studio.export(format, { dataset: 'first', out: studio.path('own') });
      await studio.import(studio.path('own'));
    }
    await studio.export(format);
    edit('20', { text: 'Find y.', choices: ['1', '\\frac{1}{4}'], answer: 'B', split: 'hard' });
    expect(await studio.export(format)).toMatchObject({ edited: 1 });
    await studio.import(studio.path('out'), { name: 'again' });
    const again = studio.problem('20', 'again');
    expect(again).toMatchObject({ text: 'Find y.', choices: ['1', '\\frac{1}{4}'], answer: 'B', split: 'hard' });
    expect(goldValue(again)).toBe(0.25);
    expect(studio.forms('20', WORKING, 'again').literals).toEqual(studio.forms('20').literals);
    // Nothing of the earlier export stays behind in the old split.
    expect(studio.problems('again')).toHaveLength(3);
  });
});

test('an edit that was taken back leaves the bytes of the source', async () => {
  await studio.import(studio.write('in', await geometry3k()));
  edit('2', { text: 'Find y.' });
  edit('2', { text: 'Find x.' });
  await studio.export('geometry3k');
  expect(withoutCombinedForms(studio.tree('out'))).toEqual(studio.tree('in'));
});

test('importing again does not add a problem that has moved to another split', async () => {
  await studio.import(studio.write('in', await geometry3k()));
  edit('2', { split: 'test' });
  expect(await studio.import(studio.path('in'))).toMatchObject({ added: 0, unchanged: 3 });
});

test.each<[FieldChange, string, string[]]>([
  // PGPSNet drops the clause whose 2 the text has too.
  [{ text: 'In 2 steps: if AC = 3, find x.' }, 'Sum N0 N0 V0 Gougu N1 V0 N3 Get x', ['renumbered-expression']],
  [{ text: 'In 7 steps: if AC = 3, find x.' }, 'Sum N2 N2 V0 Gougu N1 V0 N3 Get x', ['renumbered-expression']],
  [{ text: 'If AC = 3 , find x !' }, PGPS9K_RECORD.expression, []],
  [{ text: 'If AC = 9, find x.' }, PGPS9K_RECORD.expression, ['stale-expression']],
  [{ text: 'Find x.' }, PGPS9K_RECORD.expression, ['stale-expression']],
  [{ answer: 'A' }, PGPS9K_RECORD.expression, ['stale-expression']],
])("PGPS9K's expression follows %j", async (change, expression, kinds) => {
  await studio.import(studio.write('in', await pgps9k()));
  edit('prob_1', change);
  const { reports } = await studio.export('pgps9k');
  expect(studio.json('out/PGPS9K/test.json').prob_1).toMatchObject({ expression, page: '12' });
  expect(reports.map(({ kind }) => kind)).toEqual(kinds);
});
