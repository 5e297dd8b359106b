import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readLiterals } from '../../src/core/runs/formalizer/read-literals.ts';
import { scriptedServer } from '../support/model-server.ts';
import { GOOD_ADVICE, policySensitiveModels } from '../support/scripted-models.ts';
import { BOTH_HOSTS, test as base, expect } from './studio.ts';

const test = base.extend({
  server: async ({ studio }, use) => {
    studio.cli('import', '--sample');
    const server = await scriptedServer(policySensitiveModels(studio.workspace));
    await use(server);
    server.close();
  },
});

const submit = (page, verb) => page.getByRole('dialog').getByRole('button', { name: verb, exact: true }).click();

test('add an endpoint, evaluate a grid, and inspect and rate a reply', BOTH_HOSTS, async ({ studio, server }) => {
  const page = await studio.start();
  await page.getByRole('button', { name: 'Models' }).click();
  await page.getByLabel('Address').fill(server.url);
  await page.getByLabel('Name', { exact: true }).fill('lab');
  if (studio.electron) {
    await studio.running.app.evaluate(({ clipboard }) => clipboard.writeText('sk-from-clipboard'));
    await page.getByRole('button', { name: 'store the key from the clipboard' }).click();
    await expect(page.getByRole('status')).toContainText('secret store');
  }
  await page.getByRole('button', { name: 'Test the connection' }).click();
  await expect(page.getByText('Images in a prompt: at least 16.')).toBeVisible();
  await page.getByLabel('Address').fill(`${server.url}/other`);
  await expect(page.getByText('Images in a prompt')).toBeHidden();
  await page.getByLabel('Address').fill(server.url);
  expect(server.requests[0].headers.authorization).toBe(studio.electron ? 'Bearer sk-from-clipboard' : 'Bearer EMPTY');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('heading', { name: 'Roles' })).toBeVisible();

  await studio.press('Escape', 'Shift+E');
  await page.getByRole('checkbox', { name: 'source' }).check();
  await expect(page.getByRole('dialog')).toContainText('2 runs on 20 problems; at most 40 calls.');
  await submit(page, 'Evaluate');
  await expect(page.getByRole('table', { name: 'Grid' }).getByRole('button')).toHaveText([
    /^\d+\.0%[\d–]+$/,
    /^\d+\.0%[\d–]+[+−]\d+\.0 \[.*\]$/,
  ]);
  await page.getByRole('table', { name: 'Grid' }).getByRole('button').first().click();

  await page.getByRole('button', { name: /^All problems: \d+ right/ }).click();
  await expect(page.getByTestId('extracted')).toContainText(/right.*Answer ([A-D]) · key \1/);
  await page.getByText('The exact prompt').click();
  await expect(page.getByRole('img', { name: 'The diagram, as sent' })).toBeVisible();
  await page.getByRole('button', { name: 'All four hold' }).click();
  await expect(page.getByTestId('Stepwise accuracy')).toContainText('100.0%');
  await page.getByRole('button', { name: 'Open in the editor' }).click();
  await expect(studio.canvas).toBeVisible();
});

