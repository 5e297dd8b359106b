import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readCall } from '../../../src/engine/models/calls.ts';
import { testConnection } from '../../../src/engine/models/connection-test.ts';
import { profileSchema, saveProfile } from '../../../src/engine/models/profiles.ts';
import { readEvolution } from '../../../src/engine/runs/evolution/lineage.ts';
import { resumeRun } from '../../../src/engine/runs/resume.ts';
import { lab, profileFor, serverFor } from '../../support/model-runs.ts';
import { fail, stream } from '../../support/model-server.ts';

const ANSWER = '<answer>B</answer>';
const POLICY = 'It errs.\n<policy>Name the goal.</policy>';
const EVOLUTION = { iterations: 1, minibatch: 8, validationSize: 2 };
const isReflection = ({ text }) => text.includes('<current>');
const json = (body) => fail(200, body, { 'content-type': 'application/json' });
const checked = async (server, profile = {}) => (await testConnection(profileFor(server, profile)))[0];

describe('llama.cpp', () => {
  const message = 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj';
  const blind = ({ images }) => (images.length > 0 ? fail(500, { error: { code: 500, message } }) : ANSWER);

  test('its refusal of images pauses the run at once, though it has status 500', async () => {
    const { server, evaluate } = await lab(blind, { retries: 3 });
    expect(await evaluate()).toMatchObject({ status: 'paused', message: expect.stringContaining('takes no images') });
    expect(server.requests).toHaveLength(1);
    expect(await checked(server)).toMatchObject({ ok: false, images: false });
  });

  test('its context is read from the list of models', async () => {
    const { server, evaluate } = await lab(() => ANSWER);
    server.list = json({ data: [{ id: 'scripted', meta: { n_ctx: 2048, n_ctx_train: 8192 } }] });
    expect(await evaluate()).toMatchObject({ served: { lab: { contextLength: 2048 } } });
    expect(await checked(server)).toMatchObject({ contextLength: 2048 });
  });
});

describe('SGLang', () => {
  const limited = (seen) =>
    seen.images.length > 2
      ? fail(400, { object: 'error', message: `Image count ${seen.images.length} exceeds limit 2 per request.` })
      : isReflection(seen)
        ? POLICY
        : 'No idea.';

  test('a reflection shrinks to its limit of images', async () => {
    const { workspace, server, experiment } = await lab(limited);
    const { id } = await experiment('evolve', EVOLUTION);
    expect(readEvolution(workspace, id).steps[1].reflection.adjustments).toEqual([
      'The server takes 2 images at most.',
    ]);
    expect(await checked(server)).toMatchObject({ ok: true, imageLimit: 2 });
  });

  test.each([
    "The input (5000 tokens) is longer than the model's context length (4096 tokens).",
    'Input length (5000 tokens) exceeds the maximum allowed length (4090 tokens).',
    'max_completion_tokens is too large: 4096.This model supports at most 3072 completion tokens.',
  ])('"%s" shrinks the request', async (message) => {
    const { evaluate } = await lab(({ body }) => (body.max_completion_tokens > 3000 ? fail(400, { message }) : ANSWER));
    expect((await evaluate()).rows[0].message).toContain('cut to 2048 tokens');
  });
});

describe('an evolution', () => {
  const refusing = (most) => {
    let refused = 0;
    return (seen) => (!isReflection(seen) ? 'No idea.' : refused++ < most ? fail(400, { message: 'Odd.' }) : POLICY);
  };

  test.each([2, 6])('of %i iterations pauses if every reflection is refused, and resumes', async (iterations) => {
    const { engine, workspace, server, experiment } = await lab(refusing(Infinity));
    const { id } = await experiment('evolve', { ...EVOLUTION, iterations });
    expect(readEvolution(workspace, id)).toMatchObject({
      status: 'paused',
      message: expect.stringMatching(/refused every reflection.*Odd/),
      result: null,
    });
    expect(server.requests.filter(isReflection)).toHaveLength(Math.min(iterations, 3));

    server.script = refusing(0);
    await resumeRun(engine, id).finished;
    const { status, steps } = readEvolution(workspace, id);
    expect([status, steps.filter(({ reflection }) => reflection).length]).toEqual(['done', iterations]);
  });

  test('goes on after a refusal of only some', async () => {
    const { workspace, experiment } = await lab(refusing(2));
    const { id } = await experiment('evolve', { ...EVOLUTION, iterations: 3 });
    const { status, steps } = readEvolution(workspace, id);
    expect([status, ...steps.map(({ result }) => result)]).toEqual([
      'done',
      'initial',
      'refused',
      'refused',
      'rejected',
    ]);
  });
});

