import { BOTH_HOSTS, ELECTRON_ONLY, expect, test } from './studio.ts';

test('the first start offers the sample, and a run leads to its wrong labels', async ({ studio }) => {
  const page = await studio.start();
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await studio.showing('right-triangle');
  await studio.press('?');
  await expect(page.getByRole('dialog')).toContainText('Next problem');
  await studio.press('Escape', 'Shift+N');
  await page.getByRole('dialog').getByRole('button', { name: 'Solve' }).click();
  await expect(page.getByTestId('Right')).toContainText('90.0%');
  await page.getByRole('button', { name: 'Break down by theorem and steps' }).click();
  await expect(page.getByRole('button', { name: /^Pythagorean theorem: \d+ right/ })).toBeVisible();
  await page.getByRole('button', { name: 'Angle: 1 wrong', exact: true }).click();
  await studio.showing('angle-sum');
  await expect(page.getByText('1 of 1 problem')).toBeVisible();

  await studio.retype('Angle(A, B, C)), 84', '84', '48');
  await studio.saved();
  await page.getByRole('button', { name: 'Similarity', exact: true }).click();
  await expect(page.getByTestId('Mean Jaccard')).toContainText('0.975');
  await expect(page.getByRole('list', { name: 'Worst first' }).getByRole('button').first()).toContainText('angle-sum');

  await studio.press('Shift+N');
  await page.getByLabel('Without algebra').check();
  await page.getByRole('dialog').getByRole('button', { name: 'Solve' }).click();
  await expect(page.getByRole('region', { name: 'Run 3' }).getByLabel('Title of the run')).toHaveValue(
    /without algebra/,
  );
  await page.getByLabel('Compare with').selectOption({ index: 1 });
  await expect(page.getByRole('button', { name: /^[1-9]\d* broke/ })).toBeVisible();
});

test(
  'a dropped file is imported, its bad line is reported, and its text stays text',
  BOTH_HOSTS,
  async ({ studio }) => {
    const page = await studio.start();
    const text = '<img src=x onerror=alert(1)> $\\href{https://example.org}{x}$';
    const lines = `${JSON.stringify({ id: '<b>1</b>', text, literals: ['<i>Find</i>(x)'] })}\n{"id": `;
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], 'mine.jsonl'));
      return transfer;
    }, lines);
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await expect(page.getByLabel('Name')).toHaveValue('mine');
    await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
    await expect(page.getByRole('dialog')).toContainText(/1 problem added to mine[\s\S]*mine.jsonl:2/);
    await page.getByRole('button', { name: 'Done' }).click();
    await studio.showing('<b>1</b>');
    await expect(studio.literal('<i>Find</i>(x)')).toBeVisible();
    await expect(page.locator('main img[src], main a, main i')).toHaveCount(0);
  },
);

test('the Electron window is sandboxed, and its menu and pickers reach the page', ELECTRON_ONLY, async ({ studio }) => {
  const page = await studio.start();
  const { app } = studio.running;
  expect(await page.evaluate(() => [typeof require, typeof process, window.open('app://studio/')])).toEqual([
    'undefined',
    'undefined',
    null,
  ]);
  await app.evaluate(({ Menu, dialog }, folder) => {
    dialog.showOpenDialog = async () => ({ filePaths: [folder] });
    Menu.getApplicationMenu().getMenuItemById('import').click();
  }, studio.folder);
  await page.getByRole('button', { name: 'Folder…' }).click();
  await expect(page.getByLabel('Folder, zip or file')).toHaveValue(studio.folder);
});
