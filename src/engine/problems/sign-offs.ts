import { randomUUID } from 'node:crypto';
import { emptyFormalization, WORKING } from '../../core/problem/formalization.ts';
import { describeDifference } from '../../core/problem/items.ts';
import type { ReviewState } from '../../core/problem/review.ts';
import type { RevisionKind } from '../../core/problem/undo.ts';
import {
  firstJudgements,
  isFaulty,
  JUDGING_STATES,
  type Judgement,
  type Sampled,
  type SampleVerdict,
  type SignOff,
  type WholeSignOff,
} from '../../core/review/sign-off.ts';
import { hashOf } from '../store/blobs.ts';
import type { Workspace } from '../store/workspace.ts';
import { readPart } from './parts.ts';
import { addedName, findAdded, findBySource, pictureOf, placesOf, readProblem, sourceFields } from './problems.ts';
import { sourceName, wasRemoved } from './removed.ts';

// A sign-off knows its problems by name, so it outlasts their removal and means the same in a teammate's workspace.

const HASH_LENGTH = 12;

export function shortHash(value: unknown): string {
  return hashOf(JSON.stringify(value)).slice(0, HASH_LENGTH);
}

export function identityOf(workspace: Workspace, problem: number): Pick<Sampled, 'name' | 'id' | 'split'> {
  const { id, split } = sourceFields(workspace, problem);
  return { name: addedName(workspace, problem) ?? sourceName({ id, split }), id, split };
}

function findSampled(workspace: Workspace, dataset: number, sampled: Sampled): number | undefined {
  const isOfSource = sampled.name === sourceName(sampled);
  return isOfSource ? findBySource(workspace, dataset, sampled) : findAdded(workspace, dataset, sampled.name);
}

/** A hash of all that a reviewer judges. The id, the split and the order of the literals are no part of that. */
export function contentHash(workspace: Workspace, problem: number): string {
  const { text, choices, answer, value } = readProblem(workspace, problem);
  const labels = describeDifference(emptyFormalization(), readPart(workspace, problem, WORKING)).sort();
  return shortHash([text, choices, answer, value, pictureOf(workspace, problem)?.pixelHash, labels]);
}

/** The oldest first. */
export function readSignOffs(workspace: Workspace, dataset: number): SignOff[] {
  const sql = 'SELECT id, created_at AS createdAt, draw FROM sign_offs WHERE dataset = ? ORDER BY created_at, id';
  return workspace.all<{ id: string; createdAt: string; draw: string }>(sql, dataset).map(({ draw, ...row }) => ({
    ...row,
    ...JSON.parse(draw),
    judgements: readJudgements(workspace, dataset, row.id),
  }));
}

export function withPopulation(workspace: Workspace, dataset: number, signOff: SignOff): WholeSignOff {
  const sql = 'SELECT population FROM sign_offs WHERE dataset = ? AND id = ?';
  return { ...signOff, population: JSON.parse(workspace.value(sql, dataset, signOff.id) as string) };
}

function readJudgements(workspace: Workspace, dataset: number, signOff: string): Judgement[] {
  return workspace
    .all<Omit<Judgement, 'isFaulty' | 'isUndone'> & Record<'faulty' | 'undone', number>>(
      `SELECT id, name, state, faulty, author, created_at AS createdAt, undone FROM judgements
       WHERE dataset = ? AND sign_off = ? ORDER BY created_at, id`,
      ...[dataset, signOff],
    )
    .map(({ faulty, undone, ...row }) => ({ ...row, isFaulty: faulty === 1, isUndone: undone === 1 }));
}

