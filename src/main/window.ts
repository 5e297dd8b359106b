import { BrowserWindow, dialog, nativeTheme } from 'electron';
import { packagePath } from '../engine/store/paths.ts';
import { APP_URL } from './app-scheme.ts';
import { lastPlacement, rememberPlacement } from './placement.ts';

const BLANK_PAGE = 'about:blank';

export function createWindow(): BrowserWindow {
  const { bounds, isMaximized } = lastPlacement();
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 1000,
    minHeight: 620,
    title: 'Geoform Studio',
    icon: packagePath('resources/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17191d' : '#f6f7f9',
    webPreferences: {
      preload: packagePath('out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  if (isMaximized) window.maximize();
  window.on('close', () => rememberPlacement(window));
  window.webContents.on('will-prevent-unload', (event) => {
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

/** Runs `change` while no page is loaded, so that no unsaved edit can reach another workspace. False if the user stays. */
export async function betweenPages(window: BrowserWindow, change: () => void): Promise<boolean> {
  await window.loadURL(BLANK_PAGE).catch(() => {});
  if (window.webContents.getURL() !== BLANK_PAGE) return false;
  change();
  await window.loadURL(APP_URL);
  window.webContents.navigationHistory.clear();
  return true;
}
