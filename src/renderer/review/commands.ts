import type { ReviewState } from '../../core/problem/review.ts';
import { focusField } from '../editor/fields.ts';
import type { Command } from '../state/commands.ts';
import { useNavigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { approveAndAdvance, markAndAdvance, QUEUE, showFiltered } from '../state/review.ts';
import { afterPaint } from '../state/timing.ts';
import { pinToSelection } from './CommentsPanel.tsx';

function onProblem(name: string, title: string, key: string, run: () => void): Command {
  return { name, title, keys: [key], run, group: 'Review', onProblem: true };
}

function marks(state: ReviewState, title: string, key: string): Command {
  return onProblem(`mark-${state}`, title, key, () => markAndAdvance({ state, reason: '' }));
}

function startComment(): void {
  pinToSelection();
  usePreferences.setState({ panel: 'comments' });
  afterPaint(() => focusField('comment'));
}

function openQueue(): void {
  const { split, assignee } = useNavigation.getState().filter;
  showFiltered({ ...QUEUE, split, assignee });
}

export const REVIEW_COMMANDS: Command[] = [
  {
    name: 'queue',
    title: 'Open the review queue',
    keys: ['Shift+Q'],
    run: openQueue,
    group: 'Review',
    onDataset: true,
  },
  marks('accepted', 'Mark accepted, and go on', 'Y'),
  marks('fixed', 'Mark fixed, and go on', 'U'),
  onProblem('approve', 'Fixed if edited, else accepted', 'Mod+Enter', approveAndAdvance),
  marks('discuss', 'Mark for discussion, and go on', 'D'),
  onProblem('mark-excluded', 'Exclude with a reason…', 'Z', () => openDialog({ name: 'exclude' })),
  marks('unchecked', 'Mark unchecked again', 'Shift+U'),
  onProblem('edit-question', 'Edit the question…', 'I', () => openDialog({ name: 'question' })),
  { ...onProblem('comment', 'Comment on the literal or keypoint', 'F7', startComment), keys: ['F7', 'Shift+C'] },
];
