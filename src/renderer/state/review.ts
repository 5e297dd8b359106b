import type { Machine } from '../../core/problem/credits.ts';
import { fieldDifferences, fieldsOf, type ProblemFields } from '../../core/problem/fields.ts';
import { emptyFormalization, SOURCE } from '../../core/problem/formalization.ts';
import { describeDifference } from '../../core/problem/items.ts';
import { FIELDS_PART, REVIEW_PART } from '../../core/problem/parts.ts';
import { describeReview, type Review, reviewOf } from '../../core/problem/review.ts';
import { fieldsLabel, reviewLabel } from '../../core/problem/undo.ts';
import { queries } from './api.ts';
import { commitTyping, neighbour } from './catalog.ts';
import { apply, useEditor } from './editor.ts';
import { type Navigation, showProblem, useNavigation } from './navigation.ts';
import { notify } from './overlays.ts';

export const QUEUE: Navigation['filter'] = { order: 'queue', review: ['unchecked'] };

/** Starts at the top of the list, in the order that it has now. */
export function showFiltered(filter: Navigation['filter']): void {
  queries.removeQueries({ queryKey: ['list'] });
  useNavigation.setState({ screen: 'Annotate', filter: { ...filter }, scope: null, problem: null });
}

/** `before` is what the edit began on, so that a change from elsewhere meanwhile is caught. */
export function replaceFields(before: ProblemFields, content: ProblemFields, machine?: Machine): void {
  if (fieldDifferences(before, content).length > 0)
    apply({
      part: FIELDS_PART,
      kind: 'edit',
      label: fieldsLabel(before, content),
      before: fieldsOf(before),
      content,
      machine,
    });
}

export function markAndAdvance(review: Review): void {
  commitTyping();
  const { open } = useEditor.getState();
  // While the next problem loads, a second key must not mark the one that is going out of sight.
  if (!open || open.problem.key !== useNavigation.getState().problem) return;
  // A sign-off needs a judgement of its own, also of a problem that was approved before.
  if (open.awaitsJudgement || describeReview(review) !== describeReview(open.standing)) {
    // The engine adds the reviewer's name.
    const content = reviewOf(review, '', { formalization: open.formalization, fields: open.problem });
    apply({ part: REVIEW_PART, kind: 'edit', label: reviewLabel(content), before: open.review, content });
  }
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
    ...describeDifference(source, open.formalization),
    ...fieldDifferences(open.sourceFields, open.problem),
  ];
  markAndAdvance({ state: changes.length > 0 ? 'fixed' : 'accepted', reason: '' });
}
