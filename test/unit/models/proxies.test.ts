import { execFileSync } from 'node:child_process';
import dns from 'node:dns';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { testConnection } from '../../../src/engine/models/connection-test.ts';
import { saveProfile } from '../../../src/engine/models/profiles.ts';
import { proxyFor } from '../../../src/engine/models/proxies.ts';
import { scratchFolder } from '../../support/engine.ts';
import { lab, profileFor, serverFor } from '../../support/model-runs.ts';

const ANSWER = '<answer>B</answer>';
const HOST = 'models.invalid';

/** No name reaches a resolver: each is noted, and leads to this machine. */
let lookedUp = [];
beforeEach(() => {
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'])
    for (const spelling of [name, name.toLowerCase()]) vi.stubEnv(spelling, undefined);
  lookedUp = [];
  vi.spyOn(dns, 'lookup').mockImplementation((name, options, done = options) => {
    if (name !== '127.0.0.1') lookedUp.push(name);
    process.nextTick(done, null, options.all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4);
  });
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** Passes everything to `server`, whichever host is asked for. */
async function proxyTo(server, password = undefined) {
  const asked = [];
  const admits = ({ method, url, headers }) => {
    asked.push(`${method} ${url}`);
    return !password || headers['proxy-authorization'] === `Basic ${btoa(`me:${password}`)}`;
  };
  const proxy = createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407).end();
    const { method, url, headers } = request;
    const target = { host: '127.0.0.1', port: server.port, path: new URL(url).pathname, method, headers };
    request.pipe(httpRequest(target, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))));
  }).on('connect', (request, socket) => {
    if (!admits(request)) return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const upstream = connect(server.port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const end of [socket, upstream]) end.on('error', () => {});
    socket.pipe(upstream).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close().closeAllConnections());
  return { asked, host: `127.0.0.1:${proxy.address().port}` };
}

test.each(['http', 'https'])('a run and the connection test reach an %s server through its proxy', async (scheme) => {
  const [keyFile, caFile] = ['key.pem', 'ca.pem'].map((name) => join(scratchFolder(), name));
  const request = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=lab -addext subjectAltName=DNS:${HOST}`;
  execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', caFile], { stdio: 'ignore' });
  const tls = scheme === 'https' ? { key: readFileSync(keyFile), cert: readFileSync(caFile) } : undefined;
  const { workspace, server, evaluate } = await lab(() => ANSWER, {}, { tls });
  const proxy = await proxyTo(server, 'p@ss');
  const profile = profileFor(server, { servers: [{ url: `${scheme}://${HOST}:${server.port}/v1` }], caFile });
  saveProfile(workspace, profile);

  const variable = `${scheme.toUpperCase()}_PROXY`;
  vi.stubEnv(variable, `http://me:wrong@${proxy.host}`);
  const [{ message }] = await testConnection(profile);
  expect(message).toContain(`The proxy ${proxy.host} refuses with HTTP 407`);
  expect(message).not.toContain('wrong');

  vi.stubEnv(variable, `http://me:p%40ss@${proxy.host}`);
  expect(await testConnection(profile)).toMatchObject([{ ok: true }]);
  expect(await evaluate({ sample: 3 })).toMatchObject({ complete: true });
  const place = `${HOST}:${server.port}`;
  expect(proxy.asked).toContain(tls ? `CONNECT ${place}` : `POST http://${place}/v1/chat/completions`);
  expect(lookedUp).toEqual([]);
});

test('loopback and the hosts of NO_PROXY are reached directly', async () => {
  const server = await serverFor(() => ANSWER);
  const proxy = await proxyTo(server);
  vi.stubEnv('http_proxy', proxy.host);
  vi.stubEnv('NO_PROXY', '.invalid');
  const servers = ['127.0.0.1', 'localhost', HOST].map((host) => ({ url: `http://${host}:${server.port}/v1` }));
  expect(await testConnection(profileFor(server, { servers }))).toMatchObject(Array(3).fill({ ok: true }));
  expect(proxy.asked).toEqual([]);
});

// These only ask which way a request would go. None is sent.
test.each([
  ['https://a.invalid', '', true],
  ['http://a.invalid', '', false],
  ['https://localhost:8000', '', false],
  ['https://gpu.localhost', '', false],
  ['https://127.8.0.1', '', false],
  ['https://[::1]:8000', '', false],
  ['https://0.0.0.0:8000', '', false],
  ['https://localhost.invalid', '', true],
  ['https://a.invalid', 'b.invalid, *', false],
  ['https://gpu.lab.invalid', 'LAB.invalid', false],
  ['https://gpu.lab.invalid', '*.lab.invalid', false],
  ['https://gpulab.invalid', 'lab.invalid,', true],
  ['https://a.invalid', 'a.invalid:443', false],
  ['https://a.invalid:8000', 'a.invalid:443', true],
  ['https://192.0.2.7', '192.0.2.0/24', false],
  ['https://192.0.2.7', '192.0.2.8,2.7,192.0.2.0/99', true],
  ['https://[2001:db8::7]', '2001:db8::/32', false],
])('with HTTPS_PROXY, %s under NO_PROXY=%j goes through it: %s', (url, noProxy, isProxied) => {
  vi.stubEnv('HTTPS_PROXY', 'proxy.invalid:3128');
  vi.stubEnv('NO_PROXY', noProxy);
  expect(proxyFor(url)?.href).toBe(isProxied ? 'http://proxy.invalid:3128/' : undefined);
});

test('a proxy of another kind is refused by its variable, without its password', () => {
  vi.stubEnv('HTTPS_PROXY', 'socks5://me:secret@proxy.invalid');
  expect(() => proxyFor(`https://${HOST}`)).toThrow(/^HTTPS_PROXY is not the address of an HTTP proxy(?!.*secret)/);
});
