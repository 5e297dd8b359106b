import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, clipboard, safeStorage } from 'electron';

/** By the server's origin. */
export type Keys = Record<string, string>;

const keysFile = (): string => join(app.getPath('userData'), 'keys');

let keys: Keys | undefined;

/** On Linux without a keyring, Electron would only pretend to encrypt. */
function hasSecretStore(): boolean {
  return (
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text')
  );
}

export function storedKeys(): Keys {
  try {
    keys ??= JSON.parse(safeStorage.decryptString(readFileSync(keysFile()))) as Keys;
  } catch {
    // None was stored yet, or the keyring is locked.
    keys = {};
  }
  return keys;
}

/** The key comes from the clipboard, so that the page never holds it. Returns what to tell the user. */
export async function changeKey(urls: string[], action: 'paste' | 'forget'): Promise<string> {
  const key = action === 'paste' ? (await clipboard.readText()).trim() : undefined;
  if (key !== undefined && !/^[!-~]{1,4096}$/.test(key))
    return 'The clipboard does not hold a key. Copy the key, then try again.';
  const changed = { ...storedKeys() };
  for (const { origin } of urls.map((url) => new URL(url))) {
    if (key === undefined) delete changed[origin];
    else changed[origin] = key;
  }
  keys = changed;
  if (hasSecretStore()) writeFileSync(keysFile(), safeStorage.encryptString(JSON.stringify(keys)), { mode: 0o600 });
  if (key === undefined) return 'The key is forgotten.';
  return hasSecretStore()
    ? "The key is in the system's secret store."
    : 'This system has no secret store, so the key is kept only until the window closes. An environment variable lasts.';
}
