import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BOTH_HOSTS, expect, test } from './studio.ts';

test('a data set that is renamed under me keeps my problem, my focus and what I type', async ({ studio }) => {
  const page = await studio.startOnSample('chord');
  await studio.goTo('Find(');
  await studio.press('Enter');
  await page.keyboard.type('Cir');
  studio.cli('datasets', 'rename', 'sample', 'mine');
  await expect(page.getByLabel('Data set', { exact: true })).toHaveValue('mine');
  await expect(page.getByText('of 20 problems')).toBeVisible();
  await page.keyboard.type('cle(A');
  await studio.saved();
  await studio.showing('chord');
  await expect(studio.literal('Circle(A)')).toBeVisible();
  expect(studio.cli('problems', 'mine', '--review', 'unchecked').lines).toHaveLength(20);

  studio.cli('datasets', 'rename', 'mine', 'ours');
  await page.reload();
  await studio.showing('chord');
});

test('a rename in another window of the same server is followed too', async ({ studio }) => {
  const page = await studio.startOnSample('chord');
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.getByRole('heading', { name: 'chord' })).toBeVisible();
  const dialog = await studio.command('Rename or remove the data set…');
  await dialog.getByLabel('Name of the data set').fill('mine');
  await studio.press('Enter');
  await expect(other.getByLabel('Data set', { exact: true })).toHaveValue('mine');
  await expect(other.getByRole('heading', { name: 'chord' })).toBeVisible();
});

test('a problem or a data set that someone removes says so, and holds no other edit up', async ({ studio }) => {
  const page = await studio.startOnSample('chord');
  studio.cli('import', '--sample', '--name', 'spare');
  await studio.goTo('Find(');
  studio.cli('datasets', 'remove', 'sample', '--problem', 'chord', '--yes');
  await expect(page.getByRole('alert').first()).toContainText('Problem chord was removed');
  await page.keyboard.type('x');
  await expect(page.getByRole('button', { name: 'Save the refused edits to a file' })).toBeVisible();
  await studio.open('right-triangle');
  await studio.retype('Find(x)', 'x', 'y');
  await expect.poll(() => studio.cli('history', 'sample', 'right-triangle').lines[0]?.label).toContain('Find(y)');
  await page.getByRole('button', { name: 'Discard them' }).click();
  await studio.saved();

  studio.cli('datasets', 'remove', 'sample', '--yes');
  await expect(page.getByRole('heading', { name: 'The data set sample was removed' })).toBeVisible();
  await studio.press('y', 'u');
  await page.getByRole('button', { name: 'Go to spare' }).click();
  await expect(page.getByText('1 of 20 problems')).toBeVisible();
  expect(studio.cli('problems', 'spare', '--review', 'unchecked').lines).toHaveLength(20);
});

test('an id that is taken is refused in its dialog', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const { id: taken } = studio
    .cli('problems', 'sample', '--split', 'val')
    .lines.find(({ id }) => id !== 'right-triangle');
  await studio.press('i');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Id', { exact: true }).fill(taken);
  await studio.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText(`already has a problem ${taken}`);
  await dialog.getByLabel('Id', { exact: true }).fill('free');
  await studio.press('Enter');
  await studio.showing('free');
  await studio.saved();
});

test('Back and Forward move through the screens and problems that were visited', BOTH_HOSTS, async ({ studio }) => {
  const page = await studio.startOnSample('chord');
  await studio.open('right-triangle');
  await studio.command('Go to Overview');
  await studio.command('Go to Runs');
  studio.cli('datasets', 'rename', 'sample', 'mine');
  await expect(page.getByText('mine has no runs yet')).toBeVisible();
  await page.evaluate(() => history.back());
  await expect(page.getByRole('button', { name: 'Overview' })).toHaveAttribute('aria-pressed', 'true');
  await studio.press('Control+[');
  await studio.showing('right-triangle');
  await studio.press('i');
  await page.evaluate(() => history.back());
  await studio.showing('chord');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await studio.press('Control+]');
  await studio.showing('right-triangle');
});

test('a restore warns if an image is taken away', async ({ studio }) => {
  await studio.startOnSample('chord');
  studio.cli('backups', 'create');
  const images = join(studio.workspace, 'images');
  rmSync(join(images, readdirSync(images)[0]), { recursive: true });
  const dialog = await studio.command('Backups…');
  await dialog
    .getByRole('button', { name: /^Restore the backup/ })
    .first()
    .click();
  await expect(dialog).toContainText('The workspace lacks the image of');
  await dialog.getByRole('button', { name: 'Restore without them' }).click();
  await expect(dialog).toContainText('Restored the backup');
});
