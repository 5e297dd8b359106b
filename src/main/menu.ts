import { BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../core/common/desktop.ts';
import { recentWorkspaces } from './workspaces.ts';

type Item = MenuItemConstructorOptions;

const IS_MAC = process.platform === 'darwin';
const SEPARATOR = { type: 'separator' } as const;
/** Commands of this group that have no place of their own go under Data; every other group is a submenu of Problem. */
const GENERAL_GROUP = 'Studio';
const KEY_NAMES: Record<string, string> = { Mod: 'CmdOrCtrl', ArrowUp: 'Up', ArrowDown: 'Down' };

interface MenuActions {
  chooseWorkspace(): unknown;
  openRecent(folder: string): unknown;
}

/** The native menus. They are made from the page's own list of commands, so that none is left out. */
export class AppMenu {
  readonly #actions: MenuActions;
  #commands: MenuCommand[] = [];

  constructor(actions: MenuActions) {
    this.#actions = actions;
  }

  setCommands(commands: MenuCommand[]): void {
    this.#commands = commands;
    this.install();
  }

  install(): void {
    Menu.setApplicationMenu(Menu.buildFromTemplate(this.#template()));
  }

  #template(): Item[] {
    const unplaced = new Set(this.#commands.filter(({ name }) => name !== 'open-workspace'));
    const take = (belongs: (command: MenuCommand) => boolean): Item[] =>
      [...unplaced].filter((command) => belongs(command) && unplaced.delete(command)).map(itemOf);
    const named = (...names: string[]): Item[] => names.flatMap((name) => take((command) => command.name === name));

    const file = sections(
      this.#workspaceItems(),
      named('import', 'sample', 'new-problem'),
      named('export', 'release'),
      named('backups'),
      IS_MAC ? [] : [{ role: 'quit' }],
    );
    const edit = sections(
      named('undo', 'redo'),
      [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }],
      named('search'),
    );
    const view = sections(
      take(({ isScreen }) => isScreen === true),
      take(({ name }) => name.startsWith('theme-')),
      [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }],
      [{ role: 'togglefullscreen' }],
    );
    const help = named('palette', 'shortcuts', 'doctor');
    const data = take(({ group }) => group === GENERAL_GROUP);
    const problem = [...new Set([...unplaced].map(({ group }) => group))].map(
      (label): Item => ({ label, submenu: take(({ group }) => group === label) }),
    );
    const menus = { '&File': file, '&Edit': edit, '&View': view, '&Data': data, '&Problem': problem, '&Help': help };
    return [
      ...(IS_MAC ? [{ role: 'appMenu' } as const] : []),
      ...Object.entries(menus).flatMap(([label, submenu]) => (submenu.length > 0 ? { label, submenu } : [])),
    ];
  }

  /** These need no page, so they work when the workspace cannot be opened. */
  #workspaceItems(): Item[] {
    const recent = recentWorkspaces().map(
      (folder): Item => ({ label: asLabel(folder), click: () => this.#actions.openRecent(folder) }),
    );
    return [
      { id: 'open-workspace', label: 'Open a workspace…', click: () => this.#actions.chooseWorkspace() },
      { id: 'recent', label: 'Recent workspaces', enabled: recent.length > 0, submenu: recent },
    ];
  }
}

function sections(...groups: Item[][]): Item[] {
  return groups
    .filter((items) => items.length > 0)
    .flatMap((items, index) => (index > 0 ? [SEPARATOR, ...items] : items));
}

/** The page handles the keys itself, as it must in a browser; the menu only shows them. */
function itemOf({ name, title, key, enabled }: MenuCommand): Item {
  const click = (): void => BrowserWindow.getAllWindows()[0]?.webContents.send('command', name);
  return {
    id: name,
    label: asLabel(title),
    enabled,
    click,
    accelerator: acceleratorOf(key),
    registerAccelerator: false,
  };
}

function acceleratorOf(key: string | undefined): string | undefined {
  // macOS always registers them, and a bare letter there would be taken from whoever types it.
  if (key === undefined || (IS_MAC && !key.startsWith('Mod+'))) return undefined;
  return key.replace(/(?<=^|\+)\+$/, 'Plus').replace(/\w+/g, (part) => KEY_NAMES[part] ?? part);
}

/** A single `&` would mark an access key. */
function asLabel(text: string): string {
  return text.replaceAll('&', '&&');
}
