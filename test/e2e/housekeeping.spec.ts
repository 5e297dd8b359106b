import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SAMPLE } from '../../src/engine/datasets/jobs.ts';
import { expect, test } from './studio.ts';

test('undo follows my last change, and an update sends an approved problem back to the queue', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const dialog = page.getByRole('dialog');
  await studio.retype('Find(x)', 'x', 'y');
  await studio.saved();
  await page.getByRole('heading', { name: 'right-triangle' }).click();
  await studio.press('i');
  await dialog.getByRole('radio', { name: 'C is right' }).check();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.locator('.choices .key')).toContainText('C');
  await studio.press('Control+z');
  await expect(page.locator('.choices .key')).toContainText('B');
  await expect(studio.literal('Find(y)')).toBeVisible();
  await studio.press('u', 'k');
  await expect(page.getByTestId('review-state')).toHaveText('fixed');

  const path = join(studio.folder, 'v2', 'problems.jsonl');
  cpSync(dirname(SAMPLE.path), dirname(path), { recursive: true });
  writeFileSync(path, readFileSync(path, 'utf8').replace('B)), 12)', 'B)), 21)'));
  await studio.command('Import…');
  await dialog.getByLabel('Folder, zip or file').fill(path);
  await dialog.getByLabel('Name', { exact: true }).fill('sample');
  await dialog.getByRole('button', { name: 'Preview an update…' }).click();
  await expect(dialog.getByLabel('Differences')).toContainText('+ Equals(LengthOf(Line(A, B)), 21)');
  await dialog.getByRole('button', { name: 'Update', exact: true }).click();
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByText(/Back in the queue: .* changed by the source/)).toBeVisible();
  await expect(studio.literal('21')).toBeVisible();
  await expect(studio.literal('Find(y)')).toBeVisible();
});

test('a problem, a run and a data set are renamed and removed', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const dialog = page.getByRole('dialog');
  const confirm = async (says: string) => {
    await expect(dialog).toContainText(says);
    await dialog.getByRole('button', { name: 'Remove', exact: true }).click();
    await expect(dialog).toHaveCount(0);
  };
  studio.cli('solve', '--dataset', 'sample', '--split', 'val');
  await studio.command('Remove this problem…');
  await confirm('Its result in run');
  await expect(page.getByText(/of 19 problems/)).toBeVisible();

  await studio.command('Go to Runs');
  await page.getByLabel('Title of the run').fill('Baseline');
  await studio.press('Enter');
  await page.getByRole('button', { name: 'Remove…' }).click();
  await confirm('Baseline');
  await expect(page.getByText('sample has no runs yet')).toBeVisible();

  await studio.command('Rename or remove the data set…');
  await dialog.getByLabel('Name of the data set').fill('mine');
  await studio.press('Enter');
  await dialog.getByRole('button', { name: 'Remove mine' }).click();
  await confirm('19 problems');
  await expect(page.getByRole('button', { name: /sample/i })).toBeVisible();
});
