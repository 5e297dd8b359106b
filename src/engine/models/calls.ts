import { InputError } from '../../core/common/errors.ts';
import { addUsage } from '../jobs/records.ts';
import { deleteInBatches } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Completion } from './completion.ts';
import type { RequestBody } from './request-body.ts';

// This module owns the table `calls`.

export interface CallRecord extends Completion {
  /** What was sent; null for a reply that was imported. */
  request: RequestBody | null;
  adjustments: string[];
  /** It was another job's call first, and has that call's latency and token counts. */
  cached: boolean;
}

/** Of several, the oldest, so that a prompt keeps giving the same reply. */
function findCall(workspace: Workspace, clause: string, ...values: unknown[]): CallRecord | undefined {
  const row = workspace.get<{ record: string }>(`SELECT record FROM calls ${clause} ORDER BY job LIMIT 1`, ...values);
  return row && JSON.parse(row.record);
}

const asCached = (record: CallRecord | undefined): CallRecord | undefined => record && { ...record, cached: true };

export function findOwnCall(workspace: Workspace, job: number, hash: string): CallRecord | undefined {
  return findCall(workspace, 'WHERE hash = ? AND job = ?', hash, job);
}

export function readCall(workspace: Workspace, job: number, hash: string): CallRecord {
  const record = findOwnCall(workspace, job, hash);
  if (!record) throw new InputError(`Run ${job} has no such call.`);
  return record;
}

export function findCachedCall(workspace: Workspace, cacheKey: string): CallRecord | undefined {
  return asCached(findCall(workspace, 'WHERE cache_key = ?', cacheKey));
}

/** The same call by any run of an experiment. */
export function findSharedCall(workspace: Workspace, experiment: number, hash: string): CallRecord | undefined {
  return asCached(
    findCall(workspace, 'JOIN jobs ON jobs.key = job WHERE hash = ? AND experiment = ?', hash, experiment),
  );
}

export function hasReplyFrom(workspace: Workspace, job: number, model: string): boolean {
  return findCall(workspace, "WHERE job = ? AND record ->> '$.request.model' = ?", job, model) !== undefined;
}

/** Only a call that went to a server counts towards the job's calls and tokens. */
export function storeCall(
  workspace: Workspace,
  job: number,
  hash: string,
  record: CallRecord,
  cacheKey?: string,
): void {
  const isPaid = record.request !== null && !record.cached;
  const isReusable = isPaid && record.text.trim() !== '' && !record.filtered && record.adjustments.length === 0;
  workspace.transaction(() => {
    workspace.run(
      'INSERT INTO calls (job, hash, reusable, record, cache_key) VALUES (?, ?, ?, ?, ?)',
      ...[job, hash, Number(isReusable), JSON.stringify(record), (isReusable && cacheKey) || null],
    );
    if (isPaid) countCall(workspace, job, record);
    else addUsage(workspace, job, { cached: Number(record.cached) });
  });
}

function tokensOf({ promptTokens, completionTokens }: Completion): Record<'promptTokens' | 'completionTokens', number> {
  return { promptTokens: promptTokens ?? 0, completionTokens: completionTokens ?? 0 };
}

/** A probe's tokens are paid for, but it is none of the calls that a run's estimate and budget count. */
export function countProbe(workspace: Workspace, job: number, completion: Completion): void {
  addUsage(workspace, job, tokensOf(completion));
}

/** Also for a reply that is not kept, such as a blank one that is asked for again. */
export function countCall(workspace: Workspace, job: number, completion: Completion): void {
  addUsage(workspace, job, { calls: 1, ...tokensOf(completion) });
}

/** The mean size and duration of the workspace's latest calls. Null while it has none. */
export function usualCall(workspace: Workspace): Record<'tokens' | 'ms', number | null> | undefined {
  return workspace.get(
    `SELECT avg((record ->> 'promptTokens') + (record ->> 'completionTokens')) AS tokens, avg(record ->> 'ms') AS ms
     FROM (SELECT record FROM calls WHERE reusable ORDER BY rowid DESC LIMIT 200)`,
  );
}

export function deleteCalls(workspace: Workspace, job: number): Promise<void> {
  return deleteInBatches(workspace, 'calls', 'job', job);
}
