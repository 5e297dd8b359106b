import { join } from 'node:path';
import { geoform } from '../support/cli.ts';
import { expect, test } from './studio.ts';

test('the queue starts at the most suspicious problem, and one key marks it and goes on', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  studio.cli('audit', 'sample');
  const ids = studio.cli('review', 'queue', 'sample').lines.map(({ id }) => id);
  expect(ids.slice(0, 3)).toContain('angle-sum');
  await studio.press('Shift+Q');
  await studio.showing(ids[0]);
  await studio.press('i');
  await page.getByLabel('Choice A').fill('2\\sqrt{81}');
  await page.getByLabel('A is right').check();
  await studio.press('Enter');
  await expect(page.getByRole('list', { name: 'Choices' }).locator('.key')).toContainText('81');
  await studio.press('Control+Enter');
  await studio.showing(ids[1]);
  await page.locator('.cm-line').last().click();
  await studio.press('F7');
  await expect(page.getByRole('textbox', { name: 'Comment' })).toBeFocused();
  await page.keyboard.type('Is this drawn?\n');
  await expect(page.getByRole('list', { name: 'Comments' })).toContainText('Is this drawn?');
  await studio.press('d');
  await studio.showing(ids[2]);
  await studio.press('z');
  await page.keyboard.type('Blurred\n');
  await studio.showing(ids[3]);
  await studio.press('y');
  await studio.showing(ids[4]);
  await studio.press('k', 'k');
  await expect(page.getByTestId('review-state')).toHaveText('excluded: Blurred');
  await studio.saved();

  const states = new Map(studio.cli('problems', 'sample').lines.map(({ id, review }) => [id, review]));
  expect(ids.slice(0, 5).map((id) => states.get(id))).toEqual([
    'fixed',
    'discuss',
    'excluded',
    'accepted',
    'unchecked',
  ]);
  expect(studio.cli('review', 'show', 'sample', ids[0]).lines).toMatchObject([{ answer: 'A', value: 18 }]);
  expect(studio.cli('review', 'comment', 'sample', ids[1]).lines).toMatchObject([{ pin: { kind: 'literal' } }]);
  await studio.press('Shift+O');
  await expect(page.getByTestId('Checked')).toContainText('4 of 20');
  await page.getByRole('button', { name: /: 1 needs discussion/ }).click();
  await studio.showing(ids[1]);
});

async function nameWindow(page, name) {
  await page.getByTitle('Set your name').click();
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByTitle('Set your name')).toHaveText(name);
}

test("two windows see each other's edits, and a stale edit is shown beside the other", async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const other = await page.context().newPage();
  // As on a page served over plain http from another machine.
  await other.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'locks'));
  await other.goto(page.url());
  await nameWindow(page, 'First');
  await nameWindow(other, 'Second');
  const second = Object.create(studio, { page: { value: other } });
  await studio.retype('Line(A, C)), 5', '5', '9');
  await expect(second.literal('Line(A, C)), 9')).toBeVisible();

  // The second window's news is held up, so that it edits what is no longer there.
  await other.route('**/team.activity*', (route) => route.abort());
  await studio.retype('Line(A, B)), 12', '12', '40');
  await studio.retype('Find(x)', 'x', 'y');
  await studio.saved();
  await second.retype('Line(A, B)), 12', '12', '7');
  const conflict = other.getByRole('region', { name: 'Conflict' });
  await expect(conflict.getByRole('row', { name: /conflict/ })).toHaveText(/B\)\), 12.*B\)\), 7.*B\)\), 40/);
  await expect(conflict.getByRole('button', { name: 'Merge as picked' })).toBeDisabled();
  expect(studio.cli('history', 'sample', 'right-triangle').lines.map(({ author }) => author)).not.toContain('Second');
  await conflict.getByLabel(/^Mine: .*, 7/).check();
  await conflict.getByRole('button', { name: 'Merge as picked' }).click();
  for (const window of [second, studio]) {
    await expect(window.literal('Line(A, B)), 7')).toBeVisible();
    await expect(window.literal('Find(y)')).toBeVisible();
  }
  const [merged, , theirs] = studio.cli('history', 'sample', 'right-triangle').lines;
  expect([merged.author, merged.label, theirs.author]).toEqual(['Second', "Merge with First's change", 'First']);

  await second.command('Undo');
  await second.saved();
  for (const window of [second, studio]) {
    await expect(window.literal('Line(A, B)), 40')).toBeVisible();
    await expect(window.literal('Find(y)')).toBeVisible();
  }
});

test('blind mode hides the ground truth, and a reviewer picks between the two annotations', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  await nameWindow(page, 'Second');
  await studio.press('Shift+B');
  await expect(page.getByTitle('Set your name')).toHaveText('Second, blind');
  await studio.showing('right-triangle');
  await expect(page.locator('main')).not.toContainText(/LengthOf|Answer|Jaccard|Finding|Accept/);
  await expect(page.locator('.choices .key')).toHaveCount(0);
  await studio.press('Shift+R', 'y', 'q');
  await page.keyboard.type('Find(x)');
  await page.getByTitle('Set your name').click();
  await page.getByRole('checkbox', { name: 'Blind mode' }).uncheck();
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(studio.verdict).toContainText('Answer 13');

  await studio.press('Shift+O');
  await expect(page.getByTestId('agreement')).toHaveText('0.200');
  await page.getByRole('list', { name: 'Worst agreement' }).getByRole('button').click();
  await page.getByRole('button', { name: 'Pick Second' }).click();
  await expect(page.getByTestId('review-state')).toHaveText('fixed');
  await expect(studio.literal('LengthOf')).toHaveCount(0);
  await studio.saved();
  expect(studio.cli('review', 'show', 'sample', 'right-triangle').lines[0].points).toHaveLength(3);
});

test("a teammate's file is merged in the window, and its conflict is settled there", async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const file = join(studio.folder, 'changes.jsonl');
  const apart = (...args) => geoform(...args, '-w', join(studio.folder, 'apart'));
  apart('import', '--sample');
  apart('edit', 'sample', 'right-triangle', '--add', 'Circle(A)');
  apart('review', 'mark', 'sample', 'right-triangle', 'discuss');
  apart('changes', 'export', 'sample', '--out', file);
  await studio.press('y', 'k');
  await page.getByRole('button', { name: 'More commands' }).click();
  await page.getByRole('button', { name: "Merge a teammate's changes" }).click();
  await studio.chooseFile('Choose a file of changes', file);
  await expect(page.getByRole('dialog')).toContainText('1 problem merged, 1 conflict to settle');
  await expect(page.getByRole('row', { name: /conflict/ })).toHaveText(/unchecked.*accepted.*needs discussion/);
  await page.getByRole('button', { name: 'Take theirs' }).click();
  await expect(page.getByRole('dialog')).toContainText('All conflicts are settled');
  await studio.press('Escape');
  await expect(studio.literal('Circle(A)')).toBeVisible();
  await expect(page.getByTestId('review-state')).toHaveText('needs discussion');
});
