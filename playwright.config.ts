import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 40_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    // Its windows share one display, and with it the focus and the clipboard. It starts first, to run beside the other.
    { name: 'electron', workers: 1, grep: /@electron|@both/ },
    { name: 'chromium', grepInvert: /@electron/ },
  ],
});
