import { InputError } from '../../core/common/errors.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Completion } from './completion.ts';
import type { RequestBody } from './request-body.ts';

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
    countCall(workspace, job, record, isPaid, record.cached);
  });
}

/** A probe's tokens are paid for, but it is none of the calls that a run's estimate and budget count. */
export function countProbe(workspace: Workspace, job: number, { promptTokens, completionTokens }: Completion): void {
  workspace.run(
    'UPDATE jobs SET prompt_tokens = prompt_tokens + ?, completion_tokens = completion_tokens + ? WHERE key = ?',
    ...[promptTokens ?? 0, completionTokens ?? 0, job],
  );
}

/** Also for a reply that is not kept, such as a blank one that is asked for again. */
export function countCall(
  workspace: Workspace,
  job: number,
  { promptTokens, completionTokens }: Completion,
  isPaid = true,
  isCached = false,
): void {
  workspace.run(
    `UPDATE jobs SET calls = calls + @paid, cached_calls = cached_calls + @cached,
       prompt_tokens = prompt_tokens + @paid * @prompt, completion_tokens = completion_tokens + @paid * @completion
     WHERE key = @job`,
    {
      job,
      paid: Number(isPaid),
      cached: Number(isCached),
      prompt: promptTokens ?? 0,
      completion: completionTokens ?? 0,
    },
  );
}
