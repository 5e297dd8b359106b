import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Engine } from '../../src/engine/api/engine.ts';
import { IMPORT_JOB, SAMPLE } from '../../src/engine/datasets/jobs.ts';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'geoform-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function openEngine(folder = scratchFolder()) {
  const engine = new Engine(folder, { threads: 1 });
  onTestFinished(() => engine.close());
  return engine;
}

export async function engineWithSample() {
  const engine = openEngine();
  await engine.jobs.start(IMPORT_JOB, SAMPLE).finished;
  return engine;
}
