import { expect, test } from './studio.ts';

test('proposals are reviewed from the keyboard, and accepted in bulk with one undo', async ({ studio }) => {
  const page = await studio.startOnSample('angle-sum');
  // The window's workers yield to the tests beside this one, so the diagrams are read here.
  studio.cli('clean', 'sample');
  await studio.press('Shift+L');
  await page.getByRole('button', { name: 'Find proposals' }).click();
  const rows = page.getByRole('list', { name: 'Proposals' }).getByRole('button');
  const evidence = page.getByRole('complementary', { name: 'Evidence' });
  const show = async (id: string) => {
    await rows.filter({ hasText: id }).click();
    await studio.showing(id);
  };
  await expect(rows).toHaveCount(4, { timeout: 60_000 });
  await show('angle-sum');
  await expect(evidence).toContainText(/84\)\+.*48\).*the diagram parser.*which is the key.*Triangle angle sum/);
  await studio.press('y');
  await expect(rows).toHaveCount(3);
  await studio.press('ControlOrMeta+z');
  await expect(rows).toHaveCount(4);

  await show('exterior-angle');
  await studio.press('n');
  await expect(rows).toHaveCount(3);
  await page.getByRole('button', { name: 'Accept all', exact: true }).click();
  await expect(page.getByText('No proposal is open')).toBeVisible();
  await page.getByRole('button', { name: 'Undo the last lot of 3 problems' }).click();
  await page.getByRole('button', { name: 'Find proposals' }).click();
  await expect(rows).toHaveCount(3);
  await expect(rows.filter({ hasText: 'exterior-angle' })).toHaveCount(0);
});

test('the region tool picks faces by click and by key, and the region lights up under its literal', async ({
  studio,
}) => {
  const page = await studio.startOnSample('right-triangle');
  const corners = [await studio.position('A'), await studio.position('B'), await studio.position('C')];
  const [x, y] = ['x', 'y'].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 3);
  await studio.press('Escape', 'Shift+V');
  await page.mouse.click(...(await studio.onScreen({ x, y })));
  await expect(studio.canvas).toHaveAttribute('data-faces', '1');
  await studio.press('1');
  await expect(studio.canvas).toHaveAttribute('data-faces', '0');
  await studio.press('1');
  await page.getByRole('button', { name: 'Ask for its area' }).click();
  await expect(studio.literal('Find(AreaOf(Triangle(')).toBeVisible();
  await expect(studio.verdict).toContainText('30');
  await expect(studio.canvas).toHaveAttribute('data-faces', '1');
});
