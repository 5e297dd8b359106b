import type { ReviewState } from '../../core/problem/review.ts';
import { focusField } from '../editor/fields.ts';
import { type Command, type CommandEntry, commandGroup } from '../state/commands.ts';
import { notify } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { offerToMark, undoMarking } from './marking.ts';
import { moveTo, openInEditor, toggleSelected, useGallery } from './selection.ts';

export const GRID_ID = 'gallery-grid';
export const TAKE_BACK_ID = 'take-batch-back';

const TILE_WIDTHS = [150, 190, 240, 300, 380, 480];
const MOVES = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'PageUp', 'PageDown', 'Home', 'End'];

function move(key = ''): void {
  const { cursor, columns, rowsInView, keys } = useGallery.getState();
  const place = MOVES.indexOf(key.replace('Shift+', ''));
  const step = [1, columns, columns * rowsInView, keys.length][place >> 1] ?? 0;
  moveTo(cursor + (place % 2 === 0 ? -step : step), key.startsWith('Shift'));
  // Space and Enter would otherwise press the button that was clicked last.
  document.getElementById(GRID_ID)?.focus();
}

function resize(steps: number): void {
  usePreferences.setState(({ tileWidth }) => ({
    tileWidth: TILE_WIDTHS[TILE_WIDTHS.indexOf(tileWidth) + steps] ?? tileWidth,
  }));
}

/** Escape first leaves a field, and then clears the selection. */
function backOut(): void {
  if (!document.activeElement?.matches('input, select')) useGallery.setState({ selected: new Set() });
  document.getElementById(GRID_ID)?.focus();
}

/** The button holds the job, and is there only while the person's own last batch is shown. */
function takeBatchBack(): void {
  const button = document.getElementById(TAKE_BACK_ID);
  if (button) button.click();
  else notify('Open your last batch first, with "Review the last batch".');
}

function marks(state: ReviewState, title: string, key: string): CommandEntry {
  return [`decide-tiles-${state}`, title, [key], () => offerToMark(state)];
}

export const GALLERY_COMMANDS: Command[] = commandGroup({ group: 'Gallery' }, [
  [
    'move-tile',
    'Move, and with Shift select',
    MOVES.flatMap((key) => [key, `Shift+${key}`]),
    move,
    { keysOnly: true, keysLabel: 'Arrows' },
  ],
  ['next-tile', 'Next diagram', ['J'], () => move('ArrowRight')],
  ['previous-tile', 'Previous diagram', ['K'], () => move('ArrowLeft')],
  ['select-tile', 'Select or deselect', ['Space', 'X'], toggleSelected],
  ['select-tiles', 'Select all', ['Mod+A'], () => useGallery.setState(({ keys }) => ({ selected: new Set(keys) }))],
  ['deselect-tiles', 'Leave a field, select none', ['Escape'], backOut, { keysOnly: true }],
  ['open-tile', 'Open it in the editor', ['Enter', 'E'], openInEditor],
  marks('accepted', 'Mark the selection accepted', 'Y'),
  marks('fixed', 'Mark the selection fixed', 'U'),
  marks('discuss', 'Mark the selection for discussion', 'D'),
  marks('excluded', 'Exclude the selection…', 'Z'),
  marks('unchecked', 'Mark the selection unchecked', 'Shift+U'),
  ['decide-tiles-back', 'Take the batch back in the selection', ['N'], takeBatchBack],
  ['decide-tiles-again', 'Take the last marks back', ['Mod+Z'], undoMarking],
  ['larger-tiles', 'Larger diagrams', ['+', '='], () => resize(1)],
  ['smaller-tiles', 'Smaller diagrams', ['-'], () => resize(-1)],
  ['bare-tiles', 'Show the bare images', ['H'], () => useGallery.setState(({ isBare }) => ({ isBare: !isBare }))],
  ['search-tiles', 'Search the gallery', ['/'], () => focusField('search')],
]);
