import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const thisFile = fileURLToPath(import.meta.url);

/** A path inside the installed package, whether this code runs from `src` or from the build. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(thisFile);
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, ...parts);
}

export function workerFile(): string {
  return thisFile.endsWith('.ts') ? packagePath('src/engine/jobs/worker.ts') : packagePath('out/main/worker.js');
}
