import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';

/** Any port, since an SSH tunnel may end on another one. */
const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Lets in only the holder of the token, and no page from another origin, even one that resolves to this machine. */
export function guard(token: string): MiddlewareHandler {
  const isToken = (offered: string | undefined): boolean => timingSafeEqual(digest(offered ?? ''), digest(token));
  return async (context, next) => {
    const host = context.req.header('host') ?? '';
    const origin = context.req.header('origin');
    if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return context.text('Geoform Studio answers only its own pages, on this machine.', 403);
    }
    // Cookies do not tell ports apart, so two studios need two names.
    const cookie = `geoform-${new URL(`http://${host}`).port}`;
    if (context.req.path === '/' && isToken(context.req.query('token'))) {
      setCookie(context, cookie, token, { httpOnly: true, sameSite: 'Lax', path: '/' });
      return context.redirect('/');
    }
    const bearer = context.req.header('authorization')?.replace(/^Bearer /, '');
    if (isToken(bearer ?? getCookie(context, cookie))) return next();
    return context.text('Open the full address that Geoform Studio printed when it started, with its token.', 401);
  };
}
