import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { readCall } from '../../../src/engine/models/calls.ts';
import { testConnection } from '../../../src/engine/models/connection-test.ts';
import { profileSchema, saveProfile } from '../../../src/engine/models/profiles.ts';
import { readEvolution } from '../../../src/engine/runs/evolution/lineage.ts';
import { exportResults } from '../../../src/engine/runs/export.ts';
import { resumeRun, unfinishedRunsOn } from '../../../src/engine/runs/resume.ts';
import { scratchFolder } from '../../support/engine.ts';
import { lab, profileFor, serverFor } from '../../support/model-runs.ts';
import { fail, queued, stream, TOO_LONG, withinContext } from '../../support/model-server.ts';

const ANSWER = '<answer>B</answer>';
const NO_IMAGES = fail(400, { error: { message: 'At most 0 image(s) may be provided in one prompt.' } });
const once = (first) => (_, count) => (count === 1 ? first : ANSWER);

describe('the connection test', () => {
  test('tells the context, the image limit and structured output, with a placeholder for a missing key', async () => {
    const script = ({ body }) => (body.response_format ? '{"verdict": "yes"}' : 'triangle');
    const server = await serverFor(withinContext(script, { context: 3072, images: 2 }));
    server.contextLength = 3072;
    expect(await testConnection(profileFor(server, { model: '' }))).toMatchObject([
      {
        ok: true,
        images: true,
        contextLength: 3072,
        imageLimit: 2,
        structuredOutput: true,
        models: [{ id: 'scripted' }],
      },
    ]);
    expect(server.requests[0]).toMatchObject({
      images: [expect.stringMatching(/^data:image\/png/)],
      headers: { authorization: 'Bearer EMPTY' },
    });
    const lax = await serverFor(() => 'Yes.');
    expect((await testConnection(profileFor(lax)))[0].message).toContain(
      'Context: not told. Images in a prompt: at least 16. Structured output: no.',
    );
  });

  test('a web page, and HTTPS on a plain port, are named as the cause', async () => {
    const page = createServer((_, response) => response.setHeader('content-type', 'text/html').end('<html></html>'));
    await new Promise<void>((resolve) => page.listen(0, '127.0.0.1', resolve));
    const servers = ['http', 'https'].map((scheme) => ({ url: `${scheme}://127.0.0.1:${page.address().port}` }));
    const checks = await testConnection(profileFor({}, { servers }));
    page.close();
    expect(checks.map(({ message }) => message)).toEqual([
      expect.stringContaining('serves a web page'),
      expect.stringContaining('does not speak HTTPS'),
    ]);
  });

  test('tells a blind model, a wrong key and a wrong path apart', async () => {
    const [blind, locked] = await Promise.all([serverFor(() => NO_IMAGES), serverFor(() => '', { key: 'right' })]);
    const servers = [blind.url, locked.url, `${blind.url}/wrong`].map((url) => ({ url }));
    const checks = await testConnection(profileFor(blind, { servers }));
    expect(checks.map(({ ok, images }) => [ok, images])).toEqual([
      [false, false],
      [false, null],
      [false, null],
    ]);
    expect(checks.map(({ message }) => message)).toEqual(
      [/takes no images/, /401: Unauthorized.*key/, /404: Not Found.*address/].map((words) =>
        expect.stringMatching(words),
      ),
    );
  });

  test('an address is completed, and cannot carry a secret', () => {
    const parse = (url, more) => profileSchema.safeParse({ name: 'a', model: 'm', servers: [{ url }], ...more });
    expect(
      ['http://localhost:8000', 'http://localhost:8000/v1/chat/completions'].map(
        (url) => parse(url).data.servers[0].url,
      ),
    ).toEqual(Array(2).fill('http://localhost:8000/v1'));
    expect(
      [
        parse('http://me:secret@localhost/v1'),
        parse('localhost:8000'),
        parse('http://localhost', { keyVariable: 'sk-abc' }),
      ].map(({ success }) => success),
    ).toEqual([false, false, false]);
  });
});

