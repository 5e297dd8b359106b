import { existsSync } from 'node:fs';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { startServing } from '../../../scripts/serving.ts';
import { startServer } from '../../../src/engine/server/server.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';

const ROUTE = '/api/trpc/catalog.datasets';

async function served(options = {}) {
  const server = await startServer(openEngine(), 0, options);
  onTestFinished(() => server.close());
  const bearer = { authorization: `Bearer ${server.token}` };
  // fetch would not send a Host of our choosing.
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      get(`http://${options.host ?? '127.0.0.1'}:${new URL(server.origin).port}${path}`, { headers }, (response) =>
        resolve(response.resume().statusCode),
      ),
    );
  return { server, bearer, statusOf };
}

test('the server wants its token, its own host and its own origin', async () => {
  const { server, bearer, statusOf } = await served();
  expect(await statusOf(ROUTE, bearer)).toBe(200);
  expect(await statusOf(ROUTE, { ...bearer, origin: server.origin })).toBe(200);
  expect(await statusOf(ROUTE, {})).toBe(401);
  expect(await statusOf('/', { authorization: 'Bearer wrong' })).toBe(401);
  expect(await statusOf(ROUTE, { ...bearer, host: 'studio.example' })).toBe(403);
  expect(await statusOf(ROUTE, { ...bearer, origin: 'http://studio.example' })).toBe(403);
});

test('every path is behind the token', async () => {
  const { server, statusOf } = await served();
  const paths = [
    '/',
    '/index.html',
    '/api/events',
    '/api/recovery/status',
    '/api/uploads',
    `/api/images/${'0'.repeat(64)}`,
  ];
  for (const path of [...paths, '/?token=', `${ROUTE}?token=${server.token}`])
    expect(await statusOf(path, {}), path).toBe(401);
});

test('names and origins that only resemble its own are refused', async () => {
  const { bearer, statusOf } = await served();
  const forged = [
    ...['localhost.studio.example', '127.0.0.1.studio.example'].map((host) => ({ host })),
    ...['null', 'http://127.0.0.1:1', 'file://'].map((origin) => ({ origin })),
    { 'sec-fetch-site': 'same-site' },
  ];
  for (const headers of forged) expect(await statusOf(ROUTE, { ...bearer, ...headers }), headers).toBe(403);
});

test('a shared server goes by the names that it was given, and still wants the token', async () => {
  const token = 'a-token-that-outlives-a-restart';
  const { server, bearer, statusOf } = await served({ host: '127.0.0.1', allowHosts: ['Lab.test'], token });
  expect(server.address).toMatch(new RegExp(`^http://Lab.test:\\d+/\\?token=${token}$`));
  expect(await statusOf(ROUTE, { ...bearer, host: 'lab.test:8640', origin: 'http://lab.test:8640' })).toBe(200);
  expect(await statusOf(ROUTE, { host: 'lab.test:8640' })).toBe(401);
  expect(await statusOf(ROUTE, { ...bearer, host: 'other.test:8640' })).toBe(403);
  expect(await statusOf(ROUTE, { ...bearer, host: 'lab.test:8640', origin: 'http://other.test' })).toBe(403);
  await expect(served({ token: 'short' })).rejects.toThrow('at least 24');
  await expect(served({ host: '' })).rejects.toThrow('Name the address');
});

test('geoform serve listens on 127.0.0.1 unless --host names another address', async ({ skip }) => {
  skip(process.platform !== 'linux', 'only Linux has a second loopback address');
  const reached = async (flags) => {
    const serving = startServing(scratchFolder(), { flags });
    onTestFinished(() => serving.stop());
    const { port } = new URL((await serving.ready).origin);
    const statusAt = (host) =>
      fetch(`http://${host}:${port}/`).then(
        ({ status }) => status,
        () => 'closed',
      );
    return [await statusAt('127.0.0.1'), await statusAt('127.0.0.2')];
  };
  expect(await reached([])).toEqual([401, 'closed']);
  expect(await reached(['--host', '127.0.0.2'])).toEqual(['closed', 401]);
});

test('the printed address trades its token for a cookie that scripts cannot read', async () => {
  const { server, statusOf } = await served();
  const cookie = (await fetch(server.address, { redirect: 'manual' })).headers.get('set-cookie');
  expect(cookie).toContain('HttpOnly');
  expect(await statusOf(ROUTE, { cookie: cookie.split(';')[0] })).toBe(200);
});

test('an upload stays in its folder', async () => {
  const { server, bearer } = await served();
  const put = (name) =>
    fetch(`${server.origin}/api/uploads?name=${encodeURIComponent(name)}`, {
      method: 'PUT',
      headers: bearer,
      body: 'x',
    });
  expect(existsSync(`${await (await put('drop/set/val/1.json')).json()}/val/1.json`)).toBe(true);
  expect((await put('../geoform-escaped.json')).status).toBe(400);
});

test('a port that is in use is named', async () => {
  const { port } = new URL((await served()).server.origin);
  await expect(startServer(openEngine(), Number(port))).rejects.toThrow(`port ${port}: it is in use`);
});