test("the formalizer's result is taken over literal by literal", async ({ studio, server }) => {
  const mended = (text) =>
    readLiterals(text.slice(text.indexOf('Question:'))).map((literal) => literal.replace('84', '48'));
  server.script = ({ text }) => JSON.stringify({ literals: mended(text) });
  studio.cli('endpoints', 'add', 'lab', '--url', server.url, '--model', 'scripted');
  const page = await studio.start();
  await studio.open('angle-sum');
  await studio.press('Shift+F');
  await submit(page, 'Formalize');
  await expect(studio.similarity).toContainText('Against the proposal');
  await expect(studio.verdict).toContainText('differs from the key');
  await page.getByRole('button', { name: /^Add Equals.*48/ }).click();
  await page.getByRole('button', { name: /^Remove Equals.*84/ }).click();
  await expect(studio.verdict).toContainText('matches the key');
  await page.getByRole('button', { name: 'Rounds' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Draft.*Round 1/s);
});

test('start an evolution, watch it, pause it, and evaluate the winner', async ({ studio, server }) => {
  const models = server.script;
  const held = Promise.withResolvers();
  server.script = async (request, count) => {
    if (request.text.includes('<current>')) await held.promise;
    return sleep(2, request.text.includes('<current>') ? `<policy>${GOOD_ADVICE} ${count}</policy>` : models(request));
  };
  studio.cli('endpoints', 'add', 'lab', '--url', server.url, '--model', 'scripted');
  const page = await studio.start();
  await page.getByRole('button', { name: 'Runs' }).click();
  await page.getByRole('button', { name: 'Evolve…' }).click();
  await page.getByLabel('Iterations').fill('6');
  await page.getByLabel('Budget in calls').fill('90');
  await expect(page.getByRole('dialog')).toContainText('too small for three proposals');
  await page.getByLabel('Budget in calls').fill('');
  await submit(page, 'Evolve');

  const lineage = page.getByRole('list', { name: 'Lineage' });
  await expect(lineage.getByRole('button')).toHaveCount(1);
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(page.getByRole('status')).toContainText('calls under way');
  // The clock jumps while the run is held, so that it counts as long.
  await expect(page.getByRole('progressbar', { name: 'Evolving' }).first()).toBeVisible();
  await page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 10_000;
  });
  held.resolve();
  await expect(page.locator('.notice')).toContainText(/^Evolving .*paused/);
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(lineage.getByRole('button')).toHaveCount(7);
  await expect(page.locator('.policy-difference')).toContainText(GOOD_ADVICE);
  await page.locator('.failed-problem summary').first().click();
  await page.getByRole('button', { name: 'side by side' }).click();
  await expect(page.getByRole('region', { name: /^Under child/ })).toContainText('The goal comes first.');

  await page.getByRole('button', { name: 'Evaluate the winner…' }).click();
  await expect(page.getByRole('dialog')).toContainText('evolved on 20 of these problems');
  await submit(page, 'Evaluate');
  await expect(page.getByRole('table', { name: 'Grid' }).getByRole('button').last()).toContainText(
    /^(?:[7-9]\d|100)\.0%/,
  );

  await page.getByRole('button', { name: 'Policies' }).click();
  await page.getByRole('button', { name: /^run-2-best/ }).click();
  await page.getByLabel("The policy's text").fill('Say little.');
  await page.getByRole('button', { name: /^Try on problem/ }).click();
  await expect(page.getByRole('region', { name: 'Under run-2-best' })).toContainText('Some facts.');
  await page.getByLabel('A new name').fill('terse');
  await page.getByRole('button', { name: 'Save as' }).click();
  await expect(page.getByRole('region', { name: 'Policy terse' })).toBeVisible();
  expect(studio.cli('policies', 'export', 'terse').lines).toMatchObject([{ text: 'Say little.' }]);
});

