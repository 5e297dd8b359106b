import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BOTH_HOSTS, expect, test } from './studio.ts';

test('a misspelt literal is kept, explained and fixed with one key', async ({ studio }) => {
  await studio.startOnSample('parallelogram');
  await expect(studio.literal('Paralelogram')).toContainText('Did you mean Parallelogram?');
  await studio.press('F4');
  await expect(studio.literal('Parallelogram(A')).toHaveCount(1);
  await expect(studio.verdict).toContainText('Answer 24');
});

test('a literal is completed, lights up, and can come from selected points', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  await studio.press('e', 'Control+End', 'Enter');
  await page.keyboard.type('Tria');
  await expect(page.getByRole('option', { name: 'Triangle(point' })).toBeVisible();
  await studio.press('Tab', 'A', 'Tab', 'B', 'Tab', 'Z');
  await expect(studio.literal('Triangle(A, B, Z)')).toContainText('No keypoint is named Z.');
  await studio.press('Backspace', 'C');
  await expect(studio.literal('Triangle(A, B, C)')).toHaveAttribute('data-math', '△ABC');
  await studio.goTo('Line(A, C)), 5');
  await expect(studio.canvas).toHaveAttribute('data-lit', 'A C');

  await studio.press('Escape');
  await studio.select('ABC');
  await studio.press('1');
  await page.keyboard.type('y');
  await expect(studio.literal('Equals(MeasureOf(Angle(A, B, C)), y)')).toHaveClass(/unused/);
});

test('an angle between lines is completed, and a least value is computed', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  await studio.goTo('Find(');
  await studio.press('Shift+Home');
  await page.keyboard.insertText('Find(Angle(');
  await page.keyboard.type('Li');
  await expect(page.getByRole('option', { name: 'Line(point' })).toBeVisible();
  await studio.press('Shift+Home');
  await page.keyboard.insertText('Collinear(P, A, B)\nFind(MinOf(Line(C, P)))');
  await expect(studio.verdict).toContainText('Computed 5');
  await studio.goTo('Collinear');
  await expect(studio.canvas).toHaveAttribute('data-lit', 'A B P');
});

test('clashing literals are marked, and differences are taken over with a click', async ({ studio }) => {
  const page = await studio.startOnSample('rectangle-diagonal');
  await expect(page.locator('.cm-line.clashing')).toContainText(['Rectangle', 'Line(A, D)', 'Line(B, C)']);
  await studio.retype('Line(A, D)), 6', '6', '8');
  await expect(studio.verdict).toContainText('Answer 17');
  await expect(page.locator('.cm-line.clashing')).toHaveCount(0);

  await studio.similarity.click();
  await page.getByRole('button', { name: 'Add Equals(LengthOf(Line(A, D)), 6)' }).click();
  await page.getByRole('button', { name: 'Remove Equals(LengthOf(Line(A, D)), 8)' }).click();
  await expect(studio.similarity).toContainText('Jaccard 1.00');

  await page.getByRole('button', { name: 'History' }).click();
  await page.getByRole('button', { name: /^Type Equals/ }).click();
  await page.getByRole('button', { name: 'Restore' }).click();
  await expect(studio.verdict).toContainText('Answer 17');
});

test('a proof lights up its steps, shows as a graph and is exported', BOTH_HOSTS, async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const steps = page.getByRole('list', { name: 'Proof' }).getByRole('button');
  // The givens get their sources once the picture is read, which moves the steps.
  await expect(page.getByText('The marks in the diagram show that')).toBeVisible({ timeout: 30_000 });
  await steps.filter({ hasText: 'Pythagorean' }).hover();
  await expect(studio.canvas).toHaveAttribute('data-lit', 'A B C');
  const count = await steps.count();
  await studio.press('Shift+G');
  await expect(page.locator('.graph-node.derived, .graph-node.goal')).toHaveCount(count);
  await studio.press('Escape');

  const file = join(studio.folder, 'proof.md');
  const { app } = studio.running;
  if (app)
    await app.evaluate(
      ({ session }, path) => void session.defaultSession.once('will-download', (_, item) => item.setSavePath(path)),
      file,
    );
  else page.once('download', (download) => download.saveAs(file));
  await studio.press('Control+k');
  await page.keyboard.type('proof as markdown');
  await studio.press('Enter');
  await expect(() => expect(readFileSync(file, 'utf8')).toMatch(/Pythagorean[\s\S]*The answer is .*13/)).toPass({
    timeout: 15_000,
  });
});

test("an editor's messages are never taken for typing", BOTH_HOSTS, async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const editor = page.getByLabel('Literals of the question');
  const stored = async () => {
    await studio.saved();
    const { literals } = studio.cli('review', 'show', 'sample', 'right-triangle').lines[0];
    return literals.filter(({ origin }) => origin === 'text').map(({ text }) => text);
  };
  await editor.fill('Fond(x)\nFund(y)');
  await expect(editor.locator('.message')).toHaveCount(2);
  // As a browser does when it joins two lines by itself.
  await editor
    .locator('.message')
    .last()
    .evaluate((message) => message.replaceWith(message.cloneNode(true)));
  await studio.press('Control+a');
  expect(await stored()).toEqual(['Fond(x)', 'Fund(y)']);
  await page.keyboard.type('Find(x)');
  expect(await stored()).toEqual(['Find(x)']);
});

test("another annotation of the diagram is compared with the diagram's literals, and taken over by position", async ({
  studio,
}) => {
  studio.cli('import', '--sample');
  const { points } = studio.cli('review', 'show', 'sample', 'right-triangle').lines[0];
  const [a, b, c] = points.map(({ x, y }) => [x, y]);
  const file = join(studio.folder, 'other.json');
  const record = { diagram_logic_forms: ['Equals(LengthOf(Line(A, B)), z)'], point_positions: { A: b, B: c, C: a } };
  writeFileSync(file, JSON.stringify({ 'right-triangle': record }));
  studio.cli('import', file, '--into', 'sample');
  const page = await studio.start();
  await studio.open('right-triangle');
  await studio.similarity.click();
  await page.getByLabel('Compare with').selectOption('other');
  await expect(page.getByRole('button', { name: 'aligned' })).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('button', { name: /^Remove Find/ })).toHaveCount(0);
  await page.getByText('canonical', { exact: true }).click();
  await page.getByRole('button', { name: 'Add Equals(LengthOf(Line(B, C)), z)' }).click();
  await expect(studio.literal('Line(B, C)), z')).toBeVisible();
});
