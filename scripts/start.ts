import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buildIfStale } from './build.ts';
import { findElectron } from './electron.ts';
import { hasDisplay, IS_ROOT, ROOT } from './programs.ts';
import { GEOFORM } from './serving.ts';

/** An Electron that fails sooner than this never showed its window. */
const STARTUP_MS = 10_000;

const args = process.argv.slice(2);
let isStopping = false;

async function run(program: string, programArgs: string[]): Promise<number> {
  // Editors built on Electron leave this set in their terminals, and it would turn Electron into plain Node.
  const child = spawn(program, programArgs, {
    stdio: 'inherit',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      isStopping = true;
      child.kill(signal);
    });
  }
  const [code] = await once(child, 'exit').catch(() => [1]);
  return code ?? 1;
}

/** Returns why there is no window, or exits with the window. */
async function openWindow(): Promise<string> {
  if (!hasDisplay()) return 'There is no display';
  const electron = findElectron();
  if (!electron) return 'Electron could not be downloaded';
  const started = Date.now();
  const code = await run(electron, [ROOT, ...(IS_ROOT ? ['--no-sandbox'] : []), ...args]);
  if (code === 0 || isStopping || Date.now() - started > STARTUP_MS) process.exit(code);
  return 'Electron could not start';
}

if (!buildIfStale()) process.exit(1);
console.error(`${await openWindow()}, so the studio is served to a browser instead.`);
process.exit(await run(process.execPath, [GEOFORM, 'serve', ...args]));
