import { count } from '../common/numbers.ts';

export interface MergeReport {
  dataset: string;
  /** Problems that changed, and those for which the file held nothing new. */
  merged: number;
  unchanged: number;
  /** Parts of problems that wait for a person. */
  conflicts: number;
  skipped: { line: number; message: string }[];
}

export function describeMerge({ merged, unchanged, conflicts, skipped }: MergeReport): string {
  const parts = [
    `${count(merged, 'problem')} merged`,
    unchanged > 0 && `${count(unchanged, 'problem')} with nothing new`,
    conflicts > 0 && `${count(conflicts, 'conflict')} to settle`,
    skipped.length > 0 && `${count(skipped.length, 'line')} skipped`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}
