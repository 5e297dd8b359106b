import type { Profile } from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';

/** By the server's origin, so that no profile can send one elsewhere. Only in memory: Electron's main hands them over. */
let storedKeys: Record<string, string> = {};

export function setStoredKeys(keys: Record<string, string>): void {
  storedKeys = keys;
}

export function hasStoredKey(url: string): boolean {
  return Object.hasOwn(storedKeys, new URL(url).origin);
}

export function keyFor({ keyVariable, name }: Profile, url: string): string | undefined {
  const key = (keyVariable && process.env[keyVariable]?.trim()) || storedKeys[new URL(url).origin];
  if (!key && keyVariable)
    throw new InputError(`The endpoint "${name}" takes its key from ${keyVariable}, which is not set.`);
  // This is checked here, since the error for an invalid header would quote the key.
  if (key && !/^[!-~]+$/.test(key))
    throw new InputError(`The key of "${name}" has spaces or other characters that no key has.`);
  return key;
}