describe('requests', () => {
  test('stream, put the instructions first, and carry extra fields at the top', async () => {
    const extraBody = { chat_template_kwargs: { enable_thinking: false } };
    const { server, evaluate } = await lab(() => ANSWER, { extraBody, temperature: 0.3 });
    expect((await evaluate()).usage).toEqual({ calls: 1, cached: 0, promptTokens: 100, completionTokens: 10 });
    const { messages, ...rest } = server.requests[0].body;
    expect(rest).toEqual({
      model: 'scripted',
      stream: true,
      stream_options: { include_usage: true },
      temperature: 0.3,
      top_p: 1,
      top_k: -1,
      min_p: 0,
      repetition_penalty: 1,
      presence_penalty: 0,
      frequency_penalty: 0,
      seed: 42,
      max_completion_tokens: 4096,
      ...extraBody,
    });
    expect(messages[0].content).toMatchObject([
      { text: expect.stringMatching(/^Solve/) },
      { type: 'image_url' },
      { text: expect.stringMatching(/^Question/) },
    ]);
  });

  test('a clear or turned image arrives upright and on white', async () => {
    const { engine, server, evaluate } = await lab(() => ANSWER);
    const folder = scratchFolder();
    const clear = sharp({ create: { width: 8, height: 4, channels: 4, background: '#0000' } });
    await clear.clone().png().toFile(join(folder, 'clear.png'));
    await clear
      .flatten({ background: 'white' })
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toFile(join(folder, 'turned.jpg'));
    writeFileSync(
      join(folder, 'set.jsonl'),
      ['clear.png', 'turned.jpg']
        .map((image) => JSON.stringify({ id: image, text: image, image, value: 1 }))
        .join('\n'),
    );
    await engine.jobs.start(IMPORT_JOB, { path: join(folder, 'set.jsonl'), name: 'set' }).finished;
    await evaluate({ dataset: 'set', sample: 2, mode: 'completion' });
    const sent = async (name) => {
      const { data, info } = await sharp(
        Buffer.from(server.requests.find(({ text }) => text.includes(name)).images[0].split(',')[1], 'base64'),
      )
        .raw()
        .toBuffer({ resolveWithObject: true });
      return [info.width, info.height, Math.min(...data)];
    };
    expect([await sent('clear.png'), await sent('turned.jpg')]).toEqual([
      [8, 4, 255],
      [4, 8, 255],
    ]);
  });

  test('a server that rejects a parameter pauses the run, and a profile can omit it', async () => {
    const picky = ({ body }) =>
      'temperature' in body || 'max_tokens' in body
        ? fail(400, { error: { message: "Unsupported value: 'temperature'" } })
        : ANSWER;
    const { engine, workspace, server, evaluate, ended } = await lab(picky);
    const paused = await evaluate({ temperature: 0.1 });
    expect(paused).toMatchObject({ status: 'paused', done: 0, message: expect.stringMatching(/temperature.*omit/) });
    saveProfile(workspace, profileFor(server, { omit: ['temperature'] }));
    expect(await ended(resumeRun(engine, paused.id))).toMatchObject({ complete: true });
  });

  test("the key reaches the server and nothing else, and another server's key reaches nothing", async () => {
    vi.stubEnv('LAB_KEY', 'sk-lab-secret');
    vi.stubEnv('OPENAI_API_KEY', 'sk-other');
    const echo = ({ headers }) => fail(400, { error: { message: `Bad request from ${headers.authorization}` } });
    const { engine, workspace, server, evaluate } = await lab(
      once(fail(500, '')),
      { keyVariable: 'LAB_KEY' },
      { key: 'sk-lab-secret' },
    );
    await evaluate();
    server.script = echo;
    const { id, rows } = await evaluate({ cache: false });
    expect(rows[0].message).toContain('Bearer [key]');
    const files = readdirSync(workspace.folder, { recursive: true })
      .map((name) => join(workspace.folder, name))
      .filter((path) => statSync(path).isFile());
    expect(
      [...files.map((path) => readFileSync(path, 'latin1')), await exportResults(engine, [id], 'jsonl')].filter(
        (content) => content.includes('sk-lab-secret'),
      ),
    ).toEqual([]);

    const open = await serverFor(() => '');
    await testConnection(profileFor(open));
    expect(JSON.stringify(open.requests[0].headers)).not.toContain('sk-');
    vi.unstubAllEnvs();
    expect((await evaluate({ cache: false })).message).toContain('LAB_KEY, which is not set');
  });
});