/** Adds a sign-off, or whatever is new about a known one. False if nothing was. */
export function storeSignOff(workspace: Workspace, dataset: number, signOff: WholeSignOff): boolean {
  const { id, createdAt, judgements, population, ...draw } = signOff;
  return workspace.transaction(() => {
    const { changes } = workspace.run(
      `INSERT INTO sign_offs (dataset, id, created_at, draw, population) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET created_at = excluded.created_at WHERE excluded.created_at < created_at`,
      ...[dataset, id, createdAt, JSON.stringify(draw), JSON.stringify(population)],
    );
    return [changes > 0, ...judgements.map((each) => storeJudgement(workspace, dataset, id, each))].includes(true);
  });
}

/** A known judgement can only become undone. */
function storeJudgement(workspace: Workspace, dataset: number, signOff: string, judgement: Judgement): boolean {
  const { id, name, state, isFaulty, author, createdAt, isUndone } = judgement;
  const { changes } = workspace.run(
    `INSERT INTO judgements (dataset, sign_off, id, name, state, faulty, author, created_at, undone)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET undone = 1 WHERE excluded.undone > undone`,
    ...[dataset, signOff, id, name, state, Number(isFaulty), author, createdAt, Number(isUndone)],
  );
  return changes > 0;
}

function samplesWith(workspace: Workspace, problem: number): { dataset: number; signOff: SignOff; sampled: Sampled }[] {
  const dataset = placesOf(workspace, [problem])[0]?.dataset ?? 0;
  return readSignOffs(workspace, dataset).flatMap((signOff) => {
    const { name } = identityOf(workspace, problem);
    return signOff.sample.filter((each) => each.name === name).map((sampled) => ({ dataset, signOff, sampled }));
  });
}

/** A person's mark on a sampled problem is their judgement of it, until they undo that mark. */
export function noteMark(
  workspace: Workspace,
  problem: number,
  { kind, before, after }: { kind: RevisionKind; before: ReviewState; after: ReviewState },
  author: string,
): void {
  const state = JUDGING_STATES.find((each) => each === after);
  for (const { dataset, signOff, sampled } of samplesWith(workspace, problem)) {
    const earlier = signOff.judgements.filter(({ name }) => name === sampled.name);
    const own = earlier.findLast((each) => each.author === author && !each.isUndone);
    if (kind === 'undo' && own?.state === before)
      storeJudgement(workspace, dataset, signOff.id, { ...own, isUndone: true });
    if (!state || (kind !== 'edit' && kind !== 'redo')) continue;
    // It comes after those that are known, even if a teammate's clock is ahead.
    const time = Math.max(Date.now(), ...earlier.map(({ createdAt }) => Date.parse(createdAt) + 1));
    storeJudgement(workspace, dataset, signOff.id, {
      ...{ id: randomUUID(), name: sampled.name, state, author, isUndone: false },
      isFaulty: isFaulty(sampled, state, contentHash(workspace, problem)),
      createdAt: new Date(time).toISOString(),
    });
  }
}

export function awaitsJudgement(workspace: Workspace, problem: number): boolean {
  return samplesWith(workspace, problem).some(
    ({ signOff, sampled }) => !firstJudgements(signOff.judgements).has(sampled.name),
  );
}

export interface SampleRow extends Pick<Sampled, 'id' | 'split'> {
  /** Null if the problem is not in the workspace. */
  key: number | null;
  verdict: SampleVerdict | null;
  /** Who judged it first. */
  by: string | null;
}

/** In the order of the draw. Removing a problem that nobody has judged counts against it, as excluding it would. */
export function sampleRows(workspace: Workspace, dataset: number, { sample, judgements }: SignOff): SampleRow[] {
  const first = firstJudgements(judgements);
  return sample.map((sampled) => {
    const key = findSampled(workspace, dataset, sampled);
    const { id, split } = key === undefined ? sampled : (placesOf(workspace, [key])[0] ?? sampled);
    const judgement = first.get(sampled.name);
    const isBad = judgement?.isFaulty ?? (key === undefined && wasRemoved(workspace, dataset, sampled.name));
    const verdict = isBad ? 'faulty' : judgement ? 'right' : null;
    return { key: key ?? null, id, split, verdict, by: judgement?.author ?? null };
  });
}
