import { create } from 'zustand';
import type { Change } from '../../core/editing/timeline.ts';
import type { Formalization } from '../../core/model/formalization.ts';
import type { Edit } from '../../engine/annotation/revisions.ts';
import { api, errorCode, errorMessage } from './api.ts';
import { openUnsavedStore } from './unsaved-store.ts';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

interface Saving {
  /** In order. The first may be on its way. */
  unsaved: Edit[];
  /** Only a `passing` one is tried again by itself. */
  failure: { message: string; kind: 'passing' | 'conflict' | 'refused' } | null;
  saved: { problem: number; revision: number } | null;
}

export const useSaving = create<Saving>(() => ({ unsaved: [], failure: null, saved: null }));

let isSending = false;
let retryMs = FIRST_RETRY_MS;
let retryTimer: number | undefined;

/** Sends what an earlier window left unsaved, and from now on keeps the queue where a crash cannot take it. */
export async function restoreUnsaved(workspace: string): Promise<void> {
  const { inherited, write } = await openUnsavedStore(workspace);
  useSaving.setState({ unsaved: inherited });
  useSaving.subscribe(({ unsaved }) => write(unsaved));
  addEventListener('beforeunload', (event) => useSaving.getState().failure && event.preventDefault());
  await sendUnsaved();
}

export function save(problem: number, base: number, change: Change<Formalization>): void {
  useSaving.setState(({ unsaved }) => {
    const last = unsaved.length > 1 ? unsaved.at(-1) : undefined;
    // Keystrokes that are still waiting travel as one.
    if (change.kind === 'amend' && last?.problem === problem)
      return { unsaved: unsaved.with(-1, { ...last, content: change.content }) };
    return { unsaved: [...unsaved, { ...change, problem, base, editId: crypto.randomUUID() }] };
  });
  if (!useSaving.getState().failure) void sendUnsaved();
}

export async function sendUnsaved(): Promise<void> {
  if (isSending) return;
  isSending = true;
  clearTimeout(retryTimer);
  try {
    for (let edit = useSaving.getState().unsaved[0]; edit; edit = useSaving.getState().unsaved[0]) {
      const { problem } = edit;
      const revision = await api.annotation.save.mutate(edit);
      useSaving.setState(({ unsaved }) => ({
        unsaved: unsaved.slice(1).map((next) => (next.problem === problem ? { ...next, base: revision } : next)),
        failure: null,
        saved: { problem, revision },
      }));
      retryMs = FIRST_RETRY_MS;
    }
  } catch (error) {
    const code = errorCode(error);
    const kind = code === 'CONFLICT' ? 'conflict' : code === 'BAD_REQUEST' ? 'refused' : 'passing';
    useSaving.setState({ failure: { message: errorMessage(error), kind } });
    if (kind === 'passing') retryTimer = window.setTimeout(sendUnsaved, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  } finally {
    isSending = false;
  }
}

/** Both versions go into the history, whichever ends up in force. */
export async function settleConflict(keep: 'ours' | 'theirs'): Promise<void> {
  const problem = useSaving.getState().unsaved[0]?.problem;
  if (problem === undefined) return;
  const { revision: base, timeline } = await api.annotation.open.query(problem);
  const { unsaved } = useSaving.getState();
  const ours = unsaved.findLast((edit) => edit.problem === problem) as Edit;
  const changes: Change<Formalization>[] = [
    { kind: 'edit', label: 'Edits made over a change from elsewhere', content: ours.content },
  ];
  if (keep === 'theirs')
    changes.push({ kind: 'restore', label: 'Restore the change from elsewhere', content: timeline.present });
  const settled = changes.map((change) => ({ ...change, problem, base, editId: crypto.randomUUID() }));
  useSaving.setState({ unsaved: [...settled, ...unsaved.filter((edit) => edit.problem !== problem)], failure: null });
  await sendUnsaved();
}

/** Takes the refused problem's edits out of the queue, so that the others can be saved, and returns them. */
export function setRefusedAside(): Edit[] {
  const { unsaved } = useSaving.getState();
  const isRefused = (edit: Edit): boolean => edit.problem === unsaved[0]?.problem;
  useSaving.setState({ unsaved: unsaved.filter((edit) => !isRefused(edit)), failure: null });
  void sendUnsaved();
  return unsaved.filter(isRefused);
}

/** For work that reads the workspace, such as an export: it must see every edit. */
export function allSaved(): Promise<void> {
  return new Promise((resolve, reject) => {
    const check = ({ unsaved, failure }: Saving): void => {
      if (unsaved.length > 0 && !failure) return;
      stop();
      if (failure) reject(new Error(`Some edits are not saved yet. ${failure.message}`));
      else resolve();
    };
    const stop = useSaving.subscribe(check);
    check(useSaving.getState());
  });
}
