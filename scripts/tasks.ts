import { join } from 'node:path';
import { build, buildIfStale } from './build.ts';
import { ensureChromium } from './chromium.ts';
import { ensureTestElectron } from './electron.ts';
import { findProgram, hasDisplay, installPackages, ROOT, succeeds } from './programs.ts';

const args = process.argv.slice(2);
/** The tests start hundreds of processes and threads, which would each compile the same code. */
const COMPILE_CACHE = { NODE_COMPILE_CACHE: join(ROOT, 'node_modules/.cache/compiled') };

const TASKS: Record<string, (extra: string[]) => boolean> = {
  build,
  'build-if-stale': buildIfStale,
  package: (extra) => succeeds(['electron-builder', '--publish', 'never', ...extra]),
  format: () => succeeds(['biome', 'check', '--write']),
  lint: () => succeeds(['biome', 'check', '--error-on-warnings']),
  types: () => succeeds(['tsc']) && succeeds(['tsc', '-p', 'tsconfig.core.json']),
  boundaries: () => succeeds(['depcruise', 'src']),
  unit: (extra) => succeeds(['vitest', 'run', ...extra], COMPILE_CACHE),
  e2e: (extra) => withBrowsers(['playwright', 'test', ...extra], COMPILE_CACHE),
  browsers: () => withBrowsers([process.execPath, '--version']),
  'try-model': (extra) => succeeds(script('scripts/try-model.ts', extra)),
  'try-install': (extra) => succeeds(script('scripts/try-install.ts', extra)),
  'try-packaged': (extra) => withBrowsers(script('scripts/try-packaged.ts', extra)),
  fixture: (extra) => succeeds(script('scripts/write-fixture.ts', extra)),
  schema: () => succeeds(script('scripts/schema.ts')),
  screenshots: () => withBrowsers(script('scripts/screenshots.ts')),
  bench: (extra) => withBrowsers(script('bench/main.ts', extra)),
};

function script(file: string, extra: string[] = []): string[] {
  return [process.execPath, ...process.execArgv, file, ...extra];
}

/** Gives the command Chromium, and Electron with a display where they can be had. */
function withBrowsers(command: string[], more: NodeJS.ProcessEnv = {}): boolean {
  const chromium = ensureChromium();
  const electron = ensureTestElectron();
  if (electron && !hasDisplay() && !findProgram('xvfb-run')) installPackages('xvfb', 'xauth');
  const display = hasDisplay() ? [] : findProgram('xvfb-run') && ['xvfb-run', '-a', '-s', '-screen 0 1600x1000x24'];
  if (!electron || !display) {
    console.error(`SKIPPED: everything in Electron, because no ${electron ? 'display' : 'Electron'} can be had.`);
    if (process.env.GEOFORM_REQUIRE_ELECTRON) return false;
  }
  const env = { ...more, GEOFORM_CHROMIUM: chromium, GEOFORM_ELECTRON: display ? electron : undefined };
  return succeeds([...(display || []), ...command], env);
}

// What follows the tasks' names goes to the last of them, as in `npm run test:unit -- similarity`.
const names = args.filter((_, index) => args.slice(0, index + 1).every((arg) => Object.hasOwn(TASKS, arg)));
for (const name of names) {
  if (names.length > 1) console.error(`\n▸ ${name}`);
  if (!TASKS[name]?.(name === names.at(-1) ? args.slice(names.length) : [])) process.exit(1);
}
