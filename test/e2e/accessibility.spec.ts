import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { startGeoform } from '../support/cli.ts';
import { damage } from '../support/damage.ts';
import { scriptedServer } from '../support/model-server.ts';
import { policySensitiveModels } from '../support/scripted-models.ts';
import { expect, test } from './studio.ts';

/** Every rule that axe runs by default, in light and in dark. A failure does not end the tour. */
async function check(page, place: string, within?: string) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    // Loading axe takes longer than running it, so a page gets it once.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
    // The page has no frames, so axe needs no second page to put its results together in.
    const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
    if (within) axe.include(within);
    const faults = (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
      nodes
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
    expect.soft(faults, `${place}, ${colorScheme}`).toEqual([]);
  }
}

async function fillWorkspace(studio, server) {
  studio.cli('import', '--sample');
  server.script = policySensitiveModels(studio.workspace);
  studio.cli('audit', 'sample');
  studio.cli('endpoints', 'add', 'lab', '--url', server.url, '--model', 'scripted');
  for (const run of [['evolve', '--iterations', '2'], ['evaluate']]) {
    const { status, stderr } = await startGeoform(...run, '--dataset', 'sample', '-w', studio.workspace).finished;
    expect(status, stderr).toBe(0);
  }
}

async function visitPanels(studio) {
  const { page } = studio;
  await studio.open('rectangle-diagonal');
  await check(page, 'a contradiction');
  await studio.open('parallelogram');
  await studio.select('AB');
  await check(page, 'a malformed literal, and offered ones');
  await studio.open('angle-sum');
  await studio.press('F7');
  await page.getByRole('textbox', { name: 'Comment' }).fill('Is it 48?');
  await studio.press('Enter');
  await expect(page.getByRole('list', { name: 'Comments' })).toContainText('Is it 48?');
  await studio.press('e', 'Control+End', 'Enter');
  await page.keyboard.type('Tria');
  await expect(page.getByRole('listbox')).toBeVisible();
  await check(page, 'comments, and completion');
  await studio.press('Tab', 'A', 'Tab', 'B', 'Tab', 'C');
  for (const [command, text] of [
    ['Show the proof', 'the angles of a triangle add up to 180°'],
    ['Show the similarity', 'Only here'],
    ['Show the findings', 'Accept'],
    ['Detect in this diagram', 'Accept all'],
    ['Show the keypoints', 'literal'],
    ['Show the history', 'Type Triangle'],
  ]) {
    await studio.command(command);
    await expect(page.locator('.panel')).toContainText(text);
    await check(page, command, '.side');
  }
}

/** The titles come from the palette, so that a new dialog is visited too. */
async function visitDialogs(studio) {
  const { page } = studio;
  await page.getByRole('button', { name: 'More commands' }).click();
  await check(page, 'the menu', '.top-bar');
  await studio.press('Escape', 'Control+k');
  await check(page, 'the palette', '.modal');
  const titles = await page.locator('[cmdk-item]').evaluateAll((items) => items.map((item) => item.dataset.value));
  const openers = titles.filter((title) => title.endsWith('…'));
  expect(openers).toContain('Release a cleaned data set…');
  for (const title of [...openers, 'Keyboard shortcuts', 'Show the proof as a graph']) {
    const dialog = await studio.command(title);
    await expect(dialog).not.toContainText(/Looking…|Reading the whole|Finding the problems|drawing its variants/, {
      timeout: 60_000,
    });
    await check(page, title, '.modal');
  }
}

async function visitScreens(studio) {
  const { page } = studio;
  studio.cli('clean', 'sample', '--split', 'val');
  for (const [screen, text] of [
    ['Gallery', 'Verified'],
    ['Overview', 'Proves no choice'],
    ['Clean', 'which is the key'],
    ['Similarity', 'Mean Jaccard'],
    ['Policies', 'Save as'],
    ['Models', 'Roles'],
    ['Runs', 'By goal'],
  ]) {
    await studio.command(`Go to ${screen}`);
    await expect(page.getByRole('main')).toContainText(text);
    await check(page, screen);
  }
  await page.getByRole('button', { name: /^All problems: \d+ right/ }).click();
  await page.getByText('The exact prompt').click();
  await check(page, 'a reply', '.modal');
  await studio.press('Escape');
  await page.getByRole('button', { name: 'Tables and charts' }).click();
  await expect(page.getByRole('img', { name: /^Accuracy/ })).toBeVisible();
  await check(page, 'an experiment', 'main');
  await page.getByRole('button', { name: /· evolve/ }).click();
  await page.getByRole('list', { name: 'Lineage' }).getByRole('button').last().click();
  await check(page, 'an evolution');
}

async function visitConflict(studio) {
  const { page } = studio;
  await studio.press('Shift+A', 'i');
  await page.getByLabel('Text, with LaTeX').fill('Find the angle.');
  studio.cli('review', 'edit', 'sample', 'angle-sum', '--text', 'Find the third angle.');
  await studio.press('Enter');
  await expect(page.getByRole('button', { name: 'Take theirs' })).toBeVisible();
  await check(page, 'a conflict');
  await page.getByRole('button', { name: 'Take theirs' }).click();
  await studio.saved();
}

test('axe finds no serious violation on any screen, panel or dialog', async ({ studio }) => {
  test.slow();
  const page = await studio.start();
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(page.getByText('Start with a data set')).toBeVisible();
  await check(page, 'the welcome');

  const server = await scriptedServer(() => '');
  try {
    await fillWorkspace(studio, server);
    await visitPanels(studio);
    await visitDialogs(studio);
    await visitScreens(studio);
    await visitConflict(studio);
  } finally {
    server.close();
  }

  await studio.command('Export…');
  await page.getByLabel('Destination folder').fill(join(studio.folder, 'out'));
  await studio.press('Enter');
  await expect(page.getByRole('button', { name: 'Done' })).toBeVisible();
  await check(page, 'the outcome of an export', '.modal');

  await studio.running.close();
  studio.running = undefined;
  studio.cli('backups', 'create');
  damage(studio.workspace);
  await studio.start();
  await expect(studio.page.getByRole('table', { name: 'Backups' })).toBeVisible();
  await check(studio.page, 'the recovery');
});