test("OpenAI's insufficient_quota pauses the run, where another 429 is waited out", async () => {
  const error = { message: 'You exceeded your current quota.', type: 'insufficient_quota', code: 'insufficient_quota' };
  const { engine, server, evaluate, ended } = await lab(() => fail(429, { error }));
  const { id, status, message } = await evaluate();
  expect([status, message, server.requests.length]).toEqual(['paused', expect.stringMatching(/quota.*credit/), 1]);
  expect((await checked(server)).message).toContain('credit');
  server.script = (_, count) => (count < 4 ? fail(429, { error: { code: 'rate_limit_exceeded' } }) : ANSWER);
  expect(await ended(resumeRun(engine, id))).toMatchObject({ complete: true });
});

describe('Azure', () => {
  test('an address keeps its api-version, and no query that could hold a key', () => {
    const parsed = (url) => profileSchema.safeParse({ name: 'a', model: 'm', servers: [{ url }] }).data?.servers[0].url;
    expect(parsed('https://lab.invalid/openai/deployments/gpt/chat/completions?api-version=2024-10-21')).toBe(
      'https://lab.invalid/openai/deployments/gpt?api-version=2024-10-21',
    );
    expect(parsed('https://lab.invalid/v1?api-version=1&api-key=secret')).toBeUndefined();
  });

  test('requests carry the query and its header for the key', async () => {
    vi.stubEnv('LAB_KEY', 'azure-key');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { workspace, server, evaluate } = await lab(() => ANSWER);
    const servers = [{ url: `${server.url}?api-version=2024-10-21` }];
    saveProfile(workspace, profileFor(server, { servers, keyVariable: 'LAB_KEY' }));
    expect(await evaluate()).toMatchObject({ complete: true });
    expect(await checked(server, { servers, keyVariable: 'LAB_KEY' })).toMatchObject({ ok: true });
    for (const seen of server.requests)
      expect(seen).toMatchObject({
        url: '/v1/chat/completions?api-version=2024-10-21',
        headers: { 'api-key': 'azure-key' },
      });
  });
});

