import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { ensureChromium, QUIET_CHROMIUM } from '../../scripts/chromium.ts';
import { startServing } from '../../scripts/serving.ts';
import { startGeoform } from '../support/cli.ts';
import { scriptedServer } from '../support/model-server.ts';
import { ELECTRON_ONLY, expect, test } from './studio.ts';

const markup = (place: string) =>
  `<img src="planted" class="planted" onerror="window.planted=1"><b class="planted">${place}</b>`;

test('markup in a problem, its literals and a reply stays text', async ({ studio }) => {
  const file = join(studio.folder, 'marked.jsonl');
  const problem = {
    id: 'marked',
    text: `${markup('question')} $\\href{/planted}{x}$ $\\htmlClass{planted}{y}$`,
    choices: [markup('choice'), '2'],
    answer: 'B',
    literals: [markup('literal'), 'Find(x)'],
  };
  writeFileSync(file, JSON.stringify(problem));
  studio.cli('import', file, '--name', 'marked');
  const server = await scriptedServer(() => `${markup('reply')} [link](/planted) <answer>B</answer>`);
  studio.cli('endpoints', 'add', 'lab', '--url', server.url, '--model', 'scripted');
  await startGeoform('evaluate', '--dataset', 'marked', '-w', studio.workspace).finished.finally(server.close);

  const page = await studio.start();
  const expectAsText = async (...places: string[]) => {
    for (const place of places) await expect(page.locator('body')).toContainText(markup(place));
    await expect(page.locator('.planted, [href*=planted]')).toHaveCount(0);
  };
  await studio.open('marked');
  await expectAsText('question', 'literal');
  await page.getByRole('button', { name: 'Runs', exact: true }).click();
  await page.getByRole('button', { name: /^All problems: \d+ right/ }).click();
  await expectAsText('reply');
  expect(await page.evaluate(() => window.planted)).toBeUndefined();
});

test('a studio that is shared under a name works, though the browser does not call it secure', async ({ studio }) => {
  studio.cli('import', '--sample');
  const serving = startServing(studio.workspace, { flags: ['--host', '127.0.0.1', '--allow-host', 'lab.test'] });
  const args = [...QUIET_CHROMIUM, '--no-proxy-server', '--host-resolver-rules=MAP lab.test 127.0.0.1'];
  const browser = await chromium.launch({ executablePath: ensureChromium(), args });
  const page = await browser.newPage();
  studio.running = { page, close: () => browser.close().finally(serving.stop) };
  await page.goto((await serving.ready).url);
  expect(await page.evaluate(() => [location.hostname, isSecureContext])).toEqual(['lab.test', false]);
  await page.getByLabel('Your name').fill('Guest');
  await studio.press('Enter');
  await studio.open('right-triangle');
  await studio.retype('Line(A, C)), 5', '5', '9');
  await expect(studio.verdict).toContainText('Answer 15');
  await studio.saved();
  expect(studio.cli('history', 'sample', 'right-triangle').lines[0].label).toContain('9)');
});

test("Electron's security checklist holds", ELECTRON_ONLY, async ({ studio }) => {
  const page = await studio.start();
  const { app } = studio.running;
  const other = await scriptedServer(() => '');

  expect(
    await app.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getLastWebPreferences()),
  ).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    nodeIntegrationInSubFrames: false,
    webSecurity: true,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    webviewTag: false,
  });
  const seen = await page.evaluate(async (url) => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.inline = true' }));
    return {
      node: [typeof require, typeof process],
      inline: window.inline,
      cookie: document.cookie,
      fetched: await fetch(`${url}/models`, { mode: 'no-cors' }).then(
        () => 'answered',
        () => 'blocked',
      ),
      opened: window.open(url),
      notifications: await Notification.requestPermission(),
      camera: (await navigator.permissions.query({ name: 'camera' })).state,
    };
  }, other.url);
  expect(seen).toEqual({
    node: ['undefined', 'undefined'],
    inline: undefined,
    cookie: '',
    fetched: 'blocked',
    opened: null,
    notifications: 'denied',
    camera: 'denied',
  });

  const navigation = app.evaluate(async ({ webContents }, url) => {
    const [contents] = webContents.getAllWebContents();
    const asked = new Promise((resolve) => contents.once('will-navigate', (event) => resolve(event.defaultPrevented)));
    void contents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return asked;
  }, other.url);
  expect(await navigation).toBe(true);
  other.close();

  // Another page with the same preload is no studio to the main process.
  const foreign = await app.evaluate(async ({ app, BrowserWindow }) => {
    const window = new BrowserWindow({
      show: false,
      webPreferences: { preload: `${app.getAppPath()}/out/preload/index.cjs` },
    });
    await window.loadURL('data:text/html,other');
    return window.webContents
      .executeJavaScript('desktop.setCommands([]).catch(String)')
      .finally(() => window.destroy());
  });
  expect(foreign).toContain('Only the studio may ask');
});
