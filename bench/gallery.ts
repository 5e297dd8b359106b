import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { count } from '../src/core/common/numbers.ts';
import { randomStream } from '../src/core/common/random.ts';
import { takeBackup } from '../src/engine/backups/backups.ts';
import { Workspace } from '../src/engine/store/workspace.ts';
import { measureCommand } from './command.ts';
import { atMost, type Figure, latencyFigure } from './figure.ts';
import { DATASET, SEED, writeProblems } from './scale/problems.ts';
import { HOST, launch } from './window.ts';
import { inScratch } from './workspace.ts';

const PROBLEMS = 100_000;
/** The others are copies of these, since importing them all would take minutes. */
const IMPORTED = 1000;
/** At 60 frames a second, that is about four rows a second. */
const PIXELS_A_FRAME = 20;
const FRAMES = 300;
/** Where in the list each stretch of scrolling begins. */
const STARTS = [0, 0.5, 0.99];
const JUMPS = 40;
/** No more than one frame is missed. */
const LONGEST_FRAME_MS = 34;
const FRAME_WORK_MS = 16;
const JUMP_MS = 300;
const MOST_NODES = 10_000;

export function benchGallery(): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    const [source, workspace] = [join(scratch, 'source'), join(scratch, 'workspace')];
    writeProblems(source, IMPORTED);
    await measureCommand(workspace, ['import', source, '--name', DATASET]);
    copyProblems(workspace);
    return galleryFigures(workspace, join(scratch, 'profile'));
  });
}

function copyProblems(folder: string): void {
  const workspace = new Workspace(folder);
  const copy = (table: string, key: string, shifted: Record<string, string>): void => {
    const columns = workspace.column<string>('SELECT name FROM pragma_table_info(?)', table);
    const sql = `INSERT INTO ${table} SELECT ${columns.map((name) => shifted[name] ?? name)} FROM ${table} WHERE ${key} <= ${IMPORTED}`;
    for (let shift = IMPORTED; shift < PROBLEMS; shift += IMPORTED) workspace.run(sql, { shift });
  };
  workspace.transaction(() => {
    copy('problems', 'key', { key: 'key + @shift', position: 'position + @shift', id: 'CAST(id + @shift AS INTEGER)' });
    copy('formalizations', 'problem', { problem: 'problem + @shift' });
  });
  workspace.close();
}

async function galleryFigures(workspace: string, profile: string): Promise<Figure[]> {
  // Otherwise opening would take one in the background.
  takeBackup({ folder: workspace, kind: 'auto' });
  const { page, close } = await launch(workspace, profile);
  try {
    await page.getByRole('button', { name: 'Gallery', exact: true }).click();
    await page.locator('.tile-diagram').first().waitFor();
    const session = await page.context().newCDPSession(page);
    // Each picture is then fetched and decoded anew, as if no two were the same.
    await session.send('Network.enable');
    await session.send('Network.setCacheDisabled', { cacheDisabled: true });
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const workMs = async (): Promise<number> =>
      1000 *
      ((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0);

    const frames: Frame[] = [];
    let work = 0;
    for (const start of STARTS) {
      await jumpTo(page, start);
      const before = await workMs();
      frames.push(...(await scroll(page)));
      work += (await workMs()) - before;
    }
    const random = randomStream(SEED);
    const jumps: number[] = [];
    while (jumps.length < JUMPS) jumps.push(await jumpTo(page, random()));
    await session.send('HeapProfiler.collectGarbage');
    const { nodes } = await session.send('Memory.getDOMCounters');
    const intervals = frames.map(({ ms }) => ms);
    const blank = frames.filter(({ isFilled }) => !isFilled).length / frames.length;
    return [
      latencyFigure(
        `Between frames, scrolling in ${count(PROBLEMS, 'problem')} (${HOST})`,
        intervals,
        LONGEST_FRAME_MS,
      ),
      atMost("The page's processor time for a frame, on average", work / frames.length, FRAME_WORK_MS, ' ms'),
      { measure: 'Frames in which a tile in view is still empty', ours: `${(100 * blank).toFixed(1)}%` },
      latencyFigure('From a jump to a random place until every tile in view has its labels', jumps, JUMP_MS),
      atMost('DOM nodes afterwards', nodes, MOST_NODES, ''),
    ];
  } finally {
    await close();
  }
}

interface Frame {
  ms: number;
  isFilled: boolean;
}

function scroll(page: Page): Promise<Frame[]> {
  return page.locator('.grid').evaluate(
    async (grid, { frames, pixels }) => {
      const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
      const seen: { ms: number; isFilled: boolean }[] = [];
      for (let last = await nextFrame(); seen.length < frames; ) {
        grid.scrollTop += pixels;
        const now = await nextFrame();
        const isEmptyInView = (tile: HTMLElement): boolean => tile.offsetTop < grid.scrollTop + grid.clientHeight;
        const isFilled = ![...grid.querySelectorAll<HTMLElement>('.tile[aria-busy=true]')].some(isEmptyInView);
        seen.push({ ms: now - last, isFilled });
        last = now;
      }
      return seen;
    },
    { frames: FRAMES, pixels: PIXELS_A_FRAME },
  );
}

/** Gives the milliseconds until the tiles there are filled. */
function jumpTo(page: Page, share: number): Promise<number> {
  return page.locator('.grid').evaluate(async (grid, share) => {
    const started = performance.now();
    grid.scrollTop = share * (grid.scrollHeight - grid.clientHeight);
    const isThere = (): boolean => {
      const tiles = [...grid.querySelectorAll<HTMLElement>('.tile')];
      const isNear = tiles.some(({ offsetTop }) => Math.abs(offsetTop - grid.scrollTop) < grid.clientHeight);
      return isNear && tiles.every(({ ariaBusy }) => ariaBusy === 'false');
    };
    do await new Promise(requestAnimationFrame);
    while (!isThere());
    return performance.now() - started;
  }, share);
}
