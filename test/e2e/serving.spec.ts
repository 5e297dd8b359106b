import { startServing } from '../../scripts/serving.ts';
import { BOTH_HOSTS, ELECTRON_ONLY, expect, test } from './studio.ts';

test('a browser is asked for a name, even on loopback', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const second = await (await page.context().browser().newContext()).newPage();
  await second.goto(studio.running.address);
  await second.keyboard.press('Escape');
  await second.getByLabel('Your name').fill('Second');
  await second.keyboard.press('Enter');
  await expect(second.getByTitle('Set your name')).toHaveText('Second');
});

test('after a restart with a new token, a tab waits for the address and then saves', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const first = startServing(studio.workspace, { flags: ['--port', '0'] });
  const { url, origin } = await first.ready;
  await page.goto(url);
  await studio.showing('right-triangle');
  await first.stop();
  const second = startServing(studio.workspace, { flags: ['--port', new URL(origin).port] });
  try {
    const address = (await second.ready).url;
    await expect(page.getByText('The server was restarted')).toBeVisible();
    const sent = [];
    page.on('request', (request) => request.url().includes('/api/') && sent.push(request.url()));
    await studio.retype('Line(A, C)), 5', '5', '9');
    expect(sent).toEqual([]);
    await page.getByLabel('The address that the server printed').fill(address);
    await page.getByRole('button', { name: 'Reconnect' }).click();
    await studio.saved();
    expect(studio.cli('history', 'sample', 'right-triangle').lines[0].label).toContain('9');
  } finally {
    await second.stop();
  }
});

test('a form that is sent twice at once starts one run', BOTH_HOSTS, async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  await page.getByRole('button', { name: 'Runs', exact: true }).click();
  await page
    .getByRole('button', { name: /^Solve/ })
    .first()
    .click();
  await page
    .getByRole('dialog')
    .locator('form')
    .evaluate((form) => [form.requestSubmit(), form.requestSubmit()]);
  await expect(page.getByTestId('Right')).toContainText('%');
  expect(studio.cli('runs', 'list').lines).toHaveLength(1);
});

test("the menu's Undo belongs to a plain field while that has the cursor", ELECTRON_ONLY, async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  await studio.retype('Line(A, C)), 5', '5', '9');
  await page.getByRole('searchbox').pressSequentially('r');
  await studio.running.app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('undo').click());
  await expect(page.getByRole('searchbox')).toHaveValue('');
  await expect(studio.literal('Line(A, C)), 9')).toBeVisible();
});
