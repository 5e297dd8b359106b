import { expect, test } from './studio.ts';

test('the gallery marks many problems from the keyboard, takes that back, and opens one in the editor', async ({
  studio,
}) => {
  const page = await studio.startOnSample('chord');
  const tiles = page.getByRole('listbox', { name: 'Diagrams' }).getByRole('option');
  const accepted = tiles.getByLabel('accepted');
  await studio.press('Shift+Y');
  await expect(page.locator('.tile.current')).toContainText('chord');

  await studio.press('Home');
  await expect(tiles.first()).toHaveClass(/current/);
  await expect(page.locator('.tile[aria-busy=true]')).toHaveCount(0);
  await studio.press('Shift+ArrowRight', 'Shift+ArrowRight', 'Space', 'y');
  await expect(accepted).toHaveCount(2);
  expect(studio.cli('problems', 'sample', '--review', 'accepted').lines).toHaveLength(2);
  await studio.press('Control+z');
  await expect(accepted).toHaveCount(0);

  const id = await page.locator('.tile.current strong').textContent();
  await studio.press('Enter');
  await expect(studio.canvas).toBeVisible();
  await studio.showing(id);
});

test('the editor lights up where a literal comes from, and one key closes a gap', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const standing = page.getByTestId('standing');
  const given = studio.literal('Equals(LengthOf').first();
  await expect(standing).toHaveText('Verified');
  await studio.literal('Find').hover();
  await expect(page.locator('.question-text mark.source')).toContainText('Find');
  await given.hover();
  await expect(studio.canvas).toHaveAttribute('data-sources', '1');

  await given.click({ position: { x: 20, y: 8 } });
  await studio.press('Control+Shift+k');
  await expect(page.getByRole('region', { name: 'Gaps' })).toContainText('+ Equals(LengthOf');
  await studio.press('F8');
  await expect(standing).toHaveText('Verified');
});

test('a sample is drawn and judged from the keyboard, and the Overview has its result and opens the gallery', async ({
  studio,
}) => {
  studio.cli('import', '--sample');
  const page = await studio.start();
  await page.getByRole('button', { name: 'Overview' }).click();
  await page.getByLabel('Sample size').fill('2');
  await studio.press('Enter');
  await expect(page.getByText('Your first mark counts.')).toBeVisible({ timeout: 120_000 });
  const [first, second] = studio.cli('review', 'sample', 'sample').lines[0].problems;
  await studio.showing(first.id);
  await studio.press('y');
  await studio.showing(second.id);
  await studio.press('z');
  await page.getByRole('button', { name: 'Unreadable diagram' }).click();
  await studio.saved();
  await studio.press('Shift+O');
  await expect(page.getByTestId('sign-off')).toContainText('an error rate of 50.0%');
  await page.getByTestId('Verified').click();
  await expect(page.getByRole('option', { name: /Verified/ }).first()).toBeVisible();
});
