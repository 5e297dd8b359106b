import { existsSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { writeRelease } from '../../../src/engine/release/release.ts';
import { hashOf } from '../../../src/engine/store/blobs.ts';
import { geometry3k } from './fixtures.ts';
import { Studio } from './studio.ts';

const watcher = vi.hoisted(() => ({ look: (): void => {} }));

// Files appear in the destination only by being renamed, so these are all the states that a kill can leave.
vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  return { ...real, rename: (from: string, to: string) => real.rename(from, to).then(() => watcher.look()) };
});

const studio = new Studio();

test('at no moment does a release look complete without being so', async () => {
  await studio.import(studio.write('in', await geometry3k()));
  const states: string[] = [];
  watcher.look = () => {
    const { 'manifest.json': manifest, 'EXPORT-INCOMPLETE.txt': marker, ...files } = studio.tree('out');
    states.push(marker === undefined ? 'complete' : 'marked');
    if (marker !== undefined && manifest === undefined) return;
    const visible = Object.keys(files).filter((path) => !path.startsWith('.'));
    const hashes = visible.map((path) => [path, hashOf(readFileSync(studio.path('out', path)))]);
    expect(Object.fromEntries(hashes)).toEqual(JSON.parse(manifest ?? '{}').files);
  };
  const config = { dataset: 'set', format: 'geometry3k', out: studio.path('out') } as const;
  await writeRelease(config, studio.context());
  expect(states.splice(0)).toEqual(['complete']);
  studio.retype('2', '4', '44');
  await writeRelease({ ...config, selection: { filter: { split: 'train' } } }, studio.context());
  expect(new Set(states)).toEqual(new Set(['marked']));
  expect(existsSync(studio.path('out/val'))).toBe(false);
});
