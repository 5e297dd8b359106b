import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const thisFile = fileURLToPath(import.meta.url);

/** A path inside the installed package, whether this code runs from `src` or from the build. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(thisFile);
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, ...parts);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}

/** `source` is below `src/engine`. The build has each worker as an input of the same name. */
export function workerFile(source: 'jobs/worker' | 'upkeep/chore-worker'): string {
  return thisFile.endsWith('.ts')
    ? packagePath('src/engine', `${source}.ts`)
    : packagePath('out/main', `${basename(source)}.js`);
}
