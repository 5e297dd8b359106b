import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where the window and the command line both look, unless told otherwise. */
export function defaultWorkspace(): string {
  return process.env.GEOFORM_WORKSPACE || join(homedir(), 'geoform-workspace');
}

const thisFile = fileURLToPath(import.meta.url);

/** Tests and scripts run the source itself. */
export const IS_BUILT = !thisFile.endsWith('.ts');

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
export function workerFile(source: 'server/worker' | 'backups/backup-worker'): string {
  return !IS_BUILT ? packagePath('src/engine', `${source}.ts`) : packagePath('out/main', `${basename(source)}.js`);
}
