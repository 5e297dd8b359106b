import { desktop } from '../state/api.ts';
import type { Command } from '../state/commands.ts';
import { COMMANDS, isAvailable } from '../state/commands.ts';
import { useEditor } from '../state/editor.ts';
import { useNavigation } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';

/** Tells Electron's menus which commands there are, and again whenever others become available. */
export function feedNativeMenu(): void {
  if (!desktop) return;
  const offered = COMMANDS.filter(({ keysOnly }) => !keysOnly);
  let sent = '';
  const send = (): void => {
    const availability = offered.map(isEnabled).join();
    if (availability === sent) return;
    sent = availability;
    void desktop?.setCommands(
      offered.map((command) => {
        const { name, title, group, keys, isScreen } = command;
        return { name, title, group, isScreen, key: keys?.[0], enabled: isEnabled(command) };
      }),
    );
  };
  useNavigation.subscribe(send);
  usePreferences.subscribe(send);
  useEditor.subscribe(({ open }, before) => (open === null) !== (before.open === null) && send());
  send();
}

/** Undo and redo also serve plain fields, on every screen. */
function isEnabled(command: Command): boolean {
  return command.name === 'undo' || command.name === 'redo' || isAvailable(command);
}
