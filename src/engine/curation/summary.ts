import { gravestFirst } from '../../core/audit/finding.ts';
import { type FindingKind, SEVERITIES, type Severity } from '../../core/audit/kinds.ts';
import type { Dataset } from '../problems/datasets.ts';
import { problemKeys } from '../problems/problems.ts';
import { isAmong, keysAmong } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { auditedKeys } from './audits.ts';
import { findingGroups } from './findings.ts';

/** Dismissed findings do not count. */
export interface AuditSummary {
  problems: number;
  audited: number;
  /** Problems, by their gravest finding. */
  gravest: Record<Severity, number>;
  /** The gravest first. */
  kinds: { kind: FindingKind; severity: Severity; findings: number; problems: number }[];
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
    audited: keysAmong(auditedKeys(workspace, dataset.key), keys).length,
    gravest,
    kinds: groups.map(({ keys: own, ...group }) => ({ ...group, problems: own.length })).sort(gravestFirst),
  };
}
