import { BlockList, isIP } from 'node:net';
import { InputError } from '../../core/common/errors.ts';

/** A proxy would take these for its own machine. Servers print 0.0.0.0 as their address, and it leads here too. */
const THIS_MACHINE = ['localhost', '127.0.0.0/8', '::1', '0.0.0.0', '::'];

/** The proxy that the environment names for an address. The variables are read as curl reads them. */
export function proxyFor(address: string): URL | undefined {
  const url = new URL(address);
  const variable = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const named = setting(variable);
  const direct = [...THIS_MACHINE, ...setting('NO_PROXY').split(/[\s,;]+/)];
  if (named === '' || direct.some((entry) => covers(entry.toLowerCase(), url))) return undefined;
  const proxy = URL.parse(named.includes('://') ? named : `http://${named}`);
  // The message leaves the value out, since it may hold a password.
  if (!proxy || !/^https?:$/.test(proxy.protocol))
    throw new InputError(
      `${variable} is not the address of an HTTP proxy. Correct it, or add ${url.hostname} to NO_PROXY.`,
    );
  return proxy;
}

function setting(variable: string): string {
  return (process.env[variable.toLowerCase()] || process.env[variable] || '').trim();
}

/** An entry is `*`, a domain, an IP address or a range such as 10.0.0.0/8. A port may follow a domain or an address. */
function covers(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const [, place = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port !== undefined && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const [name = '', bits] = bareHost(place).split('/');
  const host = bareHost(url.hostname);
  if (!isIP(host)) return name !== '' && `.${host}`.endsWith(`.${name}`);
  const widest = isIP(name) === 4 ? 32 : 128;
  if (!isIP(name) || !/^\d*$/.test(bits ?? '') || Number(bits) > widest) return false;
  const range = new BlockList();
  range.addSubnet(name, Number(bits || widest), familyOf(name));
  return range.check(host, familyOf(host));
}

function bareHost(host: string): string {
  return host.replace(/^\*?\.|[[\]]|\.$/g, '');
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 4 ? 'ipv4' : 'ipv6';
}