describe('any server', () => {
  test.each([
    ['404', fail(404, 'Not Found')],
    ['403', fail(403, { error: 'This key may not list models.' })],
    ['400', fail(400, '')],
    ['501', fail(501, '')],
    ['a web page', fail(200, '<html></html>', { 'content-type': 'text/html' })],
  ])('whose list of models gives %s is tested, used and cached', async (_, list) => {
    const { server, evaluate } = await lab(() => ANSWER);
    server.list = list;
    expect(await checked(server)).toMatchObject({ ok: true, models: [] });
    expect((await checked(server, { model: '' })).message).toContain('Name the model');
    expect([await evaluate(), await evaluate()]).toMatchObject([{ complete: true }, { usage: { cached: 1 } }]);
  });

  test.each([301, 307])('that redirects with %i is not followed, and the place is named', async (status) => {
    const elsewhere = await serverFor(() => ANSWER);
    const redirect = fail(status, '', { location: `${elsewhere.url}/chat/completions?session=secret` });
    const { server, evaluate } = await lab(() => redirect);
    server.list = redirect;
    const message = expect.stringContaining(`redirects to ${elsewhere.url}/chat/completions. `);
    expect([await evaluate(), await checked(server)]).toMatchObject([
      { status: 'paused', message },
      { ok: false, message },
    ]);
    expect(elsewhere.requests).toEqual([]);
  });

  test("gets nothing from the openai package's variables, and a malformed one stops nothing", async () => {
    const [server, other] = await Promise.all([serverFor(() => ANSWER), serverFor(() => ANSWER)]);
    for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID']) vi.stubEnv(`OPENAI_${name}`, 'secret');
    vi.stubEnv('OPENAI_BASE_URL', other.url);
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'Authorization: secret\nnot a name: secret');
    vi.stubEnv('OPENAI_LOG', 'debug');
    const logged = vi.spyOn(console, 'debug');
    onTestFinished(() => void [vi.unstubAllEnvs(), logged.mockRestore()]);
    expect(await checked(server)).toMatchObject({ ok: true });
    expect(server.requests[0].headers).toEqual({
      host: `127.0.0.1:${server.port}`,
      connection: 'keep-alive',
      authorization: 'Bearer EMPTY',
      'content-type': 'application/json',
      'content-length': expect.any(String),
    });
    expect([other.requests, logged.mock.calls]).toEqual([[], []]);
    expect(process.env.OPENAI_CUSTOM_HEADERS).toContain('secret');
  });

  test('keeps its connections from one request to the next', async () => {
    const ports = new Set();
    const { evaluate } = await lab(() => (response) => {
      ports.add(response.socket.remotePort);
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      const choices = [{ delta: { content: ANSWER }, finish_reason: 'stop' }];
      response.write(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`, () => response.end());
    });
    expect(await evaluate({ sample: 20, samples: 2, diagnose: false })).toMatchObject({ complete: true });
    expect(ports.size).toBeLessThan(20);
  });

  test('that sends only comments in the middle of a reply is not silent', async () => {
    const pausing = (response, body) => {
      stream([{ content: '<answer>' }], 'stall')(response);
      const beat = setInterval(() => response.write(': keep-alive\n\n'), 50);
      setTimeout(() => {
        clearInterval(beat);
        stream([{ content: 'B</answer>' }])(response, body);
      }, 1500);
    };
    const { evaluate } = await lab(() => pausing, { idleSeconds: 0.6, retries: 0 });
    expect(await evaluate()).toMatchObject({ complete: true, rows: [{ answer: 'B' }] });
  });

  test('that sends a flat error inside the stream is understood', async () => {
    const error = { object: 'error', message: 'At most 0 image(s) may be provided in one prompt.', code: 400 };
    const { evaluate } = await lab(() => (response) => response.end(`data: ${JSON.stringify(error)}\n\n`));
    expect((await evaluate()).message).toContain('takes no images');
  });
});

test("Gemma's thinking is split off for the formalizer, the reasoner and the reflector", async () => {
  const thinking = (thought, text) => `<|channel>thought\n${thought}<channel|>${text}`;
  const { workspace, server, evaluate, experiment } = await lab((seen) =>
    isReflection(seen)
      ? thinking('Say <policy>Guess.</policy>', '```\nName the goal.\n```')
      : thinking('Maybe Equals(x, 777). The answer is A.', seen.text.includes('Options:') ? 'No idea.' : 'Find(x)'),
  );
  const { id, rows } = await evaluate();
  expect(readCall(workspace, id, rows[0].samples[0].call)).toMatchObject({
    text: 'No idea.',
    reasoning: 'Maybe Equals(x, 777). The answer is A.',
  });
  const evolution = await experiment('evolve', EVOLUTION);
  expect(readEvolution(workspace, evolution.id).steps[1].policy).toBe('Name the goal.');
  expect(server.requests.filter(({ text }) => text.includes('Facts of the problem:\nFind(x)'))).not.toEqual([]);
  expect(server.requests.filter((seen) => !isReflection(seen) && seen.text.includes('777'))).toEqual([]);
});
