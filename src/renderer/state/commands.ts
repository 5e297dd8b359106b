import type { MenuCommand } from '../../core/common/desktop.ts';
import { useEditor } from './editor.ts';
import { useNavigation } from './navigation.ts';
import { openDialog, type SimpleDialog } from './overlays.ts';
import { usePreferences } from './preferences.ts';

export interface Command extends Pick<MenuCommand, 'name' | 'title' | 'isScreen'> {
  group:
    | 'Studio'
    | 'Problems'
    | 'Diagram'
    | 'Keypoints'
    | 'Literals'
    | 'Proof and similarity'
    | 'Review'
    | 'Gallery'
    | 'Cleaning'
    | 'Team';
  /** Such as `Mod+Shift+Z`; Mod is Ctrl, or ⌘ on a Mac. The first is the one shown. */
  keys?: string[];
  /** Shown in place of the keys, where one command takes many. */
  keysLabel?: string;
  /** Works only while a problem is on screen. */
  onProblem?: true;
  /** Works only once there is a data set. */
  onDataset?: true;
  /** `key` is the one that was pressed, if any. Without it the command must still make sense, or be `keysOnly`. */
  run(key?: string): unknown;
  keysOnly?: true;
  worksWhenBlind?: boolean;
}

export type CommandEntry = [name: string, title: string, keys: string[], run: Command['run'], more?: Partial<Command>];

/** Commands that have `shared` in common. */
export function commandGroup(shared: Partial<Command> & Pick<Command, 'group'>, entries: CommandEntry[]): Command[] {
  return entries.map(([name, title, keys, run, more]) => ({ name, title, keys, run, ...shared, ...more }));
}

/** A command that opens the dialog of its name. */
export function opens(name: SimpleDialog | 'import', title: string, more?: Partial<Command>): Command {
  return { name, title, group: 'Studio', run: () => openDialog({ name }), ...more };
}

const IS_MAC = navigator.platform.startsWith('Mac');
const KEY_SIGNS: Record<string, string> = { Mod: IS_MAC ? '⌘' : 'Ctrl', ArrowUp: '↑', ArrowDown: '↓', Escape: 'Esc' };

export function keyLabel(key: string): string {
  return key.replace(/\w+/g, (part) => KEY_SIGNS[part] ?? part);
}

/** Shift is left out where it only serves to type the character, as in `?`. */
export function keyOf(event: KeyboardEvent): string {
  const isSign = /^[^a-z]$/i.test(event.key);
  const name = event.key === ' ' ? 'Space' : event.key;
  const isAltGraph = event.getModifierState('AltGraph');
  const modifiers = [
    (IS_MAC ? event.metaKey : event.ctrlKey) && !isAltGraph && 'Mod',
    event.altKey && !isAltGraph && 'Alt',
    event.shiftKey && !isSign && 'Shift',
  ];
  return [...modifiers.filter(Boolean), name.length === 1 ? name.toUpperCase() : name].join('+');
}

/** Every command. The shell fills it, so that a feature's button can run another feature's command without importing it. */
export const COMMANDS: Command[] = [];

export function commandNamed(name: string): Command {
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) throw new Error(`No command is named ${name}.`);
  return command;
}

export function isAvailable(command: Command): boolean {
  if (usePreferences.getState().blind && !command.worksWhenBlind) return false;
  if (command.onDataset && useNavigation.getState().dataset === null) return false;
  if (command.group === 'Gallery') return useNavigation.getState().screen === 'Gallery';
  if (command.group === 'Cleaning') return useNavigation.getState().screen === 'Clean';
  return !command.onProblem || (useNavigation.getState().screen === 'Annotate' && useEditor.getState().open !== null);
}
