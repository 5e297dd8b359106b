import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { launchInChromium, launchInElectron, type RunningStudio } from '../scripts/studio.ts';
import { type Figure, latencyFigure } from './figure.ts';
import { type Latency, timeKey } from './stopwatch.ts';
import { DATASET, withGeometry3k } from './workspace.ts';

const PROBLEMS = 100;
const KEYSTROKES_PER_PROBLEM = 4;
/** About a hundred words a minute. */
export const PAUSE_MS = 120;
export const NEXT_PROBLEM_TARGET_MS = 50;
const KEYSTROKE_TARGET_MS = 16;
export const WHOLE_PROBLEM = ['.canvas', '.question h2'];
const ERRORS_AND_SIMILARITY = ['.message.error', '[data-testid=similarity]'];

const ELECTRON = process.env.GEOFORM_ELECTRON;
export const HOST = ELECTRON ? 'Electron' : 'Chromium';

export function launch(workspace: string, profile: string): Promise<RunningStudio> {
  return ELECTRON ? launchInElectron(ELECTRON, workspace, profile) : launchInChromium(workspace, profile);
}

export function benchWindow(dataFolder: string): Promise<Figure[]> {
  return withGeometry3k(dataFolder, async (workspace, scratch) => {
    const { page, close } = await launch(workspace, join(scratch, 'profile'));
    try {
      await page.locator('.canvas[data-painted]').waitFor();
      const idle = await walk(page, HOST);
      await keepSolving(page);
      return [...idle, ...(await walk(page, `${HOST}, while a batch runs`))];
    } finally {
      await close();
    }
  });
}

/** Goes through the problems in order, and in each breaks and mends the goal by its last bracket. */
async function walk(page: Page, condition: string): Promise<Figure[]> {
  const moves: Latency[] = [];
  const keystrokes: Latency[] = [];
  while (moves.length < PROBLEMS) {
    moves.push(await timeKey(page, 'j', WHOLE_PROBLEM));
    await sleep(PAUSE_MS);
    if (
      (await page.locator('.cm-line', { hasText: /^Find/ }).count()) === 0 ||
      (await page.locator('.message.error').count()) > 0
    )
      continue;
    for (const key of ['q', 'Control+End']) await page.keyboard.press(key);
    await sleep(PAUSE_MS);
    for (let count = 0; count < KEYSTROKES_PER_PROBLEM; count++) {
      keystrokes.push(await timeKey(page, count % 2 === 0 ? 'Backspace' : ')', ERRORS_AND_SIMILARITY));
      await sleep(PAUSE_MS);
    }
    await page.keyboard.press('Escape');
  }
  const figure = (measure: string, times: number[], limit?: number): Figure =>
    latencyFigure(`${measure} (${condition})`, times, limit);
  return [
    figure(
      'Next problem painted',
      moves.map(({ painted }) => painted),
      NEXT_PROBLEM_TARGET_MS,
    ),
    figure(
      'Keystroke to errors and similarity',
      keystrokes.map(({ ready }) => ready),
      KEYSTROKE_TARGET_MS,
    ),
    figure(
      'The same, to the end of the next frame',
      keystrokes.map(({ painted }) => painted),
    ),
  ];
}

/** Solves all of Geometry3K, again and again, until the window closes. */
async function keepSolving(page: Page): Promise<void> {
  await page.evaluate(async (dataset) => {
    const call = async (route: string, input: unknown): Promise<{ status?: string }> => {
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(input) };
      return (await (await fetch(`/api/trpc/${route}`, request)).json()).result.data;
    };
    let run = await call('runs.solve', { dataset });
    setInterval(async () => {
      if ((await call('jobs.read', run)).status !== 'running') run = await call('runs.solve', { dataset });
    }, 400);
  }, DATASET);
  await page.getByRole('progressbar', { name: 'Solving' }).waitFor();
}
