import { expect, test } from './studio.ts';

test('the dialog previews and makes variants, and the editor leads from one to its original', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  await studio.press('Escape', 'Shift+Q');
  await expect(page.getByLabel('Review state')).toHaveValue('unchecked');
  const dialog = await studio.command('Make variants…');
  await expect(dialog.getByLabel('Review state')).toHaveValue('');
  await dialog.getByLabel('Variants of each problem').fill('2');
  await dialog.getByRole('searchbox').fill('right-triangle');
  await expect(dialog).toContainText('1 problem. Each that is verified gets up to 2 variants.');
  await expect(dialog.getByRole('article')).toHaveCount(3, { timeout: 60_000 });
  await dialog.getByRole('searchbox').fill('angle-sum');
  await expect(dialog).toContainText('It cannot be varied. It is not verified', { timeout: 60_000 });

  await dialog.getByRole('searchbox').fill('right-triangle');
  await dialog.getByRole('button', { name: 'Make variants' }).click();
  await expect(dialog).toContainText('Made sample-variants: 2 variants of 1 of the 1 problem.', { timeout: 60_000 });
  await dialog.getByRole('button', { name: 'See them in the gallery' }).click();
  await expect(page.getByRole('listbox', { name: 'Diagrams' }).getByRole('option')).toHaveCount(2);
  await studio.command('Go to Annotate');
  await studio.open('right-triangle-v1');
  await page.locator('.question').getByRole('button', { name: 'right-triangle', exact: true }).click();
  await studio.showing('right-triangle');
});
