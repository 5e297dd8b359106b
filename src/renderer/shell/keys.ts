import { desktop } from '../state/api.ts';
import { COMMANDS, commandNamed, isAvailable, keyOf } from '../state/commands.ts';
import { useOverlays } from '../state/overlays.ts';

const WORKS_WHILE_TYPING = /^(?:Mod\+|Alt\+|F\d|Escape$)/;

export function listenForKeys(): void {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing || !event.key || useOverlays.getState().dialog) return;
    const key = keyOf(event);
    const command = COMMANDS.find((each) => each.keys?.includes(key) && isAvailable(each));
    const target = event.target as HTMLElement;
    const isTyping = target.isContentEditable || target.matches('input:not([type=checkbox]), textarea');
    const isChoosing = target.matches('select') && /Arrow|Page|Home|End/.test(key);
    // These two keys press the control that has the focus.
    if ((key === 'Enter' || key === 'Space') && target.matches('button, select, input, summary')) return;
    if (!command || ((isTyping || isChoosing) && !WORKS_WHILE_TYPING.test(key))) return;
    if (belongsToField(command.name)) return;
    event.preventDefault();
    // A key that is held down must not mark problems, or make edits, that nobody saw.
    if (event.repeat && (command.group === 'Review' || /^decide-|^close-gap/.test(command.name))) return;
    command.run(key);
  });
  desktop?.onCommand((name) => {
    // On macOS the menu takes ⌘Z before a field does.
    if (belongsToField(name)) return void document.execCommand(name);
    const command = commandNamed(name);
    if (isAvailable(command) && !useOverlays.getState().dialog) command.run();
  });
}

/** A plain field has an undo and a Select all of its own. */
function belongsToField(command: string): boolean {
  const isInField = document.activeElement?.matches('input:not([type=checkbox], [type=radio]), textarea') ?? false;
  return isInField && ['undo', 'redo', 'decide-tiles-again', 'select-tiles'].includes(command);
}

/** The second click of a double click would start the same work again, or hit what has moved under the mouse. */
export function ignoreDoubleClicks(): void {
  const ignore = (event: MouseEvent): void => {
    if (event.detail < 2 || !(event.target as Element).closest('button:not(.icon)')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', ignore, { capture: true });
}
