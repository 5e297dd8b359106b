import { existsSync } from 'node:fs';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../../src/engine/server/server.ts';
import { openEngine } from '../../support/engine.ts';

const ROUTE = '/api/trpc/catalog.datasets';

async function served() {
  const server = await startServer(openEngine());
  onTestFinished(() => server.close());
  const bearer = { authorization: `Bearer ${server.token}` };
  // fetch would not send a Host of our choosing.
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      get(server.origin + path, { headers }, (response) => resolve(response.resume().statusCode)),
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
