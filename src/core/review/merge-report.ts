import { count } from '../common/numbers.ts';

export interface MergeReport {
  dataset: string;
  /** Problems that changed, and those for which the file held nothing new. */
  merged: number;
  unchanged: number;
  /** Parts of problems that wait for a person. */
  conflicts: number;
  /** Sign-offs that were new or had new judgements, if any. */
  signOffs?: number;
  skipped: { line: number; message: string }[];
}

export function describeMerge({ merged, unchanged, conflicts, signOffs, skipped }: MergeReport): string {
  const parts = [
    `${count(merged, 'problem')} merged`,
    unchanged > 0 && `${count(unchanged, 'problem')} with nothing new`,
    conflicts > 0 && `${count(conflicts, 'conflict')} to settle`,
    signOffs && `${count(signOffs, 'sign-off')} brought up to date`,
    skipped.length > 0 && `${count(skipped.length, 'line')} skipped`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

type UpdateCounts = Partial<Record<'added' | 'unchanged' | 'updated' | 'merged' | 'conflicts' | 'gone', number>>;

/** What a new version of the source did to a data set, or would do. */
export function describeUpdate(dataset: string, counts: UpdateCounts, isPreview = false): string {
  const { updated, merged, conflicts, added, gone, unchanged } = counts;
  const amounts = {
    updated,
    'merged with edits': merged,
    'in conflict with edits': conflicts,
    new: added,
    'no longer in the source': gone,
    unchanged,
  };
  const parts = Object.entries(amounts).flatMap(([what, amount]) =>
    amount ? `${amount.toLocaleString('en-US')} ${what}` : [],
  );
  return `${isPreview ? 'Preview, with nothing changed yet. ' : ''}Problems of ${dataset}: ${parts.join(', ')}.`;
}
