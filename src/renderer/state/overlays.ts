import { create } from 'zustand';
import type { ReviewState } from '../../core/problem/review.ts';
import type { CommandName } from '../../core/runs/options.ts';
import type { Removal } from '../../engine/housekeeping/removal-plan.ts';
import type { Run } from '../../engine/runs/results.ts';
import { errorMessage } from './api.ts';

const NOTICE_MS = 6000;

/** The dialogs that need nothing but their name to open. `shell/Dialogs.tsx` fills this in. */
// biome-ignore lint/suspicious/noEmptyInterface: it is merged with the declaration there
export interface SimpleDialogs {}
export type SimpleDialog = keyof SimpleDialogs;

export type OpenDialog =
  | { name: 'remove'; removal: Removal }
  | { name: 'start'; command: CommandName; policy?: string; winnerOf?: number }
  | { name: 'repeat'; experiment: number }
  | { name: 'mark-tiles'; state: ReviewState; keys: number[]; unseen: number }
  | { name: 'inspect'; run: Run; keys: number[]; first: number }
  | { name: SimpleDialog | 'import'; dropped?: Promise<string> };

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
