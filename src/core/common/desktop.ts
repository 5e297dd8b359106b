export type PickKind = 'file' | 'folder' | 'destination';

/** A command as the native menus show it. `key` is such as `Mod+Shift+Z`. */
export interface MenuCommand {
  name: string;
  title: string;
  group: string;
  key?: string;
  enabled: boolean;
  /** It goes to one of the screens. */
  isScreen?: true;
}

/** What only the Electron window can do. The preload offers it as `window.desktop`; a browser has none. */
export interface Desktop<DroppedFile> {
  pick(kind: PickKind): Promise<string | null>;
  pathOf(file: DroppedFile): string;
  reveal(path: string): Promise<void>;
  openWorkspace(): Promise<void>;
  /** Stores the clipboard's text as the key for these servers, or forgets theirs. Returns a message. */
  changeKey(urls: string[], action: 'paste' | 'forget'): Promise<string>;
  setCommands(commands: MenuCommand[]): Promise<void>;
  /** A menu item was chosen; the name is a command's. */
  onCommand(listener: (name: string) => void): void;
}
