import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { damage } from '../support/damage.ts';
import { BOTH_HOSTS, ELECTRON_ONLY, expect, test } from './studio.ts';

async function restoreNewest(scope) {
  await scope
    .getByRole('button', { name: /^Restore the backup/ })
    .first()
    .click();
  await scope.getByRole('button', { name: 'Restore', exact: true }).click();
}

test(
  'back up, restore and undo it; follow a folder that is moved; recover from a damaged database',
  BOTH_HOSTS,
  async ({ studio }) => {
    const page = await studio.startOnSample('right-triangle');
    let dialog = await studio.command('Backups…');
    await dialog.getByRole('button', { name: 'Back up now' }).click();
    await expect(dialog).toContainText('By hand');
    await studio.press('Escape');
    await studio.retype('Line(A, C)), 5', '5', '9');
    await studio.saved();

    dialog = await studio.command('Backups…');
    await restoreNewest(dialog);
    await expect(dialog).toContainText('Before a restore');
    await expect(studio.verdict).toContainText('Answer 13');
    await restoreNewest(dialog);
    await expect(studio.verdict).toContainText('Answer 15');
    await studio.press('Escape');

    const [before, moved] = [studio.workspace, join(studio.folder, 'moved here')];
    renameSync(before, moved);
    studio.workspace = moved;
    await studio.retype('Line(A, C)), 9', '9', '16');
    await page.getByRole('button', { name: 'What to do…' }).click();
    await page.getByLabel('Where it is now').fill(moved);
    await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Open', exact: true }).click()]);
    expect(studio.cli('edit', 'sample', 'right-triangle', '--add', 'Circle(A)').stdout).toContain('Line(A, C)), 16)');
    expect(existsSync(before)).toBe(false);

    await studio.running.close();
    studio.running = undefined;
    studio.cli('backups', 'create');
    damage(moved);
    await studio.start();
    await expect(studio.page.getByRole('heading', { name: 'The database is damaged' })).toBeVisible();
    await restoreNewest(studio.page);
    await studio.open('right-triangle');
    await expect(studio.verdict).toContainText('Answer 20');
    dialog = await studio.command('Check the installation…');
    await expect(dialog.getByRole('row', { name: /^Workspace/ })).toContainText('is intact: 20 problems');
    await expect(dialog.getByRole('row', { name: /^Diagram models/ })).toContainText(/OK.*found [1-9]\d* keypoints/);
  },
);

test(
  'the menus hold every command, and recent workspaces and the window are remembered',
  ELECTRON_ONLY,
  async ({ studio }) => {
    const first = studio.workspace;
    const page = await studio.startOnSample('right-triangle');
    await studio.press('Control+K');
    const titles = await page
      .getByRole('dialog')
      .getByRole('option')
      .evaluateAll((items) => items.map((item) => item.dataset.value));
    const labels = await studio.running.app.evaluate(({ Menu }) => {
      const below = (menu) =>
        menu.items.flatMap((item) => (item.submenu ? below(item.submenu) : item.enabled ? item.label : []));
      return below(Menu.getApplicationMenu());
    });
    expect(titles.filter((title) => !labels.includes(title))).toEqual(['Open data set sample']);

    const bounds = { x: 70, y: 60, width: 1180, height: 700 };
    await studio.running.app.evaluate(
      ({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to),
      bounds,
    );
    await page.waitForFunction((width) => outerWidth === width, bounds.width);
    studio.workspace = join(studio.folder, 'second');
    await studio.start();
    const { app } = studio.running;
    expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toEqual(bounds);
    const recent = await app.evaluate(({ Menu }) => {
      const { items } = Menu.getApplicationMenu().getMenuItemById('recent').submenu;
      items[1].click();
      return items.map(({ label }) => label);
    });
    expect(recent).toEqual([studio.workspace, first]);
    await studio.showing('right-triangle');
  },
);
