import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  workers: 2,
  timeout: 180_000,
  // A test that passes the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  expect: { timeout: 40_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    // Its windows share one display, and with it the focus and the clipboard. It starts first, to run beside the other.
    { name: 'electron', workers: 1, grep: /@electron|@both/ },
    // To save time, CI runs the tests for both hosts in Electron alone, which it requires.
    { name: 'chromium', grepInvert: process.env.GEOFORM_REQUIRE_ELECTRON ? /@electron|@both/ : /@electron/ },
  ],
});
