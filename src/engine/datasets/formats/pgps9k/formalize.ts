import { formalizeClauses } from '../../../../core/parsers/clauses/formalize.ts';
import { preformalize } from '../../../../core/parsers/text/preformalize.ts';
import type { Keypoint } from '../../../../core/problem/formalization.ts';
import { clausesOf, type Pgps9kRecord } from './layout.ts';

/** What an import makes of a record: the diagram's literals from its clauses, and the rest from its text. */
export function formalizeRecord(record: Pgps9kRecord, points: Keypoint[]): ReturnType<typeof formalizeClauses> {
  const { formalization, unread } = formalizeClauses(clausesOf(record));
  return { formalization: preformalize(record.text, { ...formalization, points }), unread };
}
