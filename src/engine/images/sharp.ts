import module from 'node:module';
import type { Sharp, SharpOptions } from 'sharp';

export const MAX_IMAGE_PIXELS = 50_000_000;

type SharpFactory = typeof import('sharp').default;

let loading: Promise<SharpFactory> | undefined;

/** The only place that loads sharp. Each thread loads its own, on first use. */
export async function openImage(bytes: Uint8Array, options: SharpOptions = {}): Promise<Sharp> {
  loading ??= load();
  return (await loading)(bytes, { autoOrient: true, limitInputPixels: MAX_IMAGE_PIXELS, failOn: 'error', ...options });
}

async function load(): Promise<SharpFactory> {
  if (process.versions.electron && process.platform === 'linux') hideNativeBuild();
  const { default: sharp } = await import('sharp');
  // Each image is decoded once, and the pool already keeps every core busy.
  sharp.cache(false);
  sharp.concurrency(1);
  return sharp;
}

/** The native build clashes with Electron's GLib on Linux. Without it, sharp falls back on WebAssembly. */
function hideNativeBuild(): void {
  // Not a named import: Node 22.12 lacks it, and Electron alone needs it.
  module.registerHooks({
    resolve(specifier, context, nextResolve) {
      if (!specifier.startsWith('@img/sharp-linux')) return nextResolve(specifier, context);
      throw Object.assign(new Error(`${specifier} is not used under Electron.`), { code: 'MODULE_NOT_FOUND' });
    },
  });
}
