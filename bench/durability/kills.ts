import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServing } from '../../scripts/serving.ts';
import { randomStream } from '../../src/core/common/random.ts';
import { killMigration, timeMigration } from './migration.ts';
import { clientOf, emptyLedger } from './session.ts';
import { exportFaults, fingerprint, ledgerFaults, workspaceFaults } from './verify.ts';
import { type Bench, EDITED, exportSample, importSample, UNTOUCHED, WORK } from './work.ts';

export const ACTIVITIES = ['edits', 'imports', 'runs', 'exports', 'migration'] as const;

/** Beside a job, edits come more slowly, to leave it the processor. */
const EDIT_PAUSE_MS = 40;
const EDITING_MS = 150;

export interface Kill {
  activity: (typeof ACTIVITIES)[number];
  /** False if the job or migration had just ended. Edits never pause. */
  wasCutShort: boolean;
  faults: string[];
}

/**
 * Starts `geoform serve` on one workspace again and again, keeps it at work, sends it SIGKILL at a seeded moment, and
 * checks all that it has ever acknowledged. The activities take turns.
 */
export async function killRepeatedly(seed: number, times: number): Promise<{ kills: Kill[]; edits: number }> {
  const scratch = mkdtempSync(join(tmpdir(), 'geoform-kills-'));
  const [folder, old, wholeExport] = [join(scratch, 'workspace'), join(scratch, 'old'), join(scratch, 'whole')];
  const env = { NODE_COMPILE_CACHE: join(scratch, 'compiled') };
  const [moments, random] = [randomStream(seed), randomStream(seed, 1)];
  const ledger = emptyLedger();

  async function inOneLife(body: (bench: Bench, kill: () => Promise<void>) => Promise<void>): Promise<void> {
    const serving = startServing(folder, { env });
    try {
      const server = await serving.ready;
      if (!server) throw new Error('The engine did not start.');
      await body({ api: clientOf(server), ledger, scratch, random }, () => serving.stop('SIGKILL'));
    } finally {
      await serving.stop('SIGKILL');
    }
  }

  async function killDuring(activity: keyof typeof WORK, afterMs: number): Promise<Omit<Kill, 'activity'>> {
    const faults: string[] = [];
    const startedAt = Date.now();
    let isKilled = false;
    await inOneLife(async (bench, kill) => {
      const keepAt = async (work: keyof typeof WORK, pauseMs = 0): Promise<void> => {
        try {
          for (; ; await sleep(pauseMs)) await WORK[work](bench);
        } catch (error) {
          if (!isKilled) faults.push(`The ${work} failed before the kill: ${(error as Error).message}`);
        }
      };
      const working = [keepAt(activity), activity !== 'edits' && keepAt('edits', EDIT_PAUSE_MS)];
      await sleep(afterMs);
      isKilled = true;
      await Promise.all([kill(), ...working]);
    });
    let wasCutShort = activity === 'edits';
    faults.push(
      ...exportFaults(ledger.exports.splice(0), fingerprint(wholeExport)),
      ...workspaceFaults(folder, (workspace) => {
        const sql = "SELECT 1 FROM jobs WHERE status = 'running' AND heartbeat > ?";
        wasCutShort ||= workspace.get(sql, startedAt) !== undefined;
        return ledgerFaults(workspace, ledger);
      }),
    );
    return { wasCutShort, faults };
  }

  try {
    // How long each takes here, in an engine that has just started. The kills spread over half as much again.
    const spanMs = { edits: EDITING_MS, imports: 0, runs: 0, exports: 0, migration: await timeMigration(old, env) };
    const timed = async (work: Promise<void>): Promise<number> => {
      const started = performance.now();
      await work;
      return 1.5 * (performance.now() - started);
    };
    await inOneLife(async (bench) => {
      spanMs.imports = await timed(importSample(bench, EDITED));
      await importSample(bench, UNTOUCHED);
      spanMs.runs = await timed(WORK.runs(bench));
      spanMs.exports = await timed(exportSample(bench, wholeExport));
    });
    const kills: Kill[] = [];
    for (let index = 0; index < times; index++) {
      const activity = ACTIVITIES[index % ACTIVITIES.length] as Kill['activity'];
      const afterMs = moments() * spanMs[activity];
      const outcome = activity === 'migration' ? killMigration(old, env, afterMs) : killDuring(activity, afterMs);
      kills.push({ activity, ...(await outcome) });
    }
    return { kills, edits: ledger.edits.length };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
