import { readFileSync } from 'node:fs';
import { packagePath } from '../../src/engine/store/paths.ts';
import { BOTH_HOSTS, expect, test } from './studio.ts';

test('a pasted image and a question become a solved problem', BOTH_HOSTS, async ({ studio }) => {
  const page = await studio.start();
  const bytes = [...readFileSync(packagePath('resources/sample/images/right-triangle.png'))];
  await page.evaluate((content) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(content)], 'pasted.png', { type: 'image/png' }));
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, bytes);
  await expect(page.getByRole('img', { name: "The new problem's diagram" })).toBeVisible();
  await page.getByRole('textbox', { name: 'Question' }).fill('Find x.');
  await studio.press('Enter');
  await expect(studio.verdict).toContainText('13', { timeout: 20_000 });
  await studio.showing('pasted');
});

test('Detect offers the printed value, and a dragged point snaps to the detected one', async ({ studio }) => {
  const page = await studio.startOnSample('angle-sum');
  await studio.press('Shift+D');
  await page.getByRole('button', { name: /^Replace .*\+.Equals.*48\)/ }).click({ timeout: 20_000 });
  await expect(studio.verdict).toContainText('70');
  await expect(page.getByText('The diagram shows nothing to add.')).toBeVisible();

  const [corner, away] = [
    { x: 249.1, y: 56 },
    { x: 300, y: 150 },
  ];
  await studio.drag(corner, away);
  await studio.drag(away, { x: corner.x + 5, y: corner.y + 4 });
  const { x, y } = await studio.position('C');
  expect(Math.hypot(x - corner.x, y - corner.y)).toBeLessThan(1.5);
});
