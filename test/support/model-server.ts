import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';

/** What a script may answer: a reply's text, or one of the helpers below. */
export const fail =
  (status, body, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));

export const stream =
  (deltas, finish = 'stop') =>
  (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    for (const delta of deltas) send({ choices: [{ index: 0, delta, finish_reason: null }] });
    if (finish === 'stall') return;
    if (finish === 'cut') return response.write('\n', () => response.destroy());
    if (finish !== 'vanish') send({ choices: [{ index: 0, delta: {}, finish_reason: finish }] });
    send({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 10 } });
    response.end('data: [DONE]\n\n');
  };

const partsOf = (body) =>
  body.messages.flatMap(({ content }) => (typeof content === 'string' ? [{ text: content }] : content));

/** A server with the OpenAI API on loopback, whose replies a script decides. Its scores say nothing of any model. */
export async function scriptedServer(script, { key = undefined, port = 0, tls = undefined } = {}) {
  const scripted = {
    script,
    requests: [],
    inFlight: 0,
    mostInFlight: 0,
    url: '',
    port: 0,
    root: undefined,
    close: undefined,
  };
  const server = (tls ? createSecureServer : createServer)(tls ?? {}, async (request, response) => {
    if (key && request.headers.authorization !== `Bearer ${key}`) return fail(401, { error: 'Unauthorized' })(response);
    if (request.url === '/v1/models')
      return response
        .setHeader('content-type', 'application/json')
        .end(JSON.stringify({ data: [{ id: 'scripted', max_model_len: null, root: scripted.root }] }));
    if (request.url !== '/v1/chat/completions') return fail(404, { detail: 'Not Found' })(response);
    const chunks = await request.toArray().catch(() => null);
    if (!chunks) return;
    const body = JSON.parse(Buffer.concat(chunks).toString());
    const text = partsOf(body)
      .flatMap((part) => part.text ?? [])
      .join('\n\n');
    const images = partsOf(body).flatMap((part) => part.image_url?.url ?? []);
    const seen = { body, text, images, headers: request.headers, at: performance.now() };
    scripted.requests.push(seen);
    scripted.mostInFlight = Math.max(scripted.mostInFlight, ++scripted.inFlight);
    const answer = await scripted.script(seen, scripted.requests.length);
    scripted.inFlight--;
    (typeof answer === 'string' ? stream([{ content: answer.slice(0, 5) }, { content: answer.slice(5) }]) : answer)(
      response,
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
