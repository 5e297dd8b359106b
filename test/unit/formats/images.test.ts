import { expect, test } from 'vitest';
import { EXPORT_FORMATS } from '../../../src/engine/datasets/formats/export-formats.ts';
import { addProblem } from '../../../src/engine/datasets/import/add-problem.ts';
import { readProblem } from '../../../src/engine/problems/problems.ts';
import { geometry3k, pgps9k, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

test.each(['folder', 'zip'])('a %s of bare images is a data set', async (kind) => {
  const files = {
    'scans/Train/7.PNG': await triangle(1),
    'scans/Train/7.txt': '\ufeffFind x.\r\n',
    'scans/a/1.png': await triangle(2),
    'scans/b/1.png': await triangle(3),
    'scans/val/é 2.png': await triangle(4),
  };
  const report = await studio.import(kind === 'zip' ? await studio.zip('in.zip', files) : studio.write('in', files));
  expect(report).toMatchObject({ format: 'images', added: 4, reports: [] });
  expect(studio.problems().map(({ split, id, text, image }) => [split, id, text, image?.width])).toEqual([
    ['default', 'scans-a-1-png', '', 240],
    ['default', 'scans-b-1-png', '', 240],
    ['train', '7', 'Find x.', 240],
    ['val', 'é 2', '', 240],
  ]);
});

test.each([geometry3k, pgps9k, undefined])('an added problem goes out in every format (%#)', async (fixture) => {
  if (fixture) await studio.import(studio.write('in', await fixture()));
  const request = { dataset: 'set', id: 'photo', text: 'Find y.', image: await triangle(50) };
  await addProblem(request, studio.context());
  const key = await addProblem(request, studio.context());
  expect(readProblem(studio.workspace, key)).toMatchObject({ id: 'photo-2', split: 'default' });
  for (const format of EXPORT_FORMATS) {
    await studio.export(format, { out: studio.path(format) });
    await studio.import(studio.path(format), { name: format });
    expect(studio.problem('photo-2', format)).toMatchObject({ text: 'Find y.', image: studio.problem('photo').image });
  }
});

test('bytes that are no image add nothing', async () => {
  const adding = addProblem({ dataset: 'set', image: Buffer.from('text') }, studio.context());
  await expect(adding).rejects.toThrow('not an image');
  expect(studio.workspace.all('SELECT * FROM datasets')).toEqual([]);
});
