import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { mapAll, mapInOrder } from '../../../src/engine/jobs/concurrency.ts';

const items = Array.from({ length: 50 }, (_, index) => index);

test('a slow item leaves no place idle, and the results keep their order', async () => {
  const last = Promise.withResolvers();
  let underWay = 0;
  let most = 0;
  const results = await mapAll(items, 3, async (item) => {
    most = Math.max(most, ++underWay);
    await (item === 0 ? last.promise : tick());
    if (item === 49) last.resolve();
    underWay--;
    return item;
  });
  expect([results, most]).toEqual([items, 3]);
});

test('a failure begins no more items, and waits for those under way', async () => {
  const [begun, ended] = [[], []];
  const work = async (item) => {
    begun.push(item);
    await tick();
    if (item === 0) throw new Error('It broke.');
    await tick();
    ended.push(item);
  };
  await expect(mapAll(items, 3, work)).rejects.toThrow('It broke.');
  expect(ended).toEqual(begun.slice(1));
  await tick();
  expect(begun).toEqual([0, 1, 2]);
});

test('a reader that stops early has had only a few items begun', async () => {
  const begun = [];
  for await (const _ of mapInOrder(items, 3, async (item) => begun.push(item))) break;
  await tick();
  expect(begun.length).toBeLessThanOrEqual(4);
});
