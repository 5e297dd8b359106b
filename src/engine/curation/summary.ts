import { gravestFirst } from '../../core/audit/finding.ts';
import { type FindingKind, SEVERITIES, type Severity } from '../../core/audit/kinds.ts';
import { type Dataset, problemKeys } from '../problems/problems.ts';
import { isAmong, keysAmong, selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { checksVersion } from './inputs.ts';

/** Dismissed findings do not count. */
export interface AuditSummary {
  problems: number;
  audited: number;
  /** Problems, by their gravest finding. */
  gravest: Record<Severity, number>;
  /** The gravest first. */
  kinds: { kind: FindingKind; severity: Severity; findings: number; problems: number }[];
}

export interface FindingGroup {
  kind: FindingKind;
  severity: Severity;
  findings: number;
  keys: number[];
}

export function summarizeAudit(workspace: Workspace, dataset: Dataset, split?: string): AuditSummary {
  const keys = problemKeys(workspace, dataset, split);
  const groups = findingGroups(workspace, keys);
  const gravest = { error: 0, warning: 0, note: 0 };
  let left = keys;
  for (const severity of SEVERITIES) {
    const before = left.length;
    for (const group of groups.filter((each) => each.severity === severity)) {
      const hasIt = isAmong(group.keys);
      left = left.filter((key) => !hasIt(key));
    }
    gravest[severity] = before - left.length;
  }
  return {
    problems: keys.length,
    audited: keysAmong(
      selectKeys(workspace, 'SELECT problem FROM audits WHERE dataset = ? AND code = ?', dataset.key, checksVersion()),
      keys,
    ).length,
    gravest,
    kinds: groups.map(({ keys: own, ...group }) => ({ ...group, problems: own.length })).sort(gravestFirst),
  };
}

/** The open findings of these problems, by kind and severity. They come from one pass over an index, with no join. */
export function findingGroups(workspace: Workspace, problems: readonly number[]): FindingGroup[] {
  const isWanted = isAmong(problems);
  const lists = SEVERITIES.map((each) => `json_group_array(problem) FILTER (WHERE severity = '${each}') AS ${each}`);
  return workspace
    .all<Record<Severity, string> & { kind: FindingKind }>(`SELECT kind, ${lists} FROM open_findings GROUP BY kind`)
    .flatMap((row) =>
      SEVERITIES.flatMap((severity) => {
        const all = (JSON.parse(row[severity]) as number[]).filter(isWanted).sort((a, b) => a - b);
        const keys = all.filter((key, index) => key !== all[index - 1]);
        return all.length === 0 ? [] : { kind: row.kind, severity, findings: all.length, keys };
      }),
    );
}

export function countAudits(workspace: Workspace, dataset: number): { audited: number; stale: number } {
  const sql = `SELECT count(*) FILTER (WHERE code = @code) AS audited, count(*) FILTER (WHERE code <> @code) AS stale
    FROM audits WHERE dataset = @dataset`;
  return workspace.get(sql, { dataset, code: checksVersion() }) ?? { audited: 0, stale: 0 };
}
