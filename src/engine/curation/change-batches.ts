import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { BadItem } from '../../core/common/bad-item.ts';
import { InputError } from '../../core/common/errors.ts';
import { chunks, firstResult, isSameJson } from '../../core/common/lists.ts';
import { changedLines, type LineCredit } from '../../core/problem/credits.ts';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import { mapAll } from '../jobs/concurrency.ts';
import type { RunContext, WorkContext } from '../jobs/context.ts';
import { readJob, updateJob } from '../jobs/records.ts';
import type { JobKind } from '../jobs/runner.ts';
import { Batch, badItem } from '../problems/batch.ts';
import { requireDataset } from '../problems/datasets.ts';
import { lastRevision, readCredits, readRevision } from '../problems/history.ts';
import { IN_DATASET } from '../problems/of-dataset.ts';
import { readPart } from '../problems/parts.ts';
import { writePart } from '../problems/revisions.ts';
import type { Workspace } from '../store/workspace.ts';
import { readAudit } from './audits.ts';
import { refreshProposal, wasCleaned } from './proposals.ts';
import { refreshProblems } from './refresh.ts';
import { approvalSince } from './take-back.ts';

// A batch of changes is what one job does to many problems. One undo, by the same person, takes it back.

/** A new working formalization, and the one that it was made from. */
export interface BatchChange {
  problem: number;
  label: string;
  before: Formalization;
  content: Formalization;
  credits?: LineCredit[];
}

export const PROBLEMS_A_COMMIT = 100;

/** The changes that a person was shown, each with a hash. A job that is given them makes no others. */
export const listedSchema = z.array(z.object({ key: z.int(), code: z.string() }));
export type Listed = z.infer<typeof listedSchema>;

export interface BatchReport {
  applied: number;
  /** The problems that one undo takes back, which include those of a run that was cut short. */
  undoable: number;
  /** Problems whose change was not made, for a reason that is no fault. */
  left: BadItem[];
  failed: BadItem[];
}

interface BatchConfig {
  dataset: string;
  split?: string;
  forms?: string;
  author: string;
  /** The job that began the batch, where this one finishes it. Stored jobs have it under this name. */
  lot?: number;
}

const BATCH_OF_JOB = "coalesce(j.config ->> 'lot', j.key)";

/** Gathers a job's changes. Starting again a job that was cut short goes on with its batch. */
export class ChangeBatch {
  readonly #context: RunContext;
  readonly #batch: Batch;
  readonly #config: BatchConfig;
  readonly #left: BadItem[] = [];
  #applied = 0;

