import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { geoform } from '../support/cli.ts';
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
  await expect(evidence).toContainText(
    /84\)\+.*48\).*the diagram shows.*which is the key.*the angles of a triangle add up to 180°/,
  );
  await studio.press('y');
  await expect(rows).toHaveCount(3);
  await studio.press('ControlOrMeta+z');
  await expect(rows).toHaveCount(4);

  await show('exterior-angle');
  await studio.press('n');
  await expect(rows).toHaveCount(3);
  await page.getByRole('button', { name: 'Accept all', exact: true }).click();
  await expect(page.getByText('No proposal is open')).toBeVisible();
  await page.getByRole('button', { name: 'Undo the last batch of 3 problems' }).click();
  await expect(rows).toHaveCount(3);
  await expect(rows.filter({ hasText: 'exterior-angle' })).toHaveCount(0);

  // Another window on the same server.
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole('navigation').getByText('Clean', { exact: true }).click();
  await other.getByRole('list', { name: 'Proposals' }).getByText('parallelogram').click();
  await expect(other.getByRole('heading', { name: 'parallelogram' })).toBeVisible();
  await other.getByRole('button', { name: 'Reject' }).click();
  await expect(rows).toHaveCount(2);
  await other.close();

  await show('angle-sum');
  await page.getByRole('button', { name: 'Accept Y' }).click();
  await expect(rows).toHaveCount(1);
  await page.getByRole('button', { name: 'Accept all', exact: true }).click();
  await expect(page.getByText('No proposal is open')).toBeVisible();
  for (const id of ['angle-sum', 'rectangle-diagonal']) studio.cli('review', 'mark', 'sample', id, 'accepted');
  await studio.press('ControlOrMeta+z');
  await expect(page.getByText(/angle-sum was not taken back.*marked it accepted since/)).toBeVisible();
  await page.getByRole('button', { name: 'Undo the last batch of 1 problem' }).click();
  await expect(page.getByRole('region', { name: 'Not undone' })).toContainText(/accepted since.*rectangle-diagonal/);
});

test('a lost image is named on the screen, and the other problems are cleaned', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  rmSync(studio.cli('review', 'show', 'sample', 'angle-sum').lines[0].image);
  // The window's workers yield to the tests beside this one, so the diagrams are read here.
  expect(geoform('clean', 'sample', '-w', studio.workspace).status).toBe(1);
  await studio.press('Shift+L');
  await page.getByRole('button', { name: 'Find proposals' }).click();
  await expect(page.getByRole('region', { name: 'Failed' })).toContainText(/gone from the workspace.*angle-sum/);
  await expect(page.getByRole('list', { name: 'Proposals' }).getByRole('button')).toHaveCount(3);
});

test('old figures are marked as busy, and a verdict that the network lost is asked for again', async ({ studio }) => {
  const page = await studio.startOnSample('tangent');
  const hold = async (procedure: string) => {
    const { promise, resolve } = Promise.withResolvers<void>();
    await page.route(`**/${procedure}*`, (route) => promise.then(() => route.continue()));
    return resolve;
  };
  await page.getByRole('toolbar', { name: 'More panels' }).getByText('Program').click();
  const program = page.getByRole('region', { name: 'Program' });
  await expect(program).toHaveAttribute('aria-busy', 'false');
  const releaseProgram = await hold('audit.program');
  await page.route('**/annotation.verdict*', (route) => route.abort());
  await studio.retype('Line(T, P)), 12', '12', '40');
  await expect(program).toHaveAttribute('aria-busy', 'true');
  await expect(studio.verdict).toContainText('No verdict');
  await studio.saved();
  releaseProgram();
  await page.unroute('**/annotation.verdict*');
  await expect(studio.verdict).toContainText('41');
  await expect(program).toHaveAttribute('aria-busy', 'false');

  const open = (screen: string) => page.getByRole('navigation').getByText(screen, { exact: true }).click();
  await open('Similarity');
  await expect(page.locator('.report-body')).toHaveAttribute('aria-busy', 'false');
  await open('Overview');
  const releaseScores = await hold('comparison.scores');
  await open('Similarity');
  await expect(page.getByText('Comparing…')).toBeVisible();
  await expect(page.locator('.report-body')).toHaveAttribute('aria-busy', 'true');
  releaseScores();
  await expect(page.locator('.report-body')).toHaveAttribute('aria-busy', 'false');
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

test('a doubtful key is named on the screen', async ({ studio }) => {
  studio.cli('import', join(import.meta.dirname, '../fixtures/keys/wrong-key.jsonl'), '--name', 'set');
  expect(studio.cli('clean', 'set').stderr).toMatch(/Doubtful key.*tan.*choice D/);
  const page = await studio.start();
  await studio.showing('tan');
  await studio.press('Shift+L');
  await expect(page.getByRole('region', { name: 'Doubtful keys' })).toContainText(/choice D.*The key says A.*tan/);
});
