import type { Severity } from '../../../core/audit/kinds.ts';

/** One thing that an import or export has to say about a file or a problem. */
export interface Report {
  /** An `error` means that the record was left out. */
  severity: Severity;
  file: string;
  id?: string;
  kind: string;
  /** How many records it is about, if not one. */
  records?: number;
  message: string;
  /** In an update: a line for what goes (−) and for what comes (+). */
  differences?: string[];
}

/** Collects reports on single records, and notes on the whole job. */
export interface Log {
  reports: Report[];
  notes: string[];
}

/** Reports a record or a file that is left out. */
export function reportError(log: Log, { file, id }: Pick<Report, 'file' | 'id'>, kind: string, message: string): void {
  log.reports.push({ severity: 'error', file, id, kind, message });
}
