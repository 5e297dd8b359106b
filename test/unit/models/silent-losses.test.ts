import { describe, expect, test } from 'vitest';
import { testConnection } from '../../../src/engine/models/connection-test.ts';
import { readEvolution } from '../../../src/engine/runs/evolution/lineage.ts';
import { savePolicy } from '../../../src/engine/runs/policies/library.ts';
import { resumeRun } from '../../../src/engine/runs/resume.ts';
import { lab, profileFor } from '../../support/model-runs.ts';
import { fail, stream } from '../../support/model-server.ts';

const ANSWER = '<answer>B</answer>';
const POLICY = 'It errs.\n<policy>Name the goal.</policy>';
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * A server that counts tokens. With a `context` it behaves as Ollama 0.24 does: it drops whole parts from the start of
 * a prompt until the rest fits, and then cuts what is left. `usage` rewrites the count that it reports.
 */
const counting =
  ({
    context = Infinity,
    dropsParts = true,
    charactersPerToken = 4,
    imageTokens = 300,
    sees = true,
    limitFields = ['max_completion_tokens', 'max_tokens'],
    wants = 10,
    usage = (tokens, _seen) => ({ prompt_tokens: tokens }),
  }) =>
  (seen) => {
    const tokensOf = ({ text }) => (text === undefined ? imageTokens : Math.ceil(text.length / charactersPerToken));
    const parts = seen.body.messages
      .flatMap(({ content }) => (typeof content === 'string' ? [{ text: content }] : content))
      .map(tokensOf);
    while (dropsParts && parts.length > 1 && sum(parts) > context) parts.shift();
    const limit = Math.min(...limitFields.map((field) => seen.body[field] ?? Infinity));
    const isReading = seen.text.includes('Which number');
    const content = seen.text.includes('<current>') ? POLICY : isReading ? (sees ? '586' : '7') : ANSWER;
    return stream([{ content }], wants > limit ? 'length' : 'stop', {
      completion_tokens: Math.min(wants, limit),
      ...usage(Math.min(sum(parts) + 20, context), seen),
    });
  };

async function labWith(behaviour, profile = {}) {
  const made = await lab(counting(behaviour), profile, { scriptsProbes: true });
  let policies = 0;
  /** The policy's call has a prompt of about so many tokens, and an image. */
  const evaluateLong = (tokens, request = {}) => {
    const name = `p${policies++}`;
    savePolicy(made.workspace, { name, text: 'Say all. '.repeat((4 * tokens) / 9), origin: '' }, false);
    return made.evaluate({ given: `policy:${name}`, diagnose: false, ...request });
  };
  const check = async () => (await testConnection(profileFor(made.server, profile)))[0];
  return { ...made, evaluateLong, check };
}

describe('a limit that the server ignores', () => {
  test('moves to max_tokens, and no reply beyond it is scored', async () => {
    const { server, evaluate, check } = await labWith({ limitFields: ['max_tokens'], wants: 10_660 });
    expect((await evaluate({ sample: 8, maxTokens: 300 })).counts).toMatchObject({ truncated: 8 });
    expect(server.requests.at(-1).body).toMatchObject({ max_tokens: 300 });
    expect(server.requests.at(-1).body).not.toHaveProperty('max_completion_tokens');
    expect(await check()).toMatchObject({ ok: true, tokenField: 'max_tokens' });
  });

  test('breaks off a reply that would never end', async () => {
    const endless = stream(Array(1000).fill({ content: 'again ' }), 'stall');
    const { evaluate } = await lab(({ body }) => (body.max_tokens ? ANSWER : endless));
    expect(await evaluate({ maxTokens: 300 })).toMatchObject({ complete: true, rows: [{ answer: 'B' }] });
  });

  test('in both fields is told of in the row and in the connection test', async () => {
    const { evaluate, check } = await labWith({ limitFields: [], wants: 900 });
    expect((await evaluate({ maxTokens: 300 })).rows[0].message).toContain('ignored the limit, and used 900 tokens');
    expect((await check()).message).toContain('ignores the limit');
  });
});

test("a limit among the profile's own fields is not taken for an ignored one", async () => {
  const { check } = await labWith({ wants: 900 }, { extraBody: { max_completion_tokens: 500 } });
  expect(await check()).toMatchObject({ ok: true, tokenField: null });
});

