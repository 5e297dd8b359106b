import { desktop } from '../state/api.ts';
import { useOverlays } from '../state/overlays.ts';
import { keyOf } from './command.ts';
import { COMMANDS, commandNamed, isAvailable } from './commands.ts';

const WORKS_WHILE_TYPING = /^(?:Mod\+|Alt\+|F\d|Escape$)/;

export function listenForKeys(): void {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing || !event.key || useOverlays.getState().dialog) return;
    const key = keyOf(event);
    const command = COMMANDS.find((each) => each.keys?.includes(key) && isAvailable(each));
    const target = event.target as HTMLElement;
    const isTyping = target.isContentEditable || target.matches('input:not([type=checkbox]), textarea');
    const isChoosing = target.matches('select') && key.includes('Arrow');
    if (!command || ((isTyping || isChoosing) && !WORKS_WHILE_TYPING.test(key))) return;
    // A plain field has an undo of its own.
    if (target.matches('input') && /^(?:undo|redo)$/.test(command.name)) return;
    event.preventDefault();
    // A key that is held down must not mark problems that nobody saw.
    if (event.repeat && command.group === 'Review') return;
    command.run(key);
  });
  desktop?.onCommand((name) => {
    const command = commandNamed(name);
    if (isAvailable(command) && !useOverlays.getState().dialog) command.run();
  });
}
