import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ACTIVITIES, killRepeatedly } from '../../../bench/durability/kills.ts';
import { lostRows } from '../../../bench/durability/lost-rows.ts';
import { emptyLedger } from '../../../bench/durability/session.ts';
import { exportFaults, ledgerFaults, workspaceFaults } from '../../../bench/durability/verify.ts';
import { FIXTURES } from '../../../scripts/fixture-steps.ts';
import { storedWorkspace } from '../../support/stored-workspace.ts';

test('nothing acknowledged is lost when the engine is killed once in each activity', async () => {
  const { kills, edits } = await killRepeatedly(7, ACTIVITIES.length);
  expect(kills.flatMap(({ faults }) => faults)).toEqual([]);
  expect(edits).toBeGreaterThan(0);
});

test('the checks after a kill notice what they are there for', () => {
  const folder = storedWorkspace();
  const out = join(folder, 'out');
  mkdirSync(out);
  writeFileSync(join(out, 'val.jsonl'), '{"id":');
  const ledger = { ...emptyLedger(), edits: [{ problem: 1, revision: 99, literal: 'Find(x)' }] };
  const faults = workspaceFaults(folder, (workspace) => {
    workspace.run("DELETE FROM problems WHERE id = 'rhombus'");
    return [...ledgerFaults(workspace, ledger), ...lostRows(join(FIXTURES, 'schema-2'), workspace.db)];
  });
  expect([...faults, ...exportFaults([{ out, isDone: false }], 'whole')].join('\n')).toMatch(
    /edit is lost.*half there.*lost rows of problems.*looks complete/s,
  );
});