describe('a prompt that the server cuts', () => {
  test.each([
    ['to a fraction', 6000, { context: 2048, dropsParts: false }],
    ['by a few tokens', 1700, { context: 2000, dropsParts: false }],
    ['by dropping its first part', 2000, { context: 2048 }],
  ])('%s is too long, and is neither scored nor cached', async (_, tokens, behaviour) => {
    const { server, evaluateLong } = await labWith(behaviour);
    expect(await evaluateLong(tokens, { sample: 3 })).toMatchObject({
      accuracy: null,
      rows: Array(3).fill({ outcome: 'failed', message: expect.stringMatching(/too long.*cut it.*context/) }),
    });
    server.script = counting({});
    expect(await evaluateLong(tokens, { sample: 3 })).toMatchObject({ complete: true, usage: { cached: 0 } });
  });

  test.each([true, false])('is told from one that just fits (parts are dropped: %s)', async (dropsParts) => {
    const { evaluateLong } = await labWith({ context: 2048, dropsParts });
    expect(await evaluateLong(1500, { sample: 3 })).toMatchObject({ complete: true });
  });

  test.each([true, false])('is shortened until it is read whole (parts are dropped: %s)', async (dropsParts) => {
    const { workspace, server, experiment } = await labWith({ context: 2048, dropsParts });
    const { id } = await experiment('evolve', { iterations: 1, minibatch: 12, validationSize: 2 });
    expect(readEvolution(workspace, id).steps[1].reflection.adjustments).toEqual([
      'The prompt was too long, and was shortened.',
    ]);
    const { text, images } = server.requests.findLast((seen) => seen.text.includes('<current>'));
    expect(text.length / 4 + 300 * images.length).toBeLessThan(2048);
  });

  test('is found by the connection test', async () => {
    const { check } = await labWith({ context: 4096 });
    expect(await check()).toMatchObject({ ok: true, images: true, cutsPrompts: true, contextLength: 4096 });
  });
});

test('an image that the model does not see pauses the run before anything is scored', async () => {
  const { engine, server, evaluate, ended, check } = await labWith({ sees: false, imageTokens: 5 });
  const paused = await evaluate({ sample: 6 });
  expect(paused).toMatchObject({ status: 'paused', done: 0, message: expect.stringContaining('does not see it') });
  expect(await check()).toMatchObject({ ok: false, images: false });
  server.script = counting({});
  expect(await ended(resumeRun(engine, paused.id))).toMatchObject({ complete: true });
});

describe('no alarm is raised by a server that', () => {
  const seenBefore = new Set();
  const uncachedOnly = (tokens, { text }) => {
    const isCached = !text.startsWith('Probe') || seenBefore.has(text);
    seenBefore.add(text);
    return { prompt_tokens: isCached ? 12 : tokens };
  };
  const apart = (field) => (tokens) => ({ prompt_tokens: Math.min(tokens, 16), ...field(Math.max(0, tokens - 16)) });

  test.each([
    ['is ordinary', {}],
    ['has a very efficient tokenizer', { charactersPerToken: 12, imageTokens: 64 }],
    ['counts cached tokens apart', { usage: apart((cached_tokens) => ({ prompt_tokens_details: { cached_tokens } })) }],
    [
      'counts them apart as Anthropic does',
      { usage: apart((cache_read_input_tokens) => ({ cache_read_input_tokens })) },
    ],
    ['leaves cached tokens out without saying so', { usage: uncachedOnly }],
    ['shows images but does not count them', { imageTokens: 0 }],
    ['gives every prompt the same count', { usage: () => ({ prompt_tokens: 100 }) }],
    ['counts nothing', { usage: () => ({ prompt_tokens: 0 }) }],
  ])('%s', async (_, behaviour) => {
    const { server, evaluateLong, check } = await labWith(behaviour);
    expect(await evaluateLong(3000, { sample: 20 })).toMatchObject({ complete: true });
    expect(server.probes.length).toBeLessThanOrEqual(16);
    expect(await check()).toMatchObject({ ok: true, images: true, cutsPrompts: false, contextLength: null });
  });

  test.each([
    ['refuses the probes', () => fail(400, { message: 'The maximum context length is 4096.' })],
    ['is too busy for the first probe', (seen, count) => (count === 1 ? fail(429, '') : counting({})(seen))],
  ])('%s', async (_, probed) => {
    const { server, evaluateLong } = await labWith({});
    server.script = (seen) => (server.probes.includes(seen) ? probed(seen, server.probes.length) : counting({})(seen));
    expect(await evaluateLong(3000)).toMatchObject({ complete: true });
    expect(server.requests).toHaveLength(2);
  });
});

test('a server that tells its context, and whose counts are plausible, gets no probe', async () => {
  const { server, evaluateLong } = await labWith({ imageTokens: 1000 });
  server.contextLength = 32_768;
  expect(await evaluateLong(600, { sample: 5 })).toMatchObject({ complete: true });
  expect(server.probes).toEqual([]);
});
