import { create } from 'zustand';
import { errorMessage } from './api.ts';

const NOTICE_MS = 6000;

export type OpenDialog =
  { name: 'import'; dropped?: Promise<string> } | { name: 'export' | 'solve' | 'palette' | 'shortcuts' | 'graph' };

export const useOverlays = create<{ dialog: OpenDialog | null; notice: string | null }>(() => ({
  dialog: null,
  notice: null,
}));

let noticeTimer: number | undefined;

export function openDialog(dialog: OpenDialog | null): void {
  useOverlays.setState({ dialog });
}

export function closeDialog(): void {
  openDialog(null);
}

export function notify(notice: string): void {
  useOverlays.setState({ notice });
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => useOverlays.setState({ notice: null }), NOTICE_MS);
}

export function notifyError(error: unknown): void {
  notify(errorMessage(error));
}
