import { describeDifference } from '../../core/editing/difference.ts';
import { emptyFormalization, SOURCE } from '../../core/model/formalization.ts';
import { fieldDifferences, fieldsOf, type ProblemFields } from '../../core/review/fields.ts';
import { FIELDS_PART, REVIEW_PART } from '../../core/review/parts.ts';
import { describeReview, type Review } from '../../core/review/states.ts';
import type { OpenProblem } from '../../engine/annotation/open-problem.ts';
import { queries } from './api.ts';
import { commitTyping, neighbour } from './catalog.ts';
import { useEditor } from './editor.ts';
import { type Navigation, showProblem, useNavigation } from './navigation.ts';
import { notify } from './overlays.ts';
import { save, withEdit } from './saving.ts';

export const QUEUE: Navigation['filter'] = { order: 'queue', review: ['unchecked'] };

/** Starts at the top of the list, in the order that it has now. */
export function showFiltered(filter: Navigation['filter']): void {
  queries.removeQueries({ queryKey: ['list'] });
  useNavigation.setState({ screen: 'Annotate', filter: { ...filter }, scope: null, problem: null });
}

function savePart(open: OpenProblem, part: string, before: Review | ProblemFields, content: typeof before): void {
  const change = { problem: open.problem.key, part, kind: 'edit', label: '', before, content } as const;
  // This window's own earlier change may have been acknowledged since `open` was read.
  const now = useEditor.getState().open ?? open;
  const isUnchanged = part !== FIELDS_PART || now.problem === open.problem;
  useEditor.setState({ open: withEdit(now, change) });
  save({ ...change, base: (isUnchanged ? now : open).partRevisions[part] ?? 0 });
}

/** `open` is the problem as it was when the edit began. */
export function replaceFields(fields: ProblemFields, open = useEditor.getState().open): void {
  if (open && fieldDifferences(open.problem, fields).length > 0)
    savePart(open, FIELDS_PART, fieldsOf(open.problem), fields);
}

export function markAndAdvance(review: Review): void {
  commitTyping();
  const { open } = useEditor.getState();
  // While the next problem loads, a second key must not mark the one that is going out of sight.
  if (!open || open.problem.key !== useNavigation.getState().problem) return;
  if (describeReview(review) !== describeReview(open.review)) savePart(open, REVIEW_PART, open.review, review);
  if (review.state === 'unchecked') return;
  const next = neighbour(1);
  if (next === undefined) notify(`Marked ${describeReview(review)}. That was the last problem in the list.`);
  else showProblem(next);
}

/** Fixed if the problem differs from its source, and else accepted. */
export function approveAndAdvance(): void {
  const { open } = useEditor.getState();
  if (!open) return;
  const source = open.others.find(({ name }) => name === SOURCE)?.content ?? emptyFormalization();
  const changes = [
    ...describeDifference(source, open.timeline.present),
    ...fieldDifferences(open.sourceFields, open.problem),
  ];
  markAndAdvance({ state: changes.length > 0 ? 'fixed' : 'accepted', reason: '' });
}
