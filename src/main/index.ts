import { app, BrowserWindow, dialog } from 'electron';
import { forwardAppScheme, registerAppScheme } from './app-scheme.ts';
import { EngineHost } from './engine-host.ts';
import { firstWorkspace, rememberWorkspace } from './last-workspace.ts';
import { installMenu } from './menu.ts';
import { answerNativeCalls, pick } from './native-calls.ts';
import { createWindow } from './window.ts';

let host: EngineHost | undefined;

/** If the folder cannot be opened, says why and offers another. Undefined when the user gives up. */
async function openWorkspace(folder: string | null): Promise<EngineHost | undefined> {
  if (folder === null) return undefined;
  const opened = new EngineHost(folder);
  try {
    await opened.connect();
    return opened;
  } catch (error) {
    const { response } = await dialog.showMessageBox({
      type: 'error',
      message: (error as Error).message,
      buttons: ['Choose another folder…', 'Cancel'],
    });
    return response === 0 ? chooseWorkspace() : undefined;
  }
}

async function chooseWorkspace(): Promise<EngineHost | undefined> {
  const chosen = await openWorkspace(await pick('destination', 'Open or create a workspace'));
  if (chosen) rememberWorkspace(chosen.workspace);
  return chosen;
}

async function switchWorkspace(): Promise<void> {
  const chosen = await chooseWorkspace();
  if (!chosen) return;
  const previous = host;
  host = chosen;
  for (const window of BrowserWindow.getAllWindows()) window.reload();
  await previous?.stop();
}

async function start(): Promise<void> {
  host = await openWorkspace(firstWorkspace());
  if (!host) return app.quit();
  forwardAppScheme(() => host as EngineHost);
  answerNativeCalls(switchWorkspace, () => (host as EngineHost).sendKeys());
  installMenu();
  createWindow();
}

registerAppScheme();
app.on('window-all-closed', () => app.quit());
app.once('will-quit', (event) => {
  event.preventDefault();
  void Promise.resolve(host?.stop()).finally(() => app.exit(0));
});
app.on('second-instance', () => BrowserWindow.getAllWindows()[0]?.focus());

// Two windows would share the browser storage that holds unsaved edits.
if (app.requestSingleInstanceLock()) void app.whenReady().then(start);
else {
  console.error('Geoform Studio is already open.');
  app.exit(0);
}
