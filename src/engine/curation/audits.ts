import type { Gap } from '../../core/audit/account/entries.ts';
import type { Dataset } from '../problems/datasets.ts';
import { placesOf, problemKeys } from '../problems/problems.ts';
import { checksVersion } from '../store/code-versions.ts';
import { keysAmong, selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';

// A row of `audits` says what a problem's findings were computed from. Triggers mark it when the problem is edited.

/** `inputs` is a hash of all that the findings rest on. */
export function readAudit(workspace: Workspace, problem: number): { inputs: string; edited: number } | undefined {
  return workspace.get('SELECT inputs, edited FROM audits WHERE problem = ?', problem);
}

/** Each audited problem's `inputs`. */
export function auditHashes(workspace: Workspace, dataset: number): Map<number, string> {
  const sql = 'SELECT problem, inputs FROM audits WHERE dataset = ?';
  const rows = workspace.all<{ problem: number; inputs: string }>(sql, dataset);
  return new Map(rows.map(({ problem, inputs }) => [problem, inputs]));
}

/** In one data set, or in all. */
export function editedSinceAudit(workspace: Workspace, dataset?: number): number[] {
  return workspace.column(
    'SELECT problem FROM audits WHERE edited AND dataset = coalesce(?, dataset)',
    dataset ?? null,
  );
}

/** The problems that this version of the checks has audited. */
export function auditedKeys(workspace: Workspace, dataset: number): number[] {
  return selectKeys(workspace, 'SELECT problem FROM audits WHERE dataset = ? AND code = ?', dataset, checksVersion());
}

export function countAudits(workspace: Workspace, dataset: number): { audited: number; stale: number } {
  const sql = `SELECT count(*) FILTER (WHERE code = @code) AS audited, count(*) FILTER (WHERE code <> @code) AS stale
    FROM audits WHERE dataset = @dataset`;
  return workspace.get(sql, { dataset, code: checksVersion() }) ?? { audited: 0, stale: 0 };
}

/** The keys of the audited problems, the most suspicious first. */
export function bySuspicion(workspace: Workspace, dataset: Dataset, split?: string): number[] {
  const sql = 'SELECT problem FROM audits WHERE dataset = ? ORDER BY suspicion DESC, problem';
  return keysAmong(selectKeys(workspace, sql, dataset.key), problemKeys(workspace, dataset, split));
}

/** False if the problem was removed meanwhile. */
export function markAudited(workspace: Workspace, problem: number, hash: string, isEdited: boolean): boolean {
  const [place] = placesOf(workspace, [problem]);
  if (!place) return false;
  workspace.run(
    `INSERT INTO audits (problem, dataset, inputs, edited, code) VALUES (@problem, @dataset, @hash, @edited, @code)
     ON CONFLICT DO UPDATE SET inputs = @hash, edited = @edited, code = @code`,
    { problem, dataset: place.dataset, hash, code: checksVersion(), edited: Number(isEdited) },
  );
  return true;
}

/** Without `gaps`, the problem has no account: its diagram is yet to be read, or its checks failed. */
export function storeGaps(workspace: Workspace, problem: number, gaps: readonly Gap[] | undefined): void {
  const sql = 'UPDATE audits SET gap_count = ?, gaps = ? WHERE problem = ?';
  workspace.run(sql, gaps?.length ?? null, JSON.stringify(gaps ?? []), problem);
}

export function storeSuspicion(workspace: Workspace, problem: number, suspicion: number): void {
  workspace.run('UPDATE audits SET suspicion = ? WHERE problem = ?', suspicion, problem);
}
