import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { _electron, chromium, type ElectronApplication, type Page } from '@playwright/test';
import { ensureChromium, QUIET_CHROMIUM } from './chromium.ts';
import { IS_ROOT, ROOT } from './programs.ts';
import { startServing } from './serving.ts';

export interface RunningStudio {
  page: Page;
  /** Absent in a browser. */
  app?: ElectronApplication;
  /** Absent in Electron. */
  address?: string;
  close(): Promise<void>;
}

/** The built studio under Playwright's control, for the tests and the benchmark. `profile` holds browser storage. */
export async function launchInElectron(
  executablePath: string,
  workspace: string,
  profile: string,
): Promise<RunningStudio> {
  // A packaged build has the app inside it.
  const source = existsSync(join(dirname(executablePath), 'resources/app')) ? [] : [ROOT];
  const args = [
    ...source,
    `--workspace=${workspace}`,
    `--user-data-dir=${profile}`,
    ...(IS_ROOT ? ['--no-sandbox'] : []),
  ];
  const app = await _electron.launch({ executablePath, args });
  return { app, page: await app.firstWindow(), close: () => app.close() };
}

export async function launchInChromium(
  workspace: string,
  profile: string,
  author = userInfo().username,
): Promise<RunningStudio> {
  const server = startServing(workspace);
  const stopServer = (): Promise<void> => server.stop();
  try {
    const address = (await server.ready)?.url;
    if (!address) throw new Error(`geoform serve ended with status ${server.child.exitCode}.`);
    const options = { executablePath: ensureChromium(), args: QUIET_CHROMIUM, viewport: { width: 1500, height: 900 } };
    const browser = await chromium.launchPersistentContext(profile, options);
    const page = browser.pages()[0] ?? (await browser.newPage());
    // A browser is asked for a name until it has one.
    const named = JSON.stringify({ state: { author }, version: 0 });
    if (author)
      await browser.addInitScript(
        (stored) => localStorage.setItem('preferences', localStorage.getItem('preferences') ?? stored),
        named,
      );
    await page.goto(address);
    return { page, address, close: () => browser.close().finally(stopServer) };
  } catch (error) {
    await stopServer();
    throw error;
  }
}