describe('replies', () => {
  test.each([
    ['reasoning', [{ reasoning: 'Maybe A.' }, { content: ANSWER }]],
    ['reasoning_content', [{ reasoning_content: 'Maybe A.' }, { content: ANSWER }]],
    ['think tags', [{ content: '<think>Maybe A.</thi' }, { content: `nk>${ANSWER}` }]],
  ])('reasoning in %s is kept apart', async (_, deltas) => {
    const { workspace, evaluate } = await lab(() => stream(deltas));
    const { id, rows } = await evaluate();
    expect(readCall(workspace, id, rows[0].samples[0].call)).toMatchObject({ text: ANSWER, reasoning: 'Maybe A.' });
  });

  test('null content at the token limit is truncated, and is not cached', async () => {
    const { server, evaluate } = await lab(() => stream([{ content: null, reasoning: 'So far, B' }], 'length'));
    expect((await evaluate()).counts).toMatchObject({ truncated: 1, wrong: 0, unanswered: 0 });
    await evaluate();
    expect(server.requests).toHaveLength(2);
  });

  test('five samples are five requests, and none the second time', async () => {
    const { workspace, server, evaluate } = await lab((_, count) => `Reply ${count}. ${ANSWER}`);
    const [first, second] = [await evaluate({ samples: 5 }), await evaluate({ samples: 5 })];
    expect(server.requests.map(({ body }) => body.n)).toEqual(Array(5).fill(undefined));
    expect(new Set(server.requests.map(({ body }) => body.seed)).size).toBe(5);
    expect(server.requests[0].body.temperature).toBeGreaterThan(0);
    expect(second.usage).toMatchObject({ calls: 0, cached: 5 });
    const { call } = first.rows[0].samples[3];
    expect(readCall(workspace, second.id, call)).toEqual({ ...readCall(workspace, first.id, call), cached: true });
    await evaluate({ samples: 5, temperature: 0.5 });
    expect(server.requests).toHaveLength(10);
  });
});

