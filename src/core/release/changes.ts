import { describeDifference } from '../problem/difference.ts';
import { fieldDifferences } from '../problem/fields.ts';
import type { Formalization } from '../problem/formalization.ts';
import type { Problem } from '../problem/problem.ts';

/** One difference between a release and its source. `id` and `split` are the source's. */
export interface ReleaseChange {
  id: string;
  split: string;
  /** `left out`, `formalization`, or the name of a field. */
  change: string;
  before: string;
  after: string;
  reason: string;
  /** Set for a change that cleaning or the diagram parser made. */
  made_by?: 'machine';
}

export const CHANGE_COLUMNS = ['id', 'split', 'change', 'before', 'after', 'reason', 'made_by'] as const;

interface Version {
  problem: Problem;
  formalization: Formalization;
}

export function omissionOf({ id, split }: Pick<Problem, 'id' | 'split'>, reason: string): ReleaseChange {
  return { id, split, change: 'left out', before: '', after: '', reason };
}

export function changesBetween(
  source: Version,
  released: Version,
  reason: string,
  byMachine: ReadonlySet<string>,
): ReleaseChange[] {
  const { id, split } = source.problem;
  const row = (change: string, before: string, after: string): ReleaseChange => ({
    id,
    split,
    change,
    before,
    after,
    reason,
  });
  return [
    ...fieldDifferences(source.problem, released.problem).map(({ field, from, to }) => row(field, from, to)),
    ...describeDifference(source.formalization, released.formalization).map(
      (line): ReleaseChange => ({
        ...(line.startsWith('+') ? row('formalization', '', line.slice(2)) : row('formalization', line.slice(2), '')),
        ...(byMachine.has(line) && { made_by: 'machine' }),
      }),
    ),
  ];
}

export function describeReleaseChange({ change, before, after, reason }: ReleaseChange): string {
  if (change === 'left out') return reason;
  if (change === 'formalization') return before ? `− ${before}` : `+ ${after}`;
  return `${before} → ${after}`;
}
