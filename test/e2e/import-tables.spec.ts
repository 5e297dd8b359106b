import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from '../../scripts/programs.ts';
import { expect, test } from './studio.ts';

async function openImport(studio, name: string) {
  const page = await studio.start();
  await page.getByRole('button', { name: 'Import a data set' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Folder, zip or file').fill(resolve(ROOT, 'test/fixtures/tables', name));
  return {
    dialog,
    box: (label: string) => dialog.getByLabel(label, { exact: true }),
    rows: dialog.getByLabel('The first rows'),
    submit: dialog.getByRole('button', { name: 'Import', exact: true }),
  };
}

test('a doubt about the key stays until it is answered', async ({ studio }) => {
  const { dialog, box, rows, submit } = await openImport(studio, 'doubtful-key');
  await expect(box('Doubt about the key')).toBeVisible();
  await box('Id').selectOption('(none)');
  await expect(rows).toContainText('bank.xlsx:2');
  await expect(box('Doubt about the key')).toBeVisible();
  await expect(submit).toBeDisabled();

  await dialog.getByRole('button', { name: 'A place, from 1' }).click();
  await expect(rows).toContainText('Key: D. 140');
  await expect(box('The key is written as')).toHaveValue('answer_from_1');
  await submit.click();
  await expect(dialog).toContainText('4 problems added');
});

test('the choices are taken from several columns, and a wrong field can be put right', async ({ studio }) => {
  const { dialog, box, rows, submit } = await openImport(studio, 'option-columns');
  await dialog.getByRole('button', { name: 'Use “Task wording”' }).click();
  await expect(box('Doubt about the question')).toBeHidden();
  await box('Choices').selectOption('(none)');
  await box('Choices').selectOption('Opt 4');
  for (const column of ['Opt 3', 'Notes', 'Opt 2', 'Opt 1']) await box('Add to the choices').selectOption(column);
  await dialog.getByRole('button', { name: 'Remove Notes' }).click();
  await expect(rows).toContainText('A. 140 B. 120 C. 60 D. 40');

  await box('Level').selectOption('A nested field…');
  await box('Level').fill('meta.level');
  await box('Level').press('Enter');
  await expect(dialog).toContainText('There is no column "meta.level"');
  await expect(submit).toBeDisabled();
  await box('Level').selectOption('(none)');
  await submit.click();
  await expect(dialog).toContainText('4 problems added');
});

test('one of two subsets is chosen', async ({ studio }) => {
  const { dialog, box, submit } = await openImport(studio, 'two-configurations');
  await expect(box('Doubt about the table')).toContainText('en, zh');
  await dialog.getByRole('button', { name: 'Use “zh”' }).click();
  await submit.click();
  await expect(dialog).toContainText('3 problems added');
});

test('a file that was taken for the exchange format can be given a mapping', async ({ studio }) => {
  const path = join(studio.folder, 'a.jsonl');
  writeFileSync(path, JSON.stringify({ id: 'p', text: 'Find x.', value: 3, checked: 4 }));
  const { dialog, box, rows } = await openImport(studio, path);
  await dialog.getByRole('button', { name: 'Read it as a table' }).click();
  await box('Key').selectOption('checked');
  await expect(rows).toContainText('Key: 4');
});
