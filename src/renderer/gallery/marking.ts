import { type BadItem, describeBadItem } from '../../core/common/bad-item.ts';
import { count } from '../../core/common/numbers.ts';
import { describeReview, type Review, type ReviewState } from '../../core/problem/review.ts';
import type { Marks } from '../../engine/review/marking.ts';
import { api, refresh } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { notify, notifyError, openDialog } from '../state/overlays.ts';
import { reloadProblems } from '../state/problem-loader.ts';
import { allSaved } from '../state/saving.ts';
import { chosenKeys, moveTo, shownRevisions, useGallery } from './selection.ts';

/** This window's markings, the latest last. */
const markings: { dataset: string; marks: Marks }[] = [];
/** Requests go one after another, so that Ctrl+Z right after a marking takes back that one. */
let sending = Promise.resolve();

/** Asks first for a reason to exclude, and before it marks a problem that has not been on screen. */
export function offerToMark(state: ReviewState): void {
  const keys = chosenKeys();
  const unseen = keys.filter((key) => !shownRevisions.has(key)).length;
  // A single tile that is not there yet is still loading.
  if (keys.length === 0 || (keys.length === 1 && unseen === 1)) return;
  if (state === 'excluded' || unseen > 0) openDialog({ name: 'mark-tiles', state, keys, unseen });
  else markTiles(keys, { state, reason: '' });
}

export function markTiles(keys: number[], review: Review): void {
  const dataset = useNavigation.getState().dataset ?? '';
  const problems = keys.map((key) => ({ key, revision: shownRevisions.get(key) }));
  const { cursor, selected } = useGallery.getState();
  if (selected.size > 0) useGallery.setState({ selected: new Set() });
  else moveTo(cursor + 1);
  send(async () => {
    const { marks, failed } = await api.gallery.mark.mutate({ dataset, problems, review });
    if (marks.length > 0) markings.push({ dataset, marks });
    if (keys.length > 1 || failed.length > 0)
      notify(
        `Marked ${count(keys.length - failed.length, 'problem')} ${describeReview(review)}. ${describeFailed(failed)}`,
      );
    return marks;
  });
}

export function undoMarking(): void {
  send(async () => {
    const last = markings.findLast(({ dataset }) => dataset === useNavigation.getState().dataset);
    if (!last) {
      notify('No mark is left to take back here. The History panel has every change.');
      return [];
    }
    const { marks, failed } = await api.gallery.undoMarks.mutate(last.marks);
    markings.splice(markings.indexOf(last), 1);
    notify(`Took back the mark of ${count(marks.length, 'problem')}. ${describeFailed(failed)}`);
    return marks;
  });
}

function describeFailed([first, ...rest]: BadItem[]): string {
  if (!first) return '';
  return `Left as it was: ${describeBadItem(first)}${rest.length > 0 ? ` And ${rest.length} more.` : ''}`;
}

/** The list is not read again, so that the grid stays still under the cursor. */
function send(request: () => Promise<Marks>): void {
  sending = sending
    .then(allSaved)
    .then(request)
    .then((marks) => {
      void reloadProblems(marks.map(({ key }) => key));
      refresh('rows', 'history', 'review');
    })
    .catch(notifyError);
}
