import { creditedEdits, describeEdits } from '../../core/editing/edits.ts';
import { useAccount } from '../state/account.ts';
import { acceptProposed, useEditor } from '../state/editor.ts';
import { useNavigation } from '../state/navigation.ts';
import { notify } from '../state/overlays.ts';

export function stepGap(steps: number): void {
  useAccount.setState(({ gaps, current }) => ({
    current: gaps.length && (current + steps + gaps.length) % gaps.length,
  }));
}

/** Makes the edits that the bar under the diagram shows. */
export function closeGap(): void {
  const { gaps, current, isStale } = useAccount.getState();
  // What is on screen is about to be replaced, so the key was not meant for it.
  if (isStale || useEditor.getState().open?.problem.key !== useNavigation.getState().problem) return;
  const gap = gaps[current];
  const edits = gap?.edits.map((edit) => ({ ...edit, support: gap.message }));
  if (!edits) notify('This problem has no gap.');
  else if (edits.length === 0) notify('Only you can tell what closes this gap. Correct the labels, or approve them.');
  else acceptProposed(describeEdits(edits), 'diagram parser', (figure) => creditedEdits(figure, edits));
}
