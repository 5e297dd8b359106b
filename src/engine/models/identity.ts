import type { Profile } from '../../core/chat/profile.ts';
import { ServerFault } from './faults.ts';
import { connect } from './wire.ts';

/** Someone may put other weights behind an address while a run goes on. */
const TRUSTED_MS = 30_000;
const RETRY_MS = 2000;
const PATIENCE_MS = 10_000;

/** Who would answer a profile's requests: its servers' addresses, and the weights that they serve under the model's name. */
export class ServerIdentities {
  readonly #known = new Map<string, { until: number; identity: Promise<string | undefined> }>();

  /** Undefined while none of the servers answers. */
  of(profile: Profile, model: string, signal: AbortSignal): Promise<string | undefined> {
    const name = JSON.stringify([profile.name, model]);
    const known = this.#known.get(name);
    if (known && performance.now() < known.until) return known.identity;
    const entry = { until: Infinity, identity: identify(profile, model, signal) };
    this.#known.set(name, entry);
    void entry.identity.then((identity) => {
      entry.until = performance.now() + (identity ? TRUSTED_MS : RETRY_MS);
    });
    return entry.identity;
  }
}

async function identify(profile: Profile, model: string, signal: AbortSignal): Promise<string | undefined> {
  const weightsAt = async (url: string): Promise<string[]> => {
    // Where a server does not name its weights, only the profile's name tells two checkpoints apart.
    const unnamed = `profile ${profile.name}`;
    try {
      const served = await connect(profile, url, PATIENCE_MS).listModels(signal);
      return [served.find(({ id }) => id === model)?.root ?? unnamed];
    } catch (fault) {
      // The request that follows meets the same fault, and reports it. A server without a list of models has none.
      return fault instanceof ServerFault && fault.kind === 'misconfigured' ? [unnamed] : [];
    }
  };
  const urls = profile.servers.map(({ url }) => url).sort();
  const weights = [...new Set((await Promise.all(urls.map(weightsAt))).flat())].sort();
  return weights.length > 0 ? JSON.stringify([urls, weights]) : undefined;
}
