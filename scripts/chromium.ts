import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findProgram, installPackages, succeeds } from './programs.ts';

/** Keeps the browser from calling home. */
export const QUIET_CHROMIUM = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

function findChromium(): string | undefined {
  const known = [
    process.env.GEOFORM_CHROMIUM,
    chromium.executablePath(),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ];
  return known.find((path) => path && existsSync(path)) ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
}

export function ensureChromium(): string {
  if (!findChromium()) installPackages('chromium', 'fonts-dejavu-core');
  if (!findChromium()) succeeds(['playwright', 'install', 'chromium']);
  const found = findChromium();
  if (!found)
    throw new Error('No Chromium was found or could be installed. Install one, or name it in GEOFORM_CHROMIUM.');
  return found;
}
