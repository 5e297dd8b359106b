import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, clipboard, safeStorage } from 'electron';

/** By the server's origin. */
export type Keys = Record<string, string>;

const keysFile = (): string => join(app.getPath('userData'), 'keys');

let keys: Keys | undefined;

/** On Linux without a keyring, Electron would only pretend to encrypt. */
async function hasSecretStore(): Promise<boolean> {
  if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') return false;
  return safeStorage.isAsyncEncryptionAvailable();
}

/** Undefined while the keyring is locked. */
async function readKeys(): Promise<Keys | undefined> {
  if (keys || !existsSync(keysFile())) return keys ?? {};
  try {
    keys = JSON.parse((await safeStorage.decryptStringAsync(readFileSync(keysFile()))).result);
  } catch {
    // The next request tries again.
  }
  return keys;
}

export async function storedKeys(): Promise<Keys> {
  return (await readKeys()) ?? {};
}

/** The key comes from the clipboard, so that the page never holds it. Returns what to tell the user. */
export async function changeKey(urls: string[], action: 'paste' | 'forget'): Promise<string> {
  const key = action === 'paste' ? (await clipboard.readText()).trim() : undefined;
  if (key !== undefined && !/^[!-~]{1,4096}$/.test(key))
    return 'The clipboard does not hold a key. Copy the key, then try again.';
  const [stored, isLasting] = [await readKeys(), await hasSecretStore()];
  if (!stored && isLasting)
    return `The stored keys cannot be read, and would be lost. Unlock the keyring, or delete ${keysFile()}.`;
  const changed = { ...stored };
  for (const { origin } of urls.map((url) => new URL(url))) {
    if (key === undefined) delete changed[origin];
    else changed[origin] = key;
  }
  keys = changed;
  if (isLasting) writeFileSync(keysFile(), await safeStorage.encryptStringAsync(JSON.stringify(keys)), { mode: 0o600 });
  if (key === undefined) return 'The key is forgotten.';
  return isLasting
    ? "The key is in the system's secret store."
    : 'This system has no secret store, so the key is kept only until the window closes. An environment variable lasts.';
}