describe('faults', () => {
  test.each([
    ['flat', { object: 'error', message: 'The cause.', code: 400 }],
    ['nested', { error: { message: 'The cause.', code: 400 } }],
    ['plain', { error: 'The cause.' }],
  ])('a %s error body is read, not retried, and not scored', async (_, body) => {
    const { server, evaluate } = await lab(() => fail(400, body));
    expect(await evaluate()).toMatchObject({
      accuracy: null,
      complete: false,
      rows: [{ outcome: 'failed', message: expect.stringContaining('400: The cause.') }],
    });
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    ['429', fail(429, 'slow down')],
    ['500', fail(500, '<h1>oops</h1>')],
    ['an empty reply', ''],
    ['a filtered reply', stream([{ content: '<answer>A' }], 'content_filter')],
    ['an error inside the stream', (response) => response.end('data: {"error": {"message": "oops", "code": 500}}\n\n')],
    ['JSON in place of a stream', fail(200, 'null', { 'content-type': 'application/json' })],
    ['a busy tokenizer', fail(400, { error: { message: 'Already borrowed' } })],
    ['a stall', stream([{ content: '<answer>A' }], 'stall')],

    ['a cut stream', stream([{ content: '<answer>A</answer>' }], 'cut')],
    ['a stream that ends without finishing', stream([{ content: '<answer>A</answer>' }], 'vanish')],
  ])('%s is tried again', async (_, fault) => {
    const { evaluate } = await lab(once(fault), { idleSeconds: 0.5, retries: 3 });
    expect(await evaluate()).toMatchObject({ complete: true, rows: [{ answer: 'B' }] });
  });

  test('Retry-After is honoured, and there is one layer of retries', async () => {
    const { engine, server, evaluate, ended } = await lab(() => fail(500, 'oops', { 'retry-after': '1' }));
    const failed = await evaluate();
    expect(server.requests).toHaveLength(2);
    expect(server.requests[1].at - server.requests[0].at).toBeGreaterThan(950);
    expect(failed.counts).toMatchObject({ failed: 1, wrong: 0 });
    server.script = () => ANSWER;
    expect(await ended(resumeRun(engine, failed.id))).toMatchObject({ complete: true, counts: { failed: 0 } });
  });

  test.each(TOO_LONG)('"%s" shrinks the request', async (message) => {
    const { server, evaluate } = await lab(({ body }) =>
      body.max_completion_tokens > 1500 ? fail(400, { message, code: 400 }) : ANSWER,
    );
    expect((await evaluate()).rows[0].message).toContain('cut to 1024 tokens');
    expect(server.requests.map(({ body }) => body.max_completion_tokens)).toEqual([4096, 2048, 1024]);
  });

  test('a model that takes no images is not quietly asked without them', async () => {
    const { evaluate } = await lab(({ images }) => (images.length > 0 ? NO_IMAGES : ANSWER));
    expect(await evaluate()).toMatchObject({ status: 'paused', message: expect.stringContaining('takes no images') });
  });

  test('an outage shows at once, and the run goes on by itself when the server is back', async () => {
    const { engine, server, start, ended } = await lab((_, count) => (count === 8 ? server.close : ANSWER), {
      retries: 1,
    });
    const [run] = start({ sample: 20, diagnose: false });
    await vi.waitUntil(() => engine.jobs.read(run.id).isWaiting, 10_000);
    const { message, usage } = engine.jobs.read(run.id);
    expect(message).toMatch(/"lab" cannot be reached.*ECONNREFUSED/);
    // Longer than its one retry would last.
    await sleep(1500);
    const back = await serverFor(() => ANSWER, { port: server.port });
    expect(await ended(run)).toMatchObject({ complete: true, graded: 20, isWaiting: false });
    expect(back.requests).toHaveLength(20 - usage.calls);
  });

  test('a command ends if its address has never answered', async () => {
    const { server, evaluate } = await lab(() => ANSWER, { retries: 0 });
    server.close();
    expect(await evaluate()).toMatchObject({ status: 'paused', message: expect.stringContaining('cannot be reached') });
  });

  test('a run that a wrong model name paused goes on once that is corrected', async () => {
    const script = ({ body }) =>
      body.model === 'scripted' ? ANSWER : fail(404, { message: 'The model does not exist.' });
    const { engine, workspace, server, evaluate, ended } = await lab(script, { model: 'typo' });
    const { id, status } = await evaluate();
    expect([status, unfinishedRunsOn(workspace, 'lab')]).toEqual(['paused', [id]]);
    saveProfile(workspace, profileFor(server));
    expect(await ended(resumeRun(engine, id))).toMatchObject({
      complete: true,
      config: { reasoner: { model: 'scripted' } },
    });
  });

  test('replies that stay empty are counted apart, and a failed Choice row shows its letter', async () => {
    const { server, evaluate } = await lab(() => '');
    expect((await evaluate()).counts).toMatchObject({ blank: 1, unanswered: 0 });
    expect(new Set(server.requests.map(({ body }) => body.seed)).size).toBe(2);
    server.script = () => fail(400, 'no');
    expect((await evaluate()).rows).toMatchObject([{ outcome: 'failed', expected: expect.stringMatching(/^[A-D]$/) }]);
  });

  test('a server without a sampler gets requests without it, and the run says so', async () => {
    const script = ({ body }) => {
      const unknown = ['top_k', 'min_p', 'temperature'].find((field) => field in body);
      return unknown ? fail(400, { error: { message: `Unsupported parameter: '${unknown}'` } }) : ANSWER;
    };
    const { evaluate } = await lab(script);
    expect(await evaluate()).toMatchObject({
      complete: true,
      served: { lab: { leftOut: ['top_k', 'min_p', 'temperature'] } },
    });
  });

  test('several servers share the load within their limits, across runs, and a dead one costs nothing', async () => {
    const slow = () => sleep(30, ANSWER);
    const { workspace, server, start, ended } = await lab(slow);
    const [second, dead] = await Promise.all([serverFor(slow), serverFor(slow)]);
    dead.close();
    saveProfile(
      workspace,
      profileFor(server, { retries: 0, servers: [server, second, dead].map(({ url }) => ({ url, concurrency: 2 })) }),
    );
    const reports = await Promise.all(start({ given: ['nothing', 'source'] }).map(ended));
    expect(reports.map(({ complete }) => complete)).toEqual([true, true]);
    expect(server.requests.length * second.requests.length).toBeGreaterThan(0);
    expect(Math.max(server.mostInFlight, second.mostInFlight)).toBeLessThanOrEqual(2);
  });
});

