import type { ReviewState } from '../../core/problem/review.ts';
import { focusField } from '../editor/fields.ts';
import type { Command } from '../state/commands.ts';
import { type CommandEntry, commandGroup } from '../state/commands.ts';
import { useNavigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { approveAndAdvance, markAndAdvance, QUEUE, showFiltered } from '../state/review.ts';
import { afterPaint } from '../state/timing.ts';
import { pinToSelection } from './CommentsPanel.tsx';

function marks(state: ReviewState, title: string, key: string): CommandEntry {
  return [`mark-${state}`, title, [key], () => markAndAdvance({ state, reason: '' })];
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

export const REVIEW_COMMANDS: Command[] = commandGroup({ group: 'Review', onProblem: true }, [
  ['queue', 'Open the review queue', ['Shift+Q'], openQueue, { onProblem: undefined, onDataset: true }],
  marks('accepted', 'Mark accepted, and go on', 'Y'),
  marks('fixed', 'Mark fixed, and go on', 'U'),
  ['approve', 'Fixed if edited, else accepted', ['Mod+Enter'], approveAndAdvance],
  marks('discuss', 'Mark for discussion, and go on', 'D'),
  ['mark-excluded', 'Exclude with a reason…', ['Z'], () => openDialog({ name: 'exclude' })],
  marks('unchecked', 'Mark unchecked again', 'Shift+U'),
  ['edit-question', 'Edit the question…', ['I'], () => openDialog({ name: 'question' })],
  ['comment', 'Comment on the literal or keypoint', ['F7', 'Shift+C'], startComment],
]);
