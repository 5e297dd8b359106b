import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BOTH_HOSTS, expect, test } from './studio.ts';

test('a release is previewed, written, and the same as the command line gives', BOTH_HOSTS, async ({ studio }) => {
  const page = await studio.startOnSample('angle-sum');
  await studio.retype('84', '84', '48');
  await studio.saved();
  await studio.press('ControlOrMeta+Shift+E');
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview.getByRole('status')).toHaveText(/^19 of 20 problems: 1 edited/);
  await expect(preview.getByRole('listitem')).toContainText([/angle-sum.*− .*84/, /angle-sum.*\+ .*48/]);
  await expect(preview.getByRole('table', { name: 'Left out' })).toContainText('Malformed literal');
  await expect(preview.getByRole('table', { name: 'Released all the same' })).toContainText('Warning');
  await expect(preview.getByRole('listitem').filter({ hasText: 'parallelogram' })).toContainText('Malformed literal');
  await page.getByLabel('Split anew').check();
  await page.getByLabel('Shares').fill('train=');
  await expect(preview.getByRole('alert')).toContainText('Expected splits and shares');
  await page.getByLabel('Shares').fill('train=2,test=1');
  await expect(preview.getByRole('table', { name: 'Split' })).toContainText('test');

  const [fromWindow, fromCommand] = [join(studio.folder, 'window'), join(studio.folder, 'command')];
  await page.getByLabel('Format').selectOption('geometry3k');
  await page.getByLabel('Destination folder').fill(fromWindow);
  await page.getByRole('button', { name: 'Release', exact: true }).click();
  await expect(page.getByText('Released 19 of 20 problems: 1 edited')).toBeVisible();

  const selection = ['--resplit', 'train=2,test=1'];
  studio.cli('release', 'sample', '--format', 'geometry3k', '--out', fromCommand, ...selection);
  const manifest = (folder: string): string => readFileSync(join(folder, 'manifest.json'), 'utf8');
  expect(manifest(fromWindow)).toBe(manifest(fromCommand));
});

test('the preview follows the format, and other columns go out only when ticked', async ({ studio }) => {
  const table = join(studio.folder, 'train.csv');
  writeFileSync(
    table,
    'id,question,answer,annotator,topic\n1,Find x.,3,ann@example.org,algebra\n2,Name it.,,bo@example.org,words\n',
  );
  studio.cli('import', table, '--name', 'mine');
  const page = await studio.start();
  await expect(page.getByText('Find x.').first()).toBeVisible();
  await studio.press('ControlOrMeta+Shift+E');
  const preview = page.getByRole('region', { name: 'Preview' });
  await page.getByLabel('Keep all problems').check();
  await expect(preview.getByRole('status')).toHaveText(/^2 of 2 problems/);
  await page.getByLabel('Format').selectOption('verl');
  await expect(preview.getByRole('status')).toHaveText(/^1 of 2 problems/);
  await expect(preview.getByRole('table', { name: 'Left out' })).toContainText('The key is no number');
  await page.getByLabel('topic').check();

  const out = join(studio.folder, 'out');
  await page.getByLabel('Format').selectOption('jsonl');
  await page.getByLabel('Destination folder').fill(out);
  await page.getByRole('button', { name: 'Release', exact: true }).click();
  await expect(page.getByText('stay private unless you name them: annotator')).toBeVisible();
  const released = readFileSync(join(out, 'train.jsonl'), 'utf8');
  expect(released).toContain('"topic":"algebra"');
  expect(released).not.toContain('example.org');

  const again = join(studio.folder, 'again');
  studio.cli('release', 'mine', '--format', 'jsonl', '--out', again, '--keep-all', '--keep-columns', 'topic');
  expect(readFileSync(join(again, 'manifest.json'), 'utf8')).toBe(readFileSync(join(out, 'manifest.json'), 'utf8'));
});
