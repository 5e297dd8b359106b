import { serveStatic } from '@hono/node-server/serve-static';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { Hono, type MiddlewareHandler } from 'hono';
import { InputError } from '../../core/common/errors.ts';
import { authorOf } from '../api/trpc.ts';
import { displayImage } from '../images/display.ts';
import { packagePath } from '../store/paths.ts';
import { api } from './api.ts';
import { eventStream } from './events.ts';
import { recoveryApi } from './recovery-routes.ts';
import type { Uploads } from './uploads.ts';
import type { WorkspaceHost } from './workspace-host.ts';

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

export function studioApp(host: WorkspaceHost, guard: MiddlewareHandler, uploads: Uploads): Hono {
  return new Hono()
    .use(guard)
    .use(async (context, next) => {
      await next();
      context.header('Content-Security-Policy', CONTENT_POLICY);
      context.header('X-Content-Type-Options', 'nosniff');
    })
    .all('/api/trpc/*', ({ req }) =>
      fetchRequestHandler({
        endpoint: '/api/trpc',
        req: req.raw,
        router: api,
        createContext: () => ({ engine: host.engine, workspace: host.engine.workspace, author: authorOf(req.raw) }),
        allowMethodOverride: true,
      }),
    )
    .all('/api/recovery/*', ({ req }) =>
      fetchRequestHandler({
        endpoint: '/api/recovery',
        req: req.raw,
        router: recoveryApi,
        createContext: () => ({ host }),
        allowMethodOverride: true,
      }),
    )
    .get('/api/events', (context) =>
      context.body(eventStream(host), 200, { 'Content-Type': 'application/x-ndjson', 'Cache-Control': 'no-store' }),
    )
    .get('/api/images/:hash{[0-9a-f]{64}}', async (context) => {
      const { bytes, type } = await displayImage(host.engine.workspace, context.req.param('hash'));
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
