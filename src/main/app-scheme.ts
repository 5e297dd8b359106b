import { protocol } from 'electron';
import type { EngineHost } from './engine-host.ts';

export const APP_URL = 'app://studio/';
const FORWARDED_HEADERS = ['content-type', 'geoform-author'];

/** Must run before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: 'app',
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ]);
}

/** The window's requests go to the engine with the token added here, so the page never holds it. */
export function forwardAppScheme(currentHost: () => EngineHost): void {
  protocol.handle('app', async (request) => {
    if (!request.url.startsWith(APP_URL)) return new Response(null, { status: 404 });
    try {
      const { origin, token } = await currentHost().connect();
      const { pathname, search } = new URL(request.url);
      return await fetch(origin + pathname + search, {
        method: request.method,
        signal: request.signal,
        headers: [
          ['authorization', `Bearer ${token}`],
          ...[...request.headers].filter(([name]) => FORWARDED_HEADERS.includes(name)),
        ],
        body: request.body ? await request.arrayBuffer() : null,
      });
    } catch (error) {
      return new Response((error as Error).message, { status: 503 });
    }
  });
}
