import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { packagePath } from '../../../src/engine/store/paths.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';

const TRIANGLE = packagePath('resources/sample/images/right-triangle.png');

async function folderOfImages() {
  const folder = join(scratchFolder(), 'images');
  mkdirSync(folder);
  copyFileSync(TRIANGLE, join(folder, 'triangle.png'));
  writeFileSync(join(folder, 'triangle.txt'), 'Find x.');
  await sharp({ create: { width: 99, height: 99, channels: 3, background: 'white' } }).toFile(
    join(folder, 'blank.png'),
  );
  return folder;
}

function jsonLinesFile(folder, name, records) {
  writeFileSync(join(folder, name), records.map((record) => JSON.stringify(record)).join('\n'));
  return join(folder, name);
}

test('parse reads each diagram, reports those it cannot, and gives what solve takes', async () => {
  const folder = await folderOfImages();
  copyFileSync(TRIANGLE, join(folder, '../outside.png'));
  const file = jsonLinesFile(folder, 'in.jsonl', [
    { id: 'a', text: 'Find x.', image: 'triangle.png', literals: ['Find(y)'], mine: 1 },
    ...['blank.png', 'gone.png', '../outside.png', undefined].map((image) => ({ id: 'b', image })),
  ]);
  const [parsed, ...failed] = geoform('parse', file, '--from', 'both', '--jobs', '1').lines;
  expect(parsed).toMatchObject({
    id: 'a',
    mine: 1,
    circles: [],
    points: { C: [expect.closeTo(56, 0), expect.closeTo(56, 0)] },
  });
  expect(parsed.confidence.literals).toHaveLength(parsed.literals.length);
  expect(failed.map(({ error }) => error)).toEqual(
    [/Line 2: blank.png: .*blank/, /no such file/, /outside the/, /no "image"/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
  expect(geoform('solve', jsonLinesFile(folder, 'out.jsonl', [parsed])).lines).toMatchObject([
    { status: 'solved', value: 13 },
  ]);
});

test('a folder of images is formalized from its diagrams, and filled in once', async () => {
  const inWorkspace = ['-w', scratchFolder(), '--json'];
  geoform('import', await folderOfImages(), '--name', 'own', ...inWorkspace);
  const [run] = geoform(
    'formalize',
    '--dataset',
    'own',
    '--as',
    'draft',
    '--without',
    'alignment',
    ...inWorkspace,
  ).lines;
  expect(run).toMatchObject({
    config: { diagram: 'diagram-parser', diagramOrigin: 'predicted' },
    counts: { ungraded: 1, invalid: 1 },
  });
  expect(geoform('detect', 'own', ...inWorkspace).lines).toMatchObject([
    { filled: 1, reasons: [{ id: 'blank', message: 'The image is blank.' }] },
  ]);
  expect(geoform('detect', 'own', ...inWorkspace).lines).toMatchObject([{ filled: 0, kept: 1 }]);
});

test('a problem is added from an image, and a wrong value in it is proposed for replacement', () => {
  const inWorkspace = ['-w', scratchFolder(), '--json'];
  expect(geoform('add', 'own', TRIANGLE, '--id', 'p', '--text', 'Find x.', ...inWorkspace).lines).toEqual([
    { id: 'p' },
  ]);
  const [right, wrong] = [12, 21].map((length) => `Equals(LengthOf(Line(A, B)), ${length})`);
  expect(geoform('edit', 'own', 'p', '--remove', right, '--add', wrong, ...inWorkspace).status).toBe(0);
  expect(geoform('detect', 'own', 'p', '--accept', 'all', ...inWorkspace).lines).toMatchObject([
    { verb: 'Replace', subject: right, replaces: wrong },
  ]);
  expect(geoform('detect', 'own', 'p', ...inWorkspace).lines).toEqual([]);
  const blind = (...args) => geoform(...args, 'own', 'p', '--blind', ...inWorkspace);
  expect(blind('detect', '--accept', '99').status).toBe(2);
  expect(blind('detect', '--accept', '1,3').lines.map(({ number }) => number)).toEqual([1, 3]);
  expect(blind('review', 'show').lines).toMatchObject([{ points: [{}, {}], literals: [] }]);
});
