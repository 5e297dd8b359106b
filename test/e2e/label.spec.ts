import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedServer } from '../support/model-server.ts';
import { expect, test } from './studio.ts';

const QUESTION = 'In triangle ABC, angle A = 50° and angle B = 60°. Find the measure of angle C.';
const LITERALS = [
  'Triangle(A, B, C)',
  'Equals(Angle(B, A, C), 50)',
  'Equals(Angle(A, B, C), 60)',
  'Find(Angle(A, C, B))',
];

test('one button after an import labels it, proposes a key, and leads to the gallery', async ({ studio }) => {
  const server = await scriptedServer(() => JSON.stringify({ literals: LITERALS }));
  try {
    const path = join(studio.folder, 'own.jsonl');
    const rows = [
      { id: 'keyed', question: QUESTION, answer: 70 },
      { id: 'keyless', question: QUESTION },
    ];
    writeFileSync(path, rows.map((row) => JSON.stringify(row)).join('\n'));
    studio.cli('endpoints', 'add', 'lab', '--url', server.url, '--model', 'scripted');
    const page = await studio.start();
    const dialog = await studio.command('Import…');
    await dialog.getByLabel('Folder, zip or file').fill(path);
    await dialog.getByRole('button', { name: 'Import', exact: true }).click();
    await dialog.getByRole('button', { name: 'Label…' }).click();
    await expect(dialog).toContainText('At most 8 calls to lab');
    await dialog.getByRole('button', { name: 'Label', exact: true }).click();
    await expect(dialog).toContainText('Verified: 1 of 2 problems', { timeout: 60_000 });

    await dialog.getByRole('button', { name: 'Accept the key of keyless' }).click();
    await expect(dialog.getByRole('table', { name: 'Proposed keys' })).toHaveCount(0);
    await dialog.getByRole('button', { name: 'Verified: 2' }).click();
    await expect(page.getByRole('listbox', { name: 'Diagrams' }).getByRole('option')).toHaveCount(2);
  } finally {
    await server.close();
  }
});

test('an answer from a draft with unread words is shown as in doubt', async ({ studio }) => {
  const path = join(studio.folder, 'own.jsonl');
  const text = `${QUESTION} Mind the fence of length $4$.`;
  writeFileSync(path, JSON.stringify({ id: 'a', text, value: 70, literals: LITERALS, doubted_literals: [] }));
  studio.cli('import', path);
  const page = await studio.start();
  await expect(page.getByTestId('verdict')).toContainText('In doubt, but matches the key', { timeout: 30_000 });
  await expect(page.locator('.doubts')).toContainText('“Mind the fence of length 4”');
});
