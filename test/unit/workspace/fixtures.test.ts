import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { lostRows } from '../../../bench/durability/lost-rows.ts';
import { workspaceFaults } from '../../../bench/durability/verify.ts';
import { FIXTURE_AUTHOR, FIXTURES } from '../../../scripts/fixture-steps.ts';
import { geoform } from '../../support/cli.ts';
import { storedWorkspace } from '../../support/stored-workspace.ts';

vi.stubEnv('GEOFORM_AUTHOR', FIXTURE_AUTHOR);

test.each(readdirSync(FIXTURES))('a workspace of %s opens whole, and answers as it did', (name) => {
  const folder = storedWorkspace(name);
  expect(workspaceFaults(folder, ({ db }) => lostRows(join(FIXTURES, name), db))).toEqual([]);
  for (const [line, answer] of Object.entries(JSON.parse(readFileSync(join(folder, 'answers.json'), 'utf8')))) {
    expect(answer, line).not.toEqual([]);
    expect(geoform(...line.split(' '), '-w', folder, '--json').lines, line).toMatchObject(answer);
  }
  const undone = geoform('edit', 'sample', 'right-triangle', '--undo', '-w', folder, '--json');
  expect(undone.lines[0].points.map((point) => point.name)).toEqual(['A', 'B', 'C']);
});
