import { join } from 'node:path';
import Database from 'better-sqlite3';
import { BOTH_HOSTS, ELECTRON_ONLY, expect, test } from './studio.ts';

function inDatabase(studio, sql) {
  const db = new Database(join(studio.workspace, 'workspace.sqlite'));
  db.exec(sql);
  db.close();
}

const REFUSE_WRITES =
  "CREATE TRIGGER full BEFORE INSERT ON revisions BEGIN SELECT RAISE(ABORT, 'the disk is full'); END";
const labels = (studio) => studio.cli('history', 'sample', 'right-triangle').lines.map(({ label }) => label);

test('an edit whose write fails stays on screen, marked unsaved, and is retried', BOTH_HOSTS, async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  inDatabase(studio, REFUSE_WRITES);
  await studio.retype('Line(A, C)), 5', '5', '9');
  await expect(page.getByRole('alert')).toContainText('the disk is full');
  await expect(page.getByTestId('save-state')).toHaveText('Unsaved');
  await studio.open('chord');
  await studio.open('right-triangle');
  await expect(studio.verdict).toContainText('Answer 15');
  if (!studio.electron) {
    page.once('dialog', (dialog) => dialog.accept());
    await page.reload();
    await expect(studio.verdict).toContainText('Answer 15');
  }

  inDatabase(studio, 'DROP TRIGGER full');
  await studio.saved();
  expect(labels(studio)[0]).toBe('Type Equals(LengthOf(Line(A, C)), 9)');
});

test('an edit from the command line shows in the window, and a stale one overwrites nothing unasked', async ({
  studio,
}) => {
  const page = await studio.startOnSample('right-triangle');
  studio.cli('edit', 'sample', 'right-triangle', '--add', 'Circle(A)');
  await expect(studio.literal('Circle(A)')).toBeVisible();

  inDatabase(studio, REFUSE_WRITES.replace('BEGIN', "WHEN new.label LIKE 'Type%' BEGIN"));
  await studio.retype('Line(A, C)), 5', '5', '9');
  studio.cli('edit', 'sample', 'right-triangle', '--add', 'Circle(B)');
  await page.getByRole('button', { name: 'Merge as picked' }).click();
  await expect(studio.literal('Circle(B)')).toBeVisible();
  await expect(studio.literal('Line(A, C)), 9')).toBeVisible();
  expect(labels(studio)).toEqual([
    expect.stringMatching(/^Merge with/),
    'Edits made over a change from elsewhere',
    'add Circle(B)',
    'add Circle(A)',
  ]);
});

test('the window outlives its engine, and sends the edit that was under way', ELECTRON_ONLY, async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const engine = await studio.running.app.evaluate(
    ({ app }) => app.getAppMetrics().find(({ name }) => name === 'Geoform engine').pid,
  );
  process.kill(engine, 'SIGSTOP');
  try {
    await studio.retype('Line(A, C)), 5', '5', '9');
    await expect(page.getByTestId('save-state')).toHaveText('Saving');
  } finally {
    process.kill(engine, 'SIGKILL');
  }
  await expect(studio.verdict).toContainText('Answer 15');
  await studio.saved();
  expect(labels(studio)[0]).toContain('9)');
});
