import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
/** Any port, since an SSH tunnel may end on another one. */
const HOST = /^([\w.-]+|\[[\da-f:.]+\])(?::(\d+))?$/;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/**
 * Lets in only the holder of the token, and no page from another origin, even one that resolves to this machine.
 * `names` are those that the server goes by beyond loopback.
 */
export function guard(token: string, names: readonly string[] = []): MiddlewareHandler {
  const known = new Set([...LOOPBACK_NAMES, ...names.map((name) => name.toLowerCase())]);
  const isToken = (offered: string | undefined): boolean => timingSafeEqual(digest(offered ?? ''), digest(token));
  return async (context, next) => {
    const host = context.req.header('host')?.toLowerCase() ?? '';
    const [, name = '', port = ''] = HOST.exec(host) ?? [];
    if (!known.has(name))
      return context.text(
        'Geoform Studio does not go by this name. See --host and --allow-host of geoform serve.',
        403,
      );
    if (isForeign(context, host)) return context.text('Geoform Studio answers only its own pages.', 403);
    // Cookies do not tell ports apart, so two studios need two names.
    const cookie = `geoform-${port}`;
    if (context.req.path === '/' && isToken(context.req.query('token'))) {
      setCookie(context, cookie, token, { httpOnly: true, sameSite: 'Lax', path: '/' });
      return context.redirect('/');
    }
    const bearer = context.req.header('authorization')?.replace(/^Bearer /, '');
    if (isToken(bearer ?? getCookie(context, cookie))) return next();
    return context.text('Open the full address that Geoform Studio printed when it started, with its token.', 401);
  };
}

function isForeign({ req }: Context, host: string): boolean {
  const origin = req.header('origin');
  // With https, a proxy in front holds the certificate.
  if (origin !== undefined) return origin !== `http://${host}` && origin !== `https://${host}`;
  // A link or an image sends no origin, and one on another port of this machine even has the cookie.
  return req.path !== '/' && /^(?:same|cross)-site$/.test(req.header('sec-fetch-site') ?? '');
}
