import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from '@playwright/test';
import { count } from '../../src/core/common/numbers.ts';
import { takeBackup } from '../../src/engine/backups/backups.ts';
import { atMost, type Figure, latencyFigure, percentile } from '../figure.ts';
import { timeKey } from '../stopwatch.ts';
import { HOST, launch, NEXT_PROBLEM_TARGET_MS, PAUSE_MS, WHOLE_PROBLEM } from '../window.ts';

const OPENINGS = 3;
const OPEN_SECONDS = 2;
const TIMED_PROBLEMS = 100;
/** By then the caches are full and the code is compiled. */
const WARM_UP_PROBLEMS = 400;
const WALKED_PROBLEMS = 2000;
/** What may come and go with the problem on screen. */
const MOST_GROWTH = 1.1;

type Memory = Record<'heap after collection, MB' | 'DOM nodes' | 'open bitmaps', number>;

export async function windowFigures(workspace: string, profile: string): Promise<Figure[]> {
  // Otherwise the first opening would take one in the background.
  takeBackup({ folder: workspace, kind: 'auto' });
  const openings: number[] = [];
  const figures: Figure[] = [];
  while (openings.length < OPENINGS) {
    const started = performance.now();
    const { page, close } = await launch(workspace, profile);
    try {
      await page.waitForFunction(() => document.querySelector('.canvas[data-painted]'));
      if (openings.push((performance.now() - started) / 1000) === OPENINGS) figures.push(...(await walk(page)));
    } finally {
      await close();
    }
  }
  const opening = `From launching ${HOST} to the first problem painted (median of ${openings.map((each) => each.toFixed(2)).join(', ')})`;
  return [atMost(opening, percentile(openings, 0.5), OPEN_SECONDS, ' s'), ...figures];
}

async function walk(page: Page): Promise<Figure[]> {
  const session = await page.context().newCDPSession(page);
  const next = async (): Promise<number> => (await timeKey(page, 'j', WHOLE_PROBLEM)).painted;
  const times: number[] = [];
  while (times.length < TIMED_PROBLEMS) {
    await sleep(PAUSE_MS);
    times.push(await next());
  }
  const memoryAfter = async (problems: number): Promise<Memory> => {
    for (let step = 0; step < problems; step++) await next();
    return memoryOf(session);
  };
  const [before, after] = [await memoryAfter(WARM_UP_PROBLEMS - TIMED_PROBLEMS), await memoryAfter(WALKED_PROBLEMS)];
  return [
    latencyFigure(`Next problem painted (${HOST})`, times, NEXT_PROBLEM_TARGET_MS),
    ...(Object.keys(before) as (keyof Memory)[]).map((name) => ({
      measure: `The window before and after ${count(WALKED_PROBLEMS, 'problem')}: ${name}`,
      ours: [before, after].map((memory) => Number(memory[name].toFixed(1))).join(', '),
      target: { text: `≤ ${MOST_GROWTH}×`, met: after[name] <= MOST_GROWTH * before[name] },
    })),
  ];
}

async function memoryOf(session: CDPSession): Promise<Memory> {
  await sleep(1000);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes } = await session.send('Memory.getDOMCounters');
  const objectGroup = 'bitmaps';
  const prototype = await session.send('Runtime.evaluate', { expression: 'ImageBitmap.prototype', objectGroup });
  const prototypeObjectId = prototype.result.objectId as string;
  const { objects } = await session.send('Runtime.queryObjects', { prototypeObjectId, objectGroup });
  const open = await session.send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration: 'function () { return this.filter((bitmap) => bitmap.width > 0).length; }',
  });
  await session.send('Runtime.releaseObjectGroup', { objectGroup });
  return { 'heap after collection, MB': usedSize / 2 ** 20, 'DOM nodes': nodes, 'open bitmaps': open.result.value };
}
