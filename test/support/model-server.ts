import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';

/** What a script may answer: a reply's text, or one of the helpers below. */
export const fail =
  (status, body, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));

export const stream =
  (deltas, finish = 'stop', used = undefined) =>
  (response, body = {}) => {
    if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    for (const delta of deltas) send({ choices: [{ index: 0, delta, finish_reason: null }] });
    if (finish === 'stall') return;
    if (finish === 'cut') return response.write('\n', () => response.destroy());
    if (finish !== 'vanish') send({ choices: [{ index: 0, delta: {}, finish_reason: finish }] });
    send({
      choices: [],
      usage: used ?? {
        prompt_tokens: 100,
        completion_tokens: (finish === 'length' && (body.max_completion_tokens ?? 4096)) || 10,
      },
    });
    response.end('data: [DONE]\n\n');
  };

/** Answers after `ms` in a queue. vLLM sends the headers at once, and from 0.36 a comment every `keepAliveMs`. */
export const queued =
  (ms, text, keepAliveMs = undefined) =>
  (response, body) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    const beat = keepAliveMs && setInterval(() => response.write(': keep-alive\n\n'), keepAliveMs);
    setTimeout(() => {
      clearInterval(beat);
      stream([{ content: text }])(response, body);
    }, ms);
  };

/** How servers have worded a prompt that is too long. */
export const TOO_LONG = [
  "This model's maximum context length is 3072 tokens. However, you requested 4500 tokens.",
  'The decoder prompt (length 4000) is longer than the maximum model length of 3072.',
  "You passed 9 input tokens and requested 4096 output tokens. However, the model's context length is only 3072 tokens.",
  'max_completion_tokens=4096cannot be greater than max_model_len=max_total_tokens=3072. Please request fewer output tokens.',
];

/**
 * Wraps a script in vLLM's limits, at four characters a token and 500 for an image. `wants` is how long a reply would
 * be. With `cutsSilently`, a limit that does not fit is cut instead of refused, as in 0.36.
 */
export const withinContext =
  (script, { context, images = Infinity, wants = 10, cutsSilently = false }) =>
  async (seen, count) => {
    const refuse = (message) => fail(400, { error: { message, code: 400 } });
    if (seen.images.length > images) return refuse(`At most ${images} image(s) may be provided in one prompt.`);
    const prompt = Math.ceil(seen.text.length / 4) + 500 * seen.images.length;
    const limit = seen.body.max_completion_tokens;
    if (prompt >= context || (!cutsSilently && prompt + (limit ?? 0) > context))
      return refuse(TOO_LONG[limit > context ? 3 : 2]);
    const [text, room] = [await script(seen, count), Math.min(limit ?? Infinity, context - prompt)];
    const used = { prompt_tokens: prompt, completion_tokens: Math.min(room, wants) };
    return room < wants
      ? stream([{ content: text.slice(0, 8) }], 'length', used)
      : stream([{ content: text }], 'stop', used);
  };

const partsOf = (body) =>
  body.messages.flatMap(({ content }) => (typeof content === 'string' ? [{ text: content }] : content));

/**
 * A server with the OpenAI API on loopback, whose replies a script decides. Its scores say nothing of any model.
 * The probes of its token counts are listed apart, and get a reply without counts unless it `scriptsProbes`.
 */
export async function scriptedServer(
  script,
  { key = undefined, port = 0, tls = undefined, scriptsProbes = false } = {},
) {
  const scripted = {
    script,
    requests: [],
    probes: [],
    /** Answers in place of the usual list of models. */
    list: undefined,
    inFlight: 0,
    mostInFlight: 0,
    url: '',
    port: 0,
    root: undefined,
    contextLength: null,
    close: undefined,
  };
  const server = (tls ? createSecureServer : createServer)(tls ?? {}, async (request, response) => {
    if (key && request.headers.authorization !== `Bearer ${key}`) return fail(401, { error: 'Unauthorized' })(response);
    const [path] = request.url.split('?');
    if (path === '/v1/models' && scripted.list) return scripted.list(response);
    if (path === '/v1/models')
      return response
        .setHeader('content-type', 'application/json')
        .end(
          JSON.stringify({ data: [{ id: 'scripted', max_model_len: scripted.contextLength, root: scripted.root }] }),
        );
    if (path !== '/v1/chat/completions') return fail(404, { detail: 'Not Found' })(response);
    const chunks = await request.toArray().catch(() => null);
    if (!chunks) return;
    const body = JSON.parse(Buffer.concat(chunks).toString());
    const text = partsOf(body)
      .flatMap((part) => part.text ?? [])
      .join('\n\n');
    const images = partsOf(body).flatMap((part) => part.image_url?.url ?? []);
    const seen = { body, text, images, url: request.url, headers: request.headers, at: performance.now() };
    const isProbe = /^Probe \d+\.|^Which number does the picture/.test(text);
    (isProbe ? scripted.probes : scripted.requests).push(seen);
    if (isProbe && !scriptsProbes) return stream([{ content: 'Yes.' }], 'stop', {})(response, body);
    scripted.mostInFlight = Math.max(scripted.mostInFlight, ++scripted.inFlight);
    const answer = await scripted.script(seen, scripted.requests.length);
    scripted.inFlight--;
    (typeof answer === 'string' ? stream([{ content: answer.slice(0, 5) }, { content: answer.slice(5) }]) : answer)(
      response,
      body,
    );
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  scripted.port = server.address().port;
  scripted.url = `${tls ? 'https' : 'http'}://127.0.0.1:${scripted.port}/v1`;
  scripted.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return scripted;
}
