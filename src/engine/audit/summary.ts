import { gravestFirst } from '../../core/audit/finding.ts';
import type { FindingKind, Severity } from '../../core/audit/kinds.ts';
import type { Dataset } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';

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
  const scope = { dataset: dataset.key, split: split ?? null };
  const inScope = 'p.dataset = @dataset AND (@split IS NULL OR p.split = @split)';
  const from = `FROM problems p JOIN open_findings f ON f.problem = p.key WHERE ${inScope}`;
  const counts = workspace.get<Pick<AuditSummary, 'problems' | 'audited'>>(
    `SELECT count(*) AS problems, count(a.problem) AS audited FROM problems p LEFT JOIN audits a ON a.problem = p.key WHERE ${inScope}`,
    scope,
  );
  const gravest = workspace.get<AuditSummary['gravest']>(
    `SELECT total(errs) AS error, total(warns AND NOT errs) AS warning, total(NOT warns AND NOT errs) AS note
     FROM (SELECT max(severity = 'error') AS errs, max(severity = 'warning') AS warns ${from} GROUP BY p.key)`,
    scope,
  );
  const kinds = workspace.all<AuditSummary['kinds'][number]>(
    `SELECT kind, severity, count(*) AS findings, count(DISTINCT p.key) AS problems ${from} GROUP BY kind, severity`,
    scope,
  );
  return {
    problems: 0,
    audited: 0,
    ...counts,
    gravest: gravest as AuditSummary['gravest'],
    kinds: kinds.sort(gravestFirst),
  };
}
