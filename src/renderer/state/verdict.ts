import { create } from 'zustand';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import type { Verdict } from '../../core/solver/verdict.ts';
import { api, errorCode, errorMessage } from './api.ts';
import { useEditor } from './editor.ts';
import { afterPaint } from './timing.ts';

export interface LiveVerdict {
  /** For the problem on screen, though perhaps for an earlier keystroke. */
  result: { verdict: Verdict; solved: Formalization } | null;
  error: string | null;
  isStale: boolean;
}

export const useVerdict = create<LiveVerdict>(() => ({ result: null, error: null, isStale: true }));

const RETRY_MS = 1000;
/** It is longer than the solver may take. Without it, a request lost on a broken connection would block the rest. */
const GIVE_UP_MS = 30_000;

let isAsking = false;
let retry: number | undefined;

export function followEdits(): void {
  useEditor.subscribe(({ open }, before) => {
    if (open?.formalization === before.open?.formalization) return;
    useVerdict.setState(
      open?.problem.key === before.open?.problem.key ? { isStale: true } : { result: null, error: null, isStale: true },
    );
    afterPaint(() => useVerdict.getState().isStale && void askForVerdict());
  });
}

/** One request at a time, always for the latest content, so that fast typing builds no queue. Blind mode has none. */
export async function askForVerdict(): Promise<void> {
  const { open } = useEditor.getState();
  if (isAsking || open?.part !== WORKING) return;
  isAsking = true;
  const solved = open.formalization;
  clearTimeout(retry);
  const outcome = await api.annotation.verdict.query(solved, { signal: AbortSignal.timeout(GIVE_UP_MS) }).then(
    (verdict) => ({ result: { verdict, solved }, error: null }),
    (error) => {
      // Without a code, the request never reached the engine.
      if (!errorCode(error)) retry = window.setTimeout(askForVerdict, RETRY_MS);
      return { result: null, error: errorMessage(error) };
    },
  );
  isAsking = false;
  const now = useEditor.getState().open;
  const isStale = now?.formalization !== solved;
  if (now?.problem.key === open.problem.key && now.part === WORKING) useVerdict.setState({ ...outcome, isStale });
  if (isStale) await askForVerdict();
}
