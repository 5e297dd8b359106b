import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { Hono } from 'hono';
import type { Engine } from '../engine.ts';
import { InputError } from '../errors.ts';
import { displayImage } from '../images/display.ts';
import { packagePath } from '../paths.ts';
import { Uploads } from '../transfer/uploads.ts';
import { api } from './api.ts';
import { eventStream } from './events.ts';
import { guard } from './guard.ts';

/** Inline styles are what KaTeX, CodeMirror and fabric lay out with. */
const CONTENT_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export interface StudioServer {
  origin: string;
  token: string;
  /** What a person opens in a browser. */
  address: string;
  close(): Promise<void>;
}

/** Serves the studio on loopback. Port 0 takes any free one. */
export async function startServer(engine: Engine, port = 0): Promise<StudioServer> {
  const token = randomBytes(24).toString('base64url');
  const uploads = new Uploads();
  const server = serve({ fetch: studioApp(engine, token, uploads).fetch, port, hostname: '127.0.0.1' }) as Server;
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      `Cannot listen on port ${port}: ${error.code === 'EADDRINUSE' ? 'it is in use' : error.message}.`,
    );
  });
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    token,
    address: `${origin}/?token=${token}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      uploads.clear();
    },
  };
}

function studioApp(engine: Engine, token: string, uploads: Uploads): Hono {
  const { workspace } = engine;
  return new Hono()
    .use(guard(token))
    .use(async (context, next) => {
      await next();
      context.header('Content-Security-Policy', CONTENT_POLICY);
      context.header('X-Content-Type-Options', 'nosniff');
    })
    .all('/api/trpc/*', (context) =>
      fetchRequestHandler({
        endpoint: '/api/trpc',
        req: context.req.raw,
        router: api,
        createContext: () => ({ engine, workspace }),
        allowMethodOverride: true,
      }),
    )
    .get('/api/events', (context) =>
      context.body(eventStream(engine), 200, { 'Content-Type': 'application/x-ndjson', 'Cache-Control': 'no-store' }),
    )
    .get('/api/images/:hash{[0-9a-f]{64}}', async (context) => {
      const { bytes, type } = await displayImage(workspace, context.req.param('hash'));
      return context.body(new Uint8Array(bytes), 200, {
        'Content-Type': type,
        'Cache-Control': 'private, max-age=31536000, immutable',
      });
    })
    .put('/api/uploads', async (context) =>
      context.json(await uploads.receive(context.req.query('name') ?? '', context.req.raw.body ?? [])),
    )
    .get('*', serveStatic({ root: packagePath('out/renderer') }))
    .onError((error, context) => context.text(error.message, error instanceof InputError ? 400 : 500));
}
