import { app, BrowserWindow, dialog } from 'electron';
import { forwardAppScheme, registerAppScheme } from './app-scheme.ts';
import { EngineHost } from './engine-host.ts';
import { AppMenu } from './menu.ts';
import { answerNativeCalls, pick } from './native-calls.ts';
import { confinePages, requireSandbox } from './security.ts';
import { betweenPages, createWindow } from './window.ts';
import { firstWorkspace, rememberChosen, rememberOpened, type WorkspaceChoice } from './workspaces.ts';

let host: EngineHost | undefined;

const menu = new AppMenu({ chooseWorkspace, openRecent: (folder) => switchTo({ folder, mustExist: true }) });

/** A workspace that cannot be opened still gets its engine's process: the page says why, and offers a way on. */
function hostFor(choice: WorkspaceChoice, isChosen: boolean): EngineHost {
  return new EngineHost(choice, (folder) => {
    if (isChosen || folder !== choice.folder) rememberChosen(folder);
    rememberOpened(folder);
    menu.install();
  });
}

async function switchTo(choice: WorkspaceChoice): Promise<void> {
  const [window] = BrowserWindow.getAllWindows();
  const previous = host;
  const change = (): void => {
    host = hostFor(choice, true);
    menu.setCommands([]);
  };
  if (window && (await betweenPages(window, change))) await previous?.stop();
}

async function chooseWorkspace(): Promise<void> {
  const folder = await pick('destination', 'Open or create a workspace');
  if (folder !== null) await switchTo({ folder, mustExist: false });
}

async function start(): Promise<void> {
  requireSandbox();
  host = hostFor(firstWorkspace(), false);
  await host.connect();
  confinePages();
  forwardAppScheme(() => host as EngineHost);
  answerNativeCalls({
    openWorkspace: chooseWorkspace,
    keysChanged: () => (host as EngineHost).sendKeys(),
    setCommands: (commands) => menu.setCommands(commands),
  });
  menu.install();
  createWindow();
}

function giveUp({ message }: Error): void {
  dialog.showErrorBox('Geoform Studio cannot start', message);
  app.quit();
}

registerAppScheme();
app.on('window-all-closed', () => app.quit());
app.once('will-quit', (event) => {
  event.preventDefault();
  void Promise.resolve(host?.stop()).finally(() => app.exit(0));
});
app.on('second-instance', () => BrowserWindow.getAllWindows()[0]?.focus());

// Two windows would share the browser storage that holds unsaved edits.
if (app.requestSingleInstanceLock()) void app.whenReady().then(start).catch(giveUp);
else {
  console.error('Geoform Studio is already open.');
  app.exit(0);
}
