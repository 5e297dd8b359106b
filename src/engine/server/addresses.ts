import { isIPv6 } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';

export const LOOPBACK = '127.0.0.1';
const EVERY_INTERFACE = ['0.0.0.0', '::'];

/** The names in a URL that lead to a server listening on `host`. The first is the one to print. */
export function namesOf(host: string): string[] {
  if (/^(?:localhost|127\.[\d.]+|::1)$/.test(host)) return [inUrl(host)];
  if (!EVERY_INTERFACE.includes(host)) return [inUrl(host), hostname()];
  const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return [hostname(), ...interfaces.map(({ address }) => inUrl(address))];
}

function inUrl(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}
