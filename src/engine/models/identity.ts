import type { Profile, Served } from '../../core/chat/profile.ts';
import { ServerFault } from './faults.ts';
import { Connection, findModel, type ServedModel } from './wire.ts';

/** A server is asked again after this long, since someone may load other weights while a run goes on. */
const TRUSTED_MS = 30_000;
const RETRY_MS = 500;

/** The servers and weights that would answer a profile's requests. */
export interface Identity extends Omit<Served, 'leftOut'> {
  /** The servers' addresses and weights, for the cache. */
  key: string;
}

export class ServerIdentities {
  readonly #known = new Map<string, { until: number; identity: Promise<Identity | undefined> }>();

  /** Undefined while none of the servers answers. */
  of(profile: Profile, model: string, signal: AbortSignal): Promise<Identity | undefined> {
    const name = JSON.stringify([profile.name, profile.servers, model]);
    const known = this.#known.get(name);
    if (known && performance.now() < known.until) return known.identity;
    const entry = { until: Infinity, identity: identify(profile, model, signal) };
    this.#known.set(name, entry);
    void entry.identity.then((identity) => {
      entry.until = performance.now() + (identity ? TRUSTED_MS : RETRY_MS);
    });
    return entry.identity;
  }

  /** A server may come back from an outage with other weights, or another context. */
  forget(): void {
    for (const entry of this.#known.values()) entry.until = Math.min(entry.until, performance.now() + RETRY_MS);
  }
}

async function identify(profile: Profile, model: string, signal: AbortSignal): Promise<Identity | undefined> {
  const servedAt = async (url: string): Promise<Partial<ServedModel>[]> => {
    try {
      return [findModel(await new Connection(profile, url).listModels(signal), model) ?? {}];
    } catch (fault) {
      // The request that follows meets the same fault, and reports it. A server without a list of models has none.
      return fault instanceof ServerFault && ['misconfigured', 'rejected'].includes(fault.kind) ? [{}] : [];
    }
  };
  const urls = profile.servers.map(({ url }) => url).sort();
  const served = (await Promise.all(urls.map(servedAt))).flat();
  if (served.length === 0) return undefined;
  // Where a server does not name its weights, only the profile's name tells two checkpoints apart.
  const named = [...new Set(served.map(({ root }) => root ?? `profile ${profile.name}`))].sort();
  const lengths = served.flatMap(({ contextLength }) => contextLength ?? []);
  // Ollama lists this owner. Its key differs, so that old replies to prompts that it may have cut are not reused.
  const checked = served.some(({ owner }) => owner === 'library') ? ['checked'] : [];
  return {
    key: JSON.stringify([urls, named, ...checked]),
    weights: [...new Set(served.flatMap(({ root }) => root ?? []))].sort(),
    contextLength: lengths.length > 0 ? Math.min(...lengths) : null,
  };
}
