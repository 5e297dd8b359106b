import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, chromium, type ElectronApplication, type Page } from '@playwright/test';
import { ensureChromium, QUIET_CHROMIUM } from './chromium.ts';
import { IS_ROOT, ROOT } from './programs.ts';

export const GEOFORM = join(ROOT, 'bin/geoform.js');

export interface RunningStudio {
  page: Page;
  /** Absent in a browser. */
  app?: ElectronApplication;
  close(): Promise<void>;
}

/** The built studio under Playwright's control, for the tests and the benchmark. `profile` holds browser storage. */
export async function launchInElectron(
  executablePath: string,
  workspace: string,
  profile: string,
): Promise<RunningStudio> {
  const args = [ROOT, `--workspace=${workspace}`, `--user-data-dir=${profile}`, ...(IS_ROOT ? ['--no-sandbox'] : [])];
  const app = await _electron.launch({ executablePath, args });
  return { app, page: await app.firstWindow(), close: () => app.close() };
}

export async function launchInChromium(workspace: string, profile: string): Promise<RunningStudio> {
  const server = spawn(process.execPath, [GEOFORM, 'serve', '-w', workspace], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  const stopServer = async (): Promise<void> => {
    server.kill();
    await exited;
  };
  try {
    const [address] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
    if (typeof address !== 'string') throw new Error(`geoform serve ended with status ${address}.`);
    const options = { executablePath: ensureChromium(), args: QUIET_CHROMIUM, viewport: { width: 1500, height: 900 } };
    const browser = await chromium.launchPersistentContext(profile, options);
    const page = browser.pages()[0] ?? (await browser.newPage());
    await page.goto(address);
    return { page, close: () => browser.close().finally(stopServer) };
  } catch (error) {
    await stopServer();
    throw error;
  }
}
