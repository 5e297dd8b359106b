import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { launchInChromium, launchInElectron, type RunningStudio } from '../../scripts/studio.ts';
import { geoform } from '../support/cli.ts';

// A test without one of these runs in Chromium alone: the page is the same in Electron.
export const BOTH_HOSTS = { tag: '@both' };
export const ELECTRON_ONLY = { tag: '@electron' };

/** Imported once by each worker, since a copy is far quicker than an import. */
let sampleWorkspace: string | undefined;

/** The studio on a fresh workspace, with the steps that many tests share. */
class Studio {
  folder = mkdtempSync(join(tmpdir(), 'geoform-e2e-'));
  workspace = join(this.folder, 'workspace');
  pageErrors: Error[] = [];
  running?: RunningStudio;
  electron?: string;

  get page() {
    return this.running.page;
  }
  get verdict() {
    return this.page.getByTestId('verdict');
  }
  get similarity() {
    return this.page.getByTestId('similarity');
  }
  get canvas() {
    return this.page.getByRole('img', { name: 'Diagram', exact: true });
  }

  cli(...args: string[]) {
    const result = geoform(...args, '-w', this.workspace, '--json');
    expect(result.status, result.stderr).toBe(0);
    return result;
  }

  /** Also restarts. */
  async start() {
    await this.running?.close();
    const profile = join(this.folder, 'profile');
    this.running = await (this.electron
      ? launchInElectron(this.electron, this.workspace, profile)
      : launchInChromium(this.workspace, profile));
    this.page.on('pageerror', (error) => this.pageErrors.push(error));
    await expect(this.page.getByRole('heading', { name: 'Geoform Studio' })).toBeVisible();
    return this.page;
  }

  async startOnSample(id: string) {
    if (sampleWorkspace && !existsSync(this.workspace)) cpSync(sampleWorkspace, this.workspace, { recursive: true });
    else this.cli('import', '--sample');
    await this.start();
    await this.open(id);
    return this.page;
  }

  async open(id: string) {
    const search = this.page.getByRole('searchbox');
    await search.fill(id);
    await this.page.getByRole('list', { name: 'Problems' }).getByText(id, { exact: true }).click();
    await this.showing(id);
    await search.fill('');
    await search.blur();
    await expect(this.verdict).toHaveAttribute('aria-busy', 'false');
  }

  async showing(id: string) {
    await expect(this.page.getByRole('heading', { name: id, exact: true })).toBeVisible();
    // Opening a problem reads its diagram, and its findings and repairs change when that is done.
    await expect(this.page.getByText('Comparing the labels with the page')).toHaveCount(0);
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Runs a command from the palette, and returns the dialog that it may open. */
  async command(title: string) {
    await this.press('Escape', 'Control+k');
    await this.page.locator(`[cmdk-item][data-value="${title}"]`).click();
    await expect(this.page.locator('[cmdk-root]')).toHaveCount(0);
    return this.page.getByRole('dialog');
  }

  async chooseFile(button: string, file: string) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.page.getByRole('button', { name: button }).click();
    await (await chooser).setFiles(file);
  }

  async select(names: string) {
    await this.press('s');
    await this.page.keyboard.type(names);
    await this.press('Enter');
    await expect(this.page.getByLabel('Selected keypoints')).not.toBeFocused();
  }

  async position(name: string) {
    await this.select(name);
    const [x, y] = await Promise.all(
      ['x', 'y'].map((axis) => this.page.getByRole('textbox', { name: axis, exact: true }).inputValue()),
    );
    return { x: Number(x), y: Number(y) };
  }

  async onScreen(place: { x: number; y: number }): Promise<[number, number]> {
    const box = await this.canvas.boundingBox();
    const { x, y, zoom } = JSON.parse(await this.canvas.getAttribute('data-viewport'));
    return [box.x + x + place.x * zoom, box.y + y + place.y * zoom];
  }

  /** In image pixels. */
  async drag(from: { x: number; y: number }, to: { x: number; y: number }, beforeRelease?: () => Promise<void>) {
    await this.page.mouse.move(...(await this.onScreen(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.onScreen(to)), { steps: 4 });
    await beforeRelease?.();
    await this.page.mouse.up();
  }

  literal(text: string) {
    return this.page.locator('.cm-line', { hasText: text });
  }

  /** Puts the cursor at the end of a literal. */
  async goTo(text: string) {
    await this.literal(text).click({ position: { x: 20, y: 8 } });
    await this.press('End');
  }

  /** Types another last argument. */
  async retype(text: string, old: string, typed: string) {
    await this.goTo(text);
    await this.press('ArrowLeft', ...[...old].map(() => 'Backspace'));
    await this.page.keyboard.type(typed);
  }

  async saved() {
    await expect(this.page.getByTestId('save-state')).toHaveText('Saved');
  }
}

export const test = base.extend<{ studio: Studio }, { sample: string }>({
  sample: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const studio = new Studio();
      studio.cli('import', '--sample');
      sampleWorkspace = studio.workspace;
      await use(sampleWorkspace);
      rmSync(studio.folder, { recursive: true, force: true });
    },
    { scope: 'worker', auto: true },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  studio: async ({}, use, { project }) => {
    const studio = new Studio();
    if (project.name === 'electron') {
      studio.electron = process.env.GEOFORM_ELECTRON;
      base.skip(!studio.electron, 'no Electron or no display can be had');
    }
    await use(studio);
    await studio.running?.close();
    rmSync(studio.folder, { recursive: true, force: true });
    expect(studio.pageErrors).toEqual([]);
  },
});

export { expect };
