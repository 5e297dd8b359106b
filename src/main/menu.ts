import { BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';

/** The page handles the keys itself, as it must in a browser; the menu only shows them. */
function command(label: string, name: string, accelerator?: string): MenuItemConstructorOptions {
  const click = (): void => BrowserWindow.getAllWindows()[0]?.webContents.send('command', name);
  return { id: name, label, click, accelerator, registerAccelerator: false };
}

const SEPARATOR = { type: 'separator' } as const;

export function installMenu(): void {
  const template: MenuItemConstructorOptions[] = [
    ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        command('Open Workspace…', 'open-workspace'),
        SEPARATOR,
        command('Import…', 'import', 'CmdOrCtrl+O'),
        command('Export…', 'export', 'CmdOrCtrl+E'),
        SEPARATOR,
        { role: 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        command('Undo', 'undo', 'CmdOrCtrl+Z'),
        command('Redo', 'redo', 'CmdOrCtrl+Shift+Z'),
        SEPARATOR,
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
      ],
    },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        SEPARATOR,
        { role: 'togglefullscreen' },
      ],
    },
    {
      label: '&Help',
      submenu: [command('Commands…', 'palette', 'CmdOrCtrl+K'), command('Keyboard Shortcuts', 'shortcuts')],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
