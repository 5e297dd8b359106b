import { dialog, ipcMain, type OpenDialogOptions, shell } from 'electron';
import type { MenuCommand, PickKind } from '../core/common/desktop.ts';
import { APP_URL } from './app-scheme.ts';
import { changeKey } from './secrets.ts';

const PICKERS: Record<PickKind, OpenDialogOptions> = {
  file: {
    properties: ['openFile'],
    filters: [
      { name: 'Data sets', extensions: ['zip', 'json', 'jsonl', 'parquet'] },
      { name: 'Diagrams', extensions: ['png', 'jpg', 'jpeg', 'webp'] },
      { name: 'All files', extensions: ['*'] },
    ],
  },
  folder: { properties: ['openDirectory'] },
  destination: { properties: ['openDirectory', 'createDirectory', 'promptToCreate'] },
};

export async function pick(kind: PickKind, title?: string): Promise<string | null> {
  return (await dialog.showOpenDialog({ ...PICKERS[kind], title })).filePaths[0] ?? null;
}

interface Handlers {
  openWorkspace(): Promise<void>;
  keysChanged(): Promise<void>;
  setCommands(commands: MenuCommand[]): void;
}

export function answerNativeCalls({ openWorkspace, keysChanged, setCommands }: Handlers): void {
  const answer = <Argument>(channel: string, handler: (argument: Argument) => unknown): void =>
    ipcMain.handle(channel, (event, argument) => {
      if (!event.senderFrame?.url.startsWith(APP_URL)) throw new Error('Only the studio may ask for this.');
      return handler(argument);
    });
  answer<PickKind>('pick', pick);
  answer<string>('reveal', (path) => shell.showItemInFolder(String(path)));
  answer('set-commands', setCommands);
  answer('open-workspace', openWorkspace);
  answer<{ urls: string[]; action: 'paste' | 'forget' }>('change-key', ({ urls, action }) =>
    changeKey(urls, action).finally(keysChanged),
  );
}