test('a result of each paper comes from one form, and exports as LaTeX and as pictures', async ({ studio, server }) => {
  const models = server.script;
  server.script = (seen) =>
    seen.body.response_format
      ? JSON.stringify({ literals: readLiterals(seen.text.slice(seen.text.indexOf('Question:'))) })
      : /^Solve/.test(seen.text) && !seen.text.includes('Options:')
        ? '<answer>12</answer>'
        : models(seen);
  studio.cli('endpoints', 'add', 'lab_1', '--url', server.url, '--model', 'scripted');
  const page = await studio.start();
  await page.getByRole('button', { name: 'Runs' }).click();
  const saved = async (group, name) => {
    const download = page.waitForEvent('download');
    await page.getByRole('group', { name: group, exact: true }).getByRole('button', { name }).click();
    return readFileSync(await (await download).path());
  };
  const make = async (label, fill, runs) => {
    await page.getByRole('button', { name: "A paper's table or figure…" }).click();
    await page.getByLabel('Table or figure', { exact: true }).selectOption({ label });
    await page.getByLabel('Sample of problems').fill('2.5');
    await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('Give a whole number above 0.');
    await page.getByLabel('Sample of problems').fill('3');
    await fill();
    await expect(page.getByRole('dialog')).toContainText(`${runs} runs on 3 problems; at most`);
    await submit(page, 'Start');
    await expect(page.getByTestId('experiment-progress')).toContainText(`${runs} of ${runs} runs done`, {
      timeout: 60_000,
    });
    await expect(page.getByRole('img', { name: /^Accuracy/ })).toBeVisible();
    return (await saved('Export', 'LaTeX')).toString();
  };
  const first = await make(
    'GeoReform, Table 1',
    async () => {
      await page.getByText('More options').click();
      await page.getByLabel('Iterations').fill('2');
    },
    7,
  );
  expect(first).toContain('Model alone & Initial policy & Evolved policy');
  const second = await make(
    'AutoGPS, Figure 8',
    () => page.getByLabel('Keypoints and diagram literals from').selectOption('source'),
    4,
  );
  expect(second).toContain('Without the draft & With the draft');
  expect((await saved('Chart of accuracy', 'SVG')).toString()).toContain('With the draft</text>');
  expect((await saved('Chart of accuracy', 'PNG')).subarray(1, 4).toString()).toBe('PNG');
  await page.getByLabel('Search the experiments').fill('georeform');
  await expect(page.getByRole('complementary', { name: 'Runs' }).getByRole('listitem')).toHaveCount(1);

  const document = `\\documentclass{article}\\usepackage{graphicx}\\begin{document}\n${first}\\clearpage\n${second}\\end{document}`;
  writeFileSync(join(studio.workspace, 'tables.tex'), document);
  const { error, status, stdout } = spawnSync(
    'pdflatex',
    ['-interaction=nonstopmode', '-halt-on-error', 'tables.tex'],
    { cwd: studio.workspace },
  );
  if (error) console.warn('SKIPPED: compiling the exported LaTeX, because there is no pdflatex.');
  else expect(status, String(stdout)).toBe(0);
});

test("the paper form has no dead ends, and AutoGPS's table is graded again under a busy mark", async ({
  studio,
  server,
}) => {
  studio.cli('endpoints', 'add', 'lab', '--url', server.url, '--model', 'scripted');
  const page = await studio.start();
  await page.getByRole('button', { name: 'Runs' }).click();
  await page.getByRole('button', { name: "A paper's table or figure…" }).click();
  const dialog = page.getByRole('dialog');
  await expect(page.getByLabel('Validate on', { exact: true })).toHaveValue('val');
  await page.getByLabel('Test split', { exact: true }).selectOption('val');
  await expect(page.getByLabel('Validate on', { exact: true })).toHaveValue('train');
  await expect(dialog).toContainText('7 runs on');

  await page.getByText('More options').click();
  await page.getByLabel('Iterations').fill('0');
  await page.getByText('More options').click();
  await expect(dialog).toContainText('Correct “Iterations” to go on.');
  await page.getByLabel('Table or figure', { exact: true }).selectOption({ label: 'AutoGPS, Table 2' });
  await page.getByLabel('Test split', { exact: true }).selectOption('train');
  await submit(page, 'Start');
  await expect(page.getByTestId('experiment-progress')).toContainText('1 of 1 run done', { timeout: 60_000 });
  const grid = page.getByRole('table', { name: 'Grid' });
  await expect(grid).toContainText('guessed');

  const held = Promise.withResolvers();
  await page.route('**/evaluation.regrade', (route) => held.promise.then(() => route.continue()));
  await page.getByLabel('For the solver in Choice').selectOption('wrong');
  await page.getByRole('button', { name: 'Grade again' }).click();
  await expect(page.getByRole('button', { name: 'Grading…' })).toBeDisabled();
  await expect(page.locator('[aria-busy="true"]', { has: grid })).toBeVisible();
  held.resolve();
  await expect(page.getByRole('button', { name: 'Grade again' })).toBeEnabled();
  await expect(grid).not.toContainText('guessed');
});
