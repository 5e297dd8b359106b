import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { offerRepairs } from '../../../src/engine/curation/repairs.ts';
import { DATA, HAS_DATA, NO_DATA } from '../../support/data.ts';
import { Studio } from '../formats/studio.ts';

const studio = new Studio();
beforeEach(({ skip }) => skip(!HAS_DATA, NO_DATA));

test.each(['2217', '2231', '2234', '2343'])("Geometry3K's right key of %s is left alone", async (id) => {
  await studio.import(join(DATA, 'geometry3k/val', id));
  const repairs = await offerRepairs(studio.context(), studio.problem(id).key);
  expect(repairs.filter(({ edits }) => edits[0].answer)).toEqual([]);
});

test.each(['2306', '2313'])("%s gets its printed name, and the question's literals stay", async (id) => {
  await studio.import(join(DATA, 'geometry3k/val', id));
  const [{ edits, outcome }] = await offerRepairs(studio.context(), studio.problem(id).key);
  expect(edits.find(({ rename }) => rename).rename.names).toContainEqual(['E', 'A']);
  expect(edits.filter(({ add, remove }) => (add ?? remove)?.origin === 'text')).toEqual([]);
  expect(outcome).toContain('which is the key');
});
