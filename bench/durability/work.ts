import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SAMPLE } from '../../src/engine/datasets/jobs.ts';
import type { Client, Ledger } from './session.ts';

/** Edits go to one copy of the sample, and exports come from another, so that every whole export is the same. */
export const EDITED = 'edited';
export const UNTOUCHED = 'untouched';

const POLL_MS = 25;

export interface Bench {
  api: Client;
  ledger: Ledger;
  scratch: string;
  random(): number;
}

async function finish({ api }: Bench, id: number): Promise<number> {
  for (; ; await sleep(POLL_MS)) {
    const { status, message } = await api.jobs.read.query(id);
    if (status === 'done') return id;
    if (status !== 'running') throw new Error(`Job ${id} is ${status}: ${message}`);
  }
}

export async function importSample(bench: Bench, name: string): Promise<void> {
  await finish(bench, await bench.api.transfer.import.mutate({ path: SAMPLE.path, name }));
  bench.ledger.imports.push(name);
}

export async function exportSample(bench: Bench, out: string): Promise<void> {
  const entry = { out, isDone: false };
  bench.ledger.exports.push(entry);
  await finish(bench, await bench.api.transfer.export.mutate({ dataset: UNTOUCHED, format: 'geometry3k', out }));
  entry.isDone = true;
}

/** Each does one piece of its work, and enters it in the ledger once the engine has acknowledged it. */
export const WORK = {
  async edits({ api, ledger, random }: Bench): Promise<void> {
    const keys = await api.catalog.find.query({ dataset: EDITED });
    const problem = keys[Math.floor(random() * keys.length)] as number;
    let { formalization: before } = await api.annotation.open.query(problem);
    for (let burst = 0; burst < 3; burst++) {
      const literal = `Equals(w, ${ledger.edits.length})`;
      const literals = [...before.literals.slice(0, 4), { text: literal, origin: 'text' as const }];
      const change = { kind: 'edit' as const, label: literal, content: { ...before, literals } };
      const revision = await api.annotation.save.mutate({ ...change, problem, before, editId: randomUUID() });
      ledger.edits.push({ problem, revision, literal });
      before = change.content;
    }
  },

  imports: (bench: Bench) => importSample(bench, randomUUID()),

  /** Resumes the run that the last kill cut short, if there is one. */
  async runs(bench: Bench): Promise<void> {
    const { api, ledger } = bench;
    const cut = (await api.runs.list.query()).find(({ status }) => status === 'interrupted');
    if (cut) await api.runs.resume.mutate(cut.id);
    ledger.runs.push(
      await finish(
        bench,
        cut?.id ?? (await api.experiments.start.mutate({ command: 'solve', options: { dataset: UNTOUCHED } })),
      ),
    );
  },

  exports(bench: Bench): Promise<void> {
    const out = join(bench.scratch, 'exports', randomUUID());
    // A new folder is put in place whole; one that exists is filled file by file.
    if (bench.random() < 0.5) mkdirSync(out, { recursive: true });
    return exportSample(bench, out);
  },
};
