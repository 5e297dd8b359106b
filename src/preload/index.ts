import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Desktop } from '../core/common/desktop.ts';

const desktop: Desktop<File> = {
  pick: (kind) => ipcRenderer.invoke('pick', kind),
  pathOf: (file) => webUtils.getPathForFile(file),
  reveal: (path) => ipcRenderer.invoke('reveal', path),
  openWorkspace: () => ipcRenderer.invoke('open-workspace'),
  changeKey: (urls, action) => ipcRenderer.invoke('change-key', { urls, action }),
  setCommands: (commands) => ipcRenderer.invoke('set-commands', commands),
  onCommand: (listener) => void ipcRenderer.on('command', (_, name: string) => listener(name)),
};

contextBridge.exposeInMainWorld('desktop', desktop);
