import { readFileSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/programs.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';

const IDS = ['right-triangle', 'quadrilateral-angles'];

/** Two of the sample's problems, whose diagrams the real parser reads. */
async function workspaceWithTwo() {
  const folder = scratchFolder();
  const sample = join(ROOT, 'resources/sample');
  const lines = readFileSync(join(sample, 'problems.jsonl'), 'utf8').trim().split('\n');
  writeFileSync(join(folder, 'problems.jsonl'), lines.filter((line) => IDS.includes(JSON.parse(line).id)).join('\n'));
  await cp(join(sample, 'images'), join(folder, 'images'), { recursive: true });
  const run = (...args: string[]) => geoform(...args, '-w', join(folder, 'workspace'));
  run('import', join(folder, 'problems.jsonl'), '--name', 'set');
  return run;
}

test('the filter reads the diagrams, and follows edits and approvals', async () => {
  const run = await workspaceWithTwo();
  const inState = (state: string) => run('problems', 'set', '--state', state, '--json').lines.map(({ id }) => id);
  const evidence = () => run('evidence', 'set', 'right-triangle', '--json').lines[0];
  expect(inState('verified')).toEqual(IDS);

  const unprinted = 'Equals(LengthOf(Line(B, C)), 13)';
  run('edit', 'set', 'right-triangle', '--add', unprinted);
  expect([inState('verified'), inState('unverified')]).toEqual([['quadrilateral-angles'], ['right-triangle']]);
  const { standing, verified, literals, gaps } = evidence();
  expect([standing, verified]).toEqual(['proved', false]);
  expect(literals).toContainEqual(
    expect.objectContaining({ literal: unprinted, support: 'unsupported', origin: 'person' }),
  );
  expect(literals).toContainEqual(expect.objectContaining({ literal: 'Find(x)', support: 'stated', origin: 'source' }));
  expect(gaps).toMatchObject([{ kind: 'unsupported', edits: [{ kind: 'remove' }] }]);

  run('review', 'mark', 'set', 'right-triangle', 'accepted');
  expect(inState('verified')).toEqual(IDS);
  expect(run('evidence', 'set', 'right-triangle').stdout).toMatch(/Verified by approval.*1 gap, closed by approval/s);

  run('edit', 'set', 'right-triangle', '--add', 'Equals(x, 13)');
  expect(inState('unverified')).toEqual(['right-triangle']);
  run('edit', 'set', 'right-triangle', '--restore', '0');
  expect(inState('verified')).toEqual(IDS);
}, 120_000);
