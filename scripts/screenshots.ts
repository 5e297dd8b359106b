// Goes through the tutorial in Chromium, and takes its pictures: npm run screenshots

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import sharp from 'sharp';
import { ROOT } from './programs.ts';
import { launchInChromium } from './studio.ts';

const IMAGES = join(ROOT, 'docs/images');
const scratch = mkdtempSync(join(tmpdir(), 'geoform-'));
const { page, close } = await launchInChromium(join(scratch, 'workspace'), join(scratch, 'profile'), 'you');
const verdict = page.getByTestId('verdict');
const dialog = page.getByRole('dialog');

async function take(name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(800);
  await sharp(await page.screenshot())
    .png({ palette: true })
    .toFile(join(IMAGES, `${name}.png`));
}

async function open(id: string): Promise<void> {
  await page.getByRole('list', { name: 'Problems' }).getByText(id, { exact: true }).click();
  await expect(page.getByRole('heading', { name: id, exact: true })).toBeVisible();
  await expect(verdict).toHaveAttribute('aria-busy', 'false');
  await expect(page.getByText('Comparing the labels with the page')).toHaveCount(0, { timeout: 30_000 });
}

async function approve(): Promise<void> {
  await expect(verdict).toContainText('matches the key');
  await page.keyboard.press('Control+Enter');
}

try {
  mkdirSync(IMAGES, { recursive: true });
  await page.getByRole('button', { name: /sample/i }).click();
  await open('tangent');
  await take('annotate');

  await page.getByRole('button', { name: /^Audit/ }).click();
  await dialog.getByRole('button', { name: /^Audit/ }).click();
  await expect(dialog.getByRole('button', { name: 'Audit again' })).toBeVisible({ timeout: 30_000 });
  await take('audit');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+L');
  await page.getByRole('button', { name: 'Find proposals' }).click();
  await expect(page.getByRole('list', { name: 'Changes' })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText('Cleaning is done.')).toBeHidden({ timeout: 10_000 });
  await take('clean');
  await page.keyboard.press('Shift+Q');

  await open('angle-sum');
  await page.keyboard.press('Shift+I');
  const accept = page
    .locator('.panel')
    .getByRole('button', { name: /^Accept/ })
    .first();
  await expect(accept).toBeVisible({ timeout: 30_000 });
  await take('finding');
  await accept.click();
  await approve();

  await open('parallelogram');
  await page.locator('.cm-line', { hasText: 'Paralelogram' }).click({ position: { x: 20, y: 8 } });
  await page.keyboard.press('F4');
  await approve();
  await open('rectangle-diagonal');
  await page.locator('.cm-line', { hasText: 'Line(A, D)), 6' }).click({ position: { x: 20, y: 8 } });
  for (const key of ['Home', 'Shift+End', 'Backspace']) await page.keyboard.press(key);
  await approve();

  for (const key of ['Escape', 'Shift+O']) await page.keyboard.press(key);
  await expect(page.getByRole('heading', { name: 'Progress' })).toBeVisible();
  await page.getByRole('button', { name: 'Compare now' }).click();
  await expect(page.getByRole('button', { name: 'Compare now' })).toBeHidden({ timeout: 60_000 });
  await take('overview');
  await page.keyboard.press('Shift+Y');
  await page.getByLabel('Review state').selectOption({ index: 0 });
  await expect(page.getByText('of 20 problems')).toBeVisible();
  await page.locator('.tile', { hasText: 'exterior-angle' }).click();
  await expect(page.locator('.tile', { hasText: 'Not checked' })).toHaveCount(0, { timeout: 60_000 });
  await take('gallery');
  await page.getByRole('button', { name: /^Release/ }).click();
  await expect(dialog).toContainText('angle-sum');
  await take('release');

  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+A');
  await open('tangent');
  await page.getByRole('button', { name: 'More commands' }).click();
  await page.getByRole('button', { name: 'Make variants…' }).click();
  await expect(dialog.getByRole('article')).toHaveCount(4, { timeout: 60_000 });
  await take('variants');

  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+O');
  await page.getByRole('button', { name: 'Label…' }).click();
  await dialog.getByRole('button', { name: 'Label', exact: true }).click();
  await expect(dialog.getByRole('table', { name: 'Problems by cause' })).toBeVisible({ timeout: 60_000 });
  await take('label');
} finally {
  await close();
  rmSync(scratch, { recursive: true, force: true });
}
