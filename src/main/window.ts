import { BrowserWindow, dialog, nativeTheme, session } from 'electron';
import { packagePath } from '../engine/paths.ts';
import { APP_URL } from './app-scheme.ts';

export function createWindow(): BrowserWindow {
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  // Its dictionaries would be downloaded, and the app contacts nobody.
  session.defaultSession.setSpellCheckerLanguages([]);
  const window = new BrowserWindow({
    width: 1500,
    height: 940,
    minWidth: 1000,
    minHeight: 620,
    title: 'Geoform Studio',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17191d' : '#f6f7f9',
    webPreferences: {
      preload: packagePath('out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.url === APP_URL || event.preventDefault());
  webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'Some edits are not saved yet.',
      detail: 'They are kept on this computer, and are saved when you next open this workspace.',
      buttons: ['Stay', 'Close'],
    });
    if (choice === 1) event.preventDefault();
  });
  void window.loadURL(APP_URL);
  return window;
}