describe('a small context', () => {
  const small = async (limits, profile = {}) => {
    const made = await lab(
      withinContext(() => ANSWER, limits),
      profile,
    );
    made.server.contextLength = limits.context;
    return made;
  };

  test('the default evaluation is planned to fit, and its replies are reused', async () => {
    const { server, evaluate } = await small({ context: 3072 });
    expect(await evaluate({ sample: 3 })).toMatchObject({ complete: true, served: { lab: { contextLength: 3072 } } });
    expect((await evaluate({ sample: 3 })).usage.cached).toBe(3);
    expect(server.requests).toHaveLength(3);
  });

  test('a limit that only the images push over gives way to what is left', async () => {
    const { server, evaluate } = await small({ context: 3072 });
    expect(await evaluate({ maxTokens: 2800 })).toMatchObject({ complete: true });
    expect(server.requests.map(({ body }) => body.max_completion_tokens)).toEqual([2800, undefined]);
  });

  test.each([false, true])(
    'a reply that the context left no room for is not scored (cut silently: %s)',
    async (cutsSilently) => {
      const { evaluate } = await small({ context: 700, wants: 300, cutsSilently });
      expect(await evaluate({ maxTokens: 400 })).toMatchObject({
        accuracy: null,
        rows: [{ outcome: 'failed', message: expect.stringContaining('too long') }],
      });
    },
  );

  test('a reply that fills ample room is truncated, and says what it had', async () => {
    const { evaluate } = await small({ context: 3072, wants: 9000 });
    expect((await evaluate()).rows).toMatchObject([
      { outcome: 'truncated', message: expect.stringContaining('left only 2') },
    ]);
  });

  test('a reflection that barely fits, or has too many images, is shortened until it holds a policy', async () => {
    const script = ({ text }) =>
      text.includes('<current>') ? 'It errs.\n<policy>Name the goal.</policy>' : 'No idea.';
    const { workspace, server, experiment } = await lab(script);
    const limited = withinContext(script, { context: 3072, images: 4, wants: 900 });
    server.contextLength = 3072;
    server.script = (seen) => (seen.text.includes('<current>') ? limited(seen) : script(seen));
    const { id } = await experiment('evolve', { iterations: 1, minibatch: 8, validationSize: 2 });
    expect(readEvolution(workspace, id).steps[1]).toMatchObject({
      result: 'rejected',
      policy: 'Name the goal.',
      reflection: {
        adjustments: ['The server takes 4 images at most.', 'The prompt was too long, and was shortened.'],
      },
    });
  });
});

describe('a shared server', () => {
  test.each([
    ['in silence', undefined],
    ['with keep-alive comments', 50],
  ])('a request that waits in the queue %s is sent once', async (_, keepAliveMs) => {
    const { server, evaluate } = await lab(() => queued(900, ANSWER, keepAliveMs), { idleSeconds: 0.25, retries: 0 });
    expect(await evaluate()).toMatchObject({ complete: true, graded: 1 });
    expect(server.requests).toHaveLength(1);
  });

  test('a request that later ones overtake is lost, and is sent again', async () => {
    const { server, evaluate } = await lab((_, count) => (count === 1 ? () => {} : sleep(100, ANSWER)), {
      idleSeconds: 0.25,
      retries: 2,
    });
    expect(await evaluate({ sample: 20, diagnose: false })).toMatchObject({ complete: true, graded: 20 });
    expect(server.requests.length).toBeGreaterThan(20);
  });

  test('a server with few slots gets fewer requests at once, and no problem fails', async () => {
    const sent = [];
    const { workspace, server, evaluate } = await lab(() => {
      sent.push(server.inFlight);
      return server.inFlight > 2 ? sleep(10, fail(429, 'full', { 'retry-after': '0.05' })) : sleep(30, ANSWER);
    });
    saveProfile(workspace, profileFor(server, { servers: [{ url: server.url, concurrency: 16 }] }));
    expect(await evaluate({ sample: 20, samples: 2, diagnose: false })).toMatchObject({ complete: true, graded: 20 });
    expect(Math.max(...sent)).toBeGreaterThan(4);
    expect(Math.max(...sent.slice(-15))).toBeLessThanOrEqual(4);
  });
});