  constructor(context: RunContext, batch: Batch) {
    const { workspace, id } = context;
    const { kind, config } = readJob(workspace, id);
    this.#context = context;
    this.#batch = batch;
    this.#config = { ...(config as BatchConfig), lot: unfinishedBatch(workspace, kind, config as BatchConfig) };
    if (this.#config.lot) updateJob(workspace, id, { config: this.#config });
  }

  get report(): BatchReport {
    const { workspace, id } = this.#context;
    const undoable = revisionsOf(workspace, this.#config.lot ?? id).size;
    return { applied: this.#applied, undoable, left: this.#left, failed: this.#batch.failed };
  }

  leave(problem: number, reason: string): undefined {
    this.#left.push(badItem(this.#context.workspace, problem, reason));
  }

  /** Writes, in one transaction, the change that `itemOf` gives for each problem. Returns those that were written. */
  async add<Item extends BatchChange>(keys: number[], itemOf: (key: number) => Item | undefined): Promise<Item[]> {
    const { workspace, signal } = this.#context;
    signal.throwIfAborted();
    const written = workspace.transaction(() =>
      keys.flatMap((key) => this.#batch.attemptNow(key, () => this.#write(itemOf(key))) ?? []),
    );
    this.#applied += written.length;
    await refreshIfAudited(
      this.#context,
      written.map(({ problem }) => problem),
    );
    return written;
  }

  async addAll(keys: number[], itemOf: (key: number) => BatchChange | undefined): Promise<void> {
    let done = 0;
    for (const some of chunks(keys, PROBLEMS_A_COMMIT)) {
      await this.add(some, itemOf);
      done += some.length;
      this.#context.progress(done, keys.length, 'making the changes');
      await setImmediate();
    }
  }

  #write<Item extends BatchChange>(item: Item | undefined): Item | undefined {
    if (!item) return undefined;
    const { workspace, id } = this.#context;
    const { problem, label, before, content, credits } = item;
    if (!isSameJson(readPart(workspace, problem, WORKING), before))
      return this.leave(problem, 'It was edited meanwhile.');
    const change = { problem, part: WORKING, content, label, credits, isUnseen: true };
    const revision = writePart(workspace, { ...change, machine: 'cleaning' }, this.#config.author);
    workspace.run('INSERT INTO bulk_edits VALUES (?, ?, ?)', id, problem, revision);
    return item;
  }
}

/** The person's last batch, if the same work began it and never ended. */
function unfinishedBatch(workspace: Workspace, kind: string, config: BatchConfig): number | undefined {
  const batch = lastBatch(workspace, config.dataset, config.author)?.job;
  if (batch === undefined) return undefined;
  const sql = `SELECT max(key) AS key FROM jobs j WHERE key >= @batch AND ${BATCH_OF_JOB} = @batch`;
  const latest = readJob(workspace, workspace.get<{ key: number }>(sql, { batch })?.key ?? batch);
  const { split, forms } = latest.config as BatchConfig;
  const isSameWork = latest.kind === kind && split === config.split && forms === config.forms;
  return isSameWork && latest.status !== 'done' && latest.status !== 'running' ? batch : undefined;
}

export interface LastBatch {
  /** The job that began it. */
  job: number;
  problems: number;
  author: string;
  createdAt: string;
}

/** The latest of a data set's batches that is not undone: this person's, or else anyone's. */
export function lastBatch(workspace: Workspace, dataset: string, author?: string): LastBatch | null {
  const last = workspace.get<LastBatch>(
    `SELECT ${BATCH_OF_JOB} AS job, count(DISTINCT b.problem) AS problems, j.config ->> 'author' AS author, min(j.created_at) AS createdAt
     FROM bulk_edits b JOIN jobs j ON j.key = b.job
     WHERE ${IN_DATASET} AND (@author IS NULL OR j.config ->> 'author' = @author) GROUP BY 1 ORDER BY 1 DESC LIMIT 1`,
    { dataset: requireDataset(workspace, dataset).key, author: author ?? null },
  );
  return last ?? null;
}

/** By problem, the latest first. A batch that took two runs may have changed a problem twice. */
function revisionsOf(workspace: Workspace, batch: number): Map<number, BulkEdit[]> {
  const sql = `SELECT job, problem, revision FROM bulk_edits
    WHERE job IN (SELECT key FROM jobs j WHERE key >= @batch AND ${BATCH_OF_JOB} = @batch) ORDER BY problem, revision DESC`;
  return Map.groupBy(workspace.all<BulkEdit>(sql, { batch }), ({ problem }) => problem);
}

export function problemsOfBatch(workspace: Workspace, batch: number): number[] {
  return [...revisionsOf(workspace, batch).keys()];
}

/** The working formalization as the batch found it. Undefined if the batch has no change to this problem. */
export function beforeBatch(workspace: Workspace, batch: number, problem: number): Formalization | undefined {
  const sql = `SELECT min(revision) FROM bulk_edits b JOIN jobs j ON j.key = b.job WHERE problem = ? AND ${BATCH_OF_JOB} = ?`;
  const revision = workspace.value<number>(sql, problem, batch);
  return revision === undefined
    ? undefined
    : (readRevision(workspace, problem, WORKING, revision).before as Formalization);
}

interface BulkEdit {
  job: number;
  problem: number;
  revision: number;
}

export interface UndoReport {
  undone: number;
  /** Problems that stay as they are, since someone has built on the change. */
  kept: BadItem[];
  failed: BadItem[];
}

/**
 * `shown` is the batch that the person was told of. If another has become the last, nothing is undone.
 * With `only`, the batch stays in all other problems.
 */
export const UNDO_BATCH_JOB: JobKind<{ dataset: string; author: string; shown?: number; only?: number[] }, UndoReport> =
  {
    name: 'bulk-undo',
    prepare({ dataset, author, shown }, workspace) {
      const own = lastBatch(workspace, dataset, author);
      if (own && shown !== undefined && own.job !== shown)
        throw new InputError('Your last batch is another one by now, so nothing was undone.');
      if (own) return;
      const others = lastBatch(workspace, dataset);
      throw new InputError(
        others
          ? `Only your own batches can be undone, and you are "${author}". The last one in "${dataset}" is by "${others.author}".`
          : `"${dataset}" has no batch of changes to undo.`,
      );
    },
    async run({ dataset, author, only }, context) {
      const { workspace } = context;
      const edits = revisionsOf(workspace, lastBatch(workspace, dataset, author)?.job ?? 0);
      const batch = new Batch(context);
      const wanted = new Set(only ?? edits.keys());
      const kept = [...wanted].flatMap((key) =>
        edits.has(key) ? [] : badItem(workspace, key, 'The batch has no change to it.'),
      );
      let done = 0;
      const undoProblem = (problem: number): void => {
        const own = edits.get(problem) ?? [];
        const obstacle = firstResult(own, (edit) => undo(workspace, edit, author));
        for (const { job } of own) workspace.run('DELETE FROM bulk_edits WHERE job = ? AND problem = ?', job, problem);
        if (obstacle) kept.push(badItem(workspace, problem, obstacle));
      };
      for (const some of chunks(
        [...edits.keys()].filter((key) => wanted.has(key)),
        PROBLEMS_A_COMMIT,
      )) {
        context.signal.throwIfAborted();
        workspace.transaction(() => {
          for (const problem of some)
            batch.attemptNow(problem, () => workspace.transaction(() => undoProblem(problem)));
        });
        // The proposals are then in the queue again, even those that were worked out anew after the batch.
        const cleaned = some.filter((problem) => wasCleaned(workspace, problem));
        await mapAll(cleaned, context.pool.size, (key) => batch.attempt(key, () => refreshProposal(context, key)));
        await refreshIfAudited(context, some);
        done += some.length;
        context.progress(done, wanted.size);
      }
      const { failed } = batch;
      return { undone: wanted.size - kept.length - failed.length, kept, failed };
    },
  };

/** Returns why the change must stay, if it must. */
function undo(workspace: Workspace, { problem, revision }: BulkEdit, person: string): string | undefined {
  const { before, content } = readRevision(workspace, problem, WORKING, revision);
  const now = readPart(workspace, problem, WORKING);
  if (isSameJson(now, before)) return undefined;
  const approval = approvalSince(workspace, problem, revision);
  if (approval) return approval;
  if (!isSameJson(now, content))
    return `It was changed since, last by ${lastRevision(workspace, problem, WORKING).author}.`;
  const credits = readCredits(workspace, problem, WORKING);
  const remade = changedLines(WORKING, before, content)
    .flatMap((line) => credits.get(line) ?? [])
    .find((credit) => credit.revision > revision && credit.person !== person);
  if (remade) return `${remade.person || remade.author} has made the same change since.`;
  const label = 'Undo a batch of changes';
  writePart(workspace, { problem, part: WORKING, kind: 'restore', label, content: before, isUnseen: true }, person);
  return undefined;
}

async function refreshIfAudited(context: WorkContext, keys: readonly number[]): Promise<void> {
  await refreshProblems(
    context,
    keys.filter((key) => readAudit(context.workspace, key)),
  );
}
