import { expect, test } from './studio.ts';

test('an audit leads to a finding, which is repaired, comes back on undo and is dismissed', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  await studio.press('Shift+T');
  await page.getByRole('dialog').getByRole('button', { name: 'Audit', exact: true }).click();
  await page.getByRole('button', { name: /Proves no choice/ }).click();
  await studio.showing('angle-sum');
  const summary = page.getByTestId('findings');
  await expect(summary).toContainText('1 error');

  const repair = page.getByRole('list', { name: 'Suggested repairs' }).getByRole('listitem').first();
  await expect(repair).toContainText('+ Equals(MeasureOf(Angle(A, B, C)), 48)');
  await repair.getByRole('button', { name: /Proof/ }).click();
  await expect(repair.getByRole('list', { name: 'Proof' })).toContainText('triangle angle sum');
  await repair.getByRole('button', { name: /Accept/ }).click();
  await expect(summary).toContainText('None');

  await studio.press('ControlOrMeta+z');
  await page.getByRole('button', { name: 'Dismiss: Proves no choice' }).click();
  await page.getByLabel('Reason for dismissing').fill('<b>As in the book</b>');
  await studio.press('Enter');
  await expect(page.getByRole('list', { name: 'Dismissed findings' })).toContainText('<b>As in the book</b>');
  await expect(summary).not.toContainText('error');
  await page.getByRole('button', { name: 'Restore: Proves no choice' }).click();
  await expect(summary).toContainText('1 error');
});

test('mechanical fixes are previewed, applied and undone', async ({ studio }) => {
  const page = await studio.startOnSample('parallelogram');
  await studio.press('Shift+T');
  await page.getByRole('button', { name: 'Mechanical fixes…' }).click();
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText('+ Parallelogram(A, B, C, D)');
  await page.getByRole('button', { name: 'Fix 1 problem' }).dblclick({ delay: 40 });
  await expect(studio.literal('Parallelogram(A')).toHaveCount(1);
  await page.getByRole('button', { name: 'Undo the last batch of 1 problem' }).click();
  await expect(studio.literal('Paralelogram(A')).toHaveCount(1);
});
