import { fieldDifferences } from '../problem/fields.ts';
import { type Formalization, literalTexts } from '../problem/formalization.ts';
import { describeDifference } from '../problem/items.ts';
import { fieldLine } from '../problem/parts.ts';
import type { Problem } from '../problem/problem.ts';

/** One difference between a release and its source. `id` and `split` are the source's. */
export interface ReleaseChange {
  id: string;
  split: string;
  /** `left out`, `formalization`, `literals`, or the name of a field. */
  change: string;
  before: string;
  after: string;
  reason: string;
  /** Set for a change that cleaning, the diagram parser or the formalizer made. */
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
  /** The reason for each line that a machine made. */
  byMachine: ReadonlyMap<string, string>,
): ReleaseChange[] {
  const { id, split } = source.problem;
  const row = (change: string, before: string, after: string, line: string): ReleaseChange => ({
    id,
    split,
    change,
    before,
    after,
    reason,
    ...(byMachine.has(line) && { reason: byMachine.get(line), made_by: 'machine' }),
  });
  const lines = describeDifference(source.formalization, released.formalization);
  const [was, is] = [source, released].map(({ formalization }) => literalTexts(formalization).join('; ')) as [
    string,
    string,
  ];
  return [
    ...fieldDifferences(source.problem, released.problem).map(({ field, from, to }) =>
      row(field, from, to, fieldLine(field, to)),
    ),
    ...lines.map((line) =>
      line.startsWith('+')
        ? row('formalization', '', line.slice(2), line)
        : row('formalization', line.slice(2), '', line),
    ),
    // The same literals in another order, or without a repeat, are an edit too.
    ...(lines.length === 0 && was !== is ? [row('literals', was, is, '')] : []),
  ];
}

export function describeReleaseChange({ change, before, after, reason }: ReleaseChange): string {
  if (change === 'left out') return reason;
  if (change === 'formalization') return before ? `− ${before}` : `+ ${after}`;
  return `${before} → ${after}`;
}
