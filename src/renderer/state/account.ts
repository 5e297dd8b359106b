import { create } from 'zustand';
import { doubtsOf, withDoubts } from '../../core/audit/account/doubts.ts';
import type { Account, Gap, LiteralSupport } from '../../core/audit/account/entries.ts';
import { withProof } from '../../core/audit/account/standing.ts';
import type { Box } from '../../core/geometry/boxes.ts';
import { inWorkingOrder } from '../../core/overlay/gaps.ts';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import { type Origins, originOf, unseenIn } from '../../core/problem/origins.ts';
import { approvalHolds } from '../../core/problem/review.ts';
import type { OpenProblem } from '../../engine/review/open-problem.ts';
import { api, errorMessage, refresh } from './api.ts';
import { type Editor, useEditor } from './editor.ts';
import { afterPaint } from './timing.ts';
import { useVerdict } from './verdict.ts';

/** Reading a diagram takes a worker for a moment, so it does not start for a problem that is only paged past. */
const READ_AFTER_MS = 400;
const GIVE_UP_MS = 60_000;

export interface LiveAccount {
  /** For the problem on screen, though perhaps for an earlier keystroke. `figure` and `text` are what it accounts for. */
  result: { account: Account; figure: Formalization; text: string } | null;
  /** The account's gaps, and those of the proof. */
  gaps: Gap[];
  /** Those that could change the answer, where the labels are a machine's draft. */
  doubts: string[];
  /** The index of the gap that is offered to be closed. */
  current: number;
  error: string | null;
  isStale: boolean;
}

const NO_ACCOUNT: LiveAccount = { result: null, gaps: [], doubts: [], current: 0, error: null, isStale: true };

export const useAccount = create<LiveAccount>(() => NO_ACCOUNT);

let isAsking = false;
let timer: number | undefined;

function isSameInput(a: OpenProblem | null, b: OpenProblem | null): boolean {
  return a?.formalization === b?.formalization && a?.problem.text === b?.problem.text;
}

export function followAccount(): void {
  useEditor.subscribe(({ open }, before) => {
    if (isSameInput(open, before.open)) {
      // An approval ends the doubts.
      if (open?.review !== before.open?.review) show(useAccount.getState().result);
      return;
    }
    const isOther = open?.problem.key !== before.open?.problem.key || open?.part !== before.open?.part;
    useAccount.setState(isOther ? NO_ACCOUNT : { isStale: true });
    clearTimeout(timer);
    if (open?.problem.image && !printedOn(open)) timer = window.setTimeout(askForAccount, READ_AFTER_MS);
    else afterPaint(askForAccount);
  });
  useVerdict.subscribe(({ result }, before) => result !== before.result && show(useAccount.getState().result));
}

/** One request at a time, always for the latest content. Blind mode has none. */
export async function askForAccount(): Promise<void> {
  const { open } = useEditor.getState();
  const { isStale, error } = useAccount.getState();
  if (isAsking || open?.part !== WORKING || !(isStale || error)) return;
  isAsking = true;
  const { formalization: figure, problem } = open;
  const input = { problem: problem.key, formalization: figure, text: problem.text };
  const outcome = await api.account.live.query(input, { signal: AbortSignal.timeout(GIVE_UP_MS) }).then(
    (account) => ({ result: { account, figure, text: problem.text }, error: null }),
    (failure) => ({ result: null, error: errorMessage(failure) }),
  );
  isAsking = false;
  const now = useEditor.getState().open;
  const isLate = !isSameInput(now, open);
  if (now?.problem.key === problem.key && now.part === WORKING) {
    // The diagram was read just now, and the findings rest on that too.
    if (outcome.result && problem.image && !printedOn(now)) refresh('findings', 'repairs');
    show(outcome.result, { error: outcome.error, isStale: isLate });
  }
  if (isLate) await askForAccount();
}

function show(result: LiveAccount['result'], more?: Partial<LiveAccount>): void {
  const verdict = useVerdict.getState().result?.verdict;
  const gaps = result ? inWorkingOrder((verdict ? withProof(result.account, verdict) : result.account).gaps) : [];
  const doubts = result ? doubtsOnScreen(result) : [];
  useAccount.setState(({ current }) => ({
    ...more,
    result,
    gaps,
    doubts,
    current: current < gaps.length ? current : 0,
  }));
}

function doubtsOnScreen({ account, figure }: NonNullable<LiveAccount['result']>): string[] {
  const [{ open }, { result }] = [useEditor.getState(), useVerdict.getState()];
  if (!open || result?.verdict.status !== 'solved') return [];
  const doubts = doubtsOf(account, figure.literals, draftedOn(open));
  return withDoubts(result.verdict, doubts, result.solved.literals).doubts;
}

/** The texts of the literals that a machine wrote and no reviewer has approved. */
function draftedOn(open: OpenProblem): string[] {
  if (isApproved(open)) return [];
  return open.formalization.literals
    .filter((literal) => originOf(open.origins, literal).isDraft)
    .map(({ text }) => text);
}

export function useIsDraft(): boolean {
  return useEditor(({ open }) => open !== null && draftedOn(open).length > 0);
}

/** The boxes of the lettering on the open problem's picture. Null until the picture is read. */
export function printedOn(open: OpenProblem): Box[] | null {
  const items = useAccount.getState().result?.account.items.filter(({ kind }) => kind === 'text' || kind === 'name');
  return open.printed ?? items?.flatMap(({ boxes }) => boxes) ?? null;
}

/** The literal that the mouse rests on, or else the cursor. */
export function restedOn({ hovered, literal }: Editor): string | null {
  return hovered ?? literal;
}

export function supportOf(literal: string | null, { result } = useAccount.getState()): LiteralSupport | undefined {
  return result?.account.supports[result.figure.literals.findIndex(({ text }) => text === literal)];
}

/** An approval that was given just now covers everything, before the engine has said so. */
function isApproved({ review, formalization, problem }: OpenProblem): boolean {
  return approvalHolds(review, { formalization, fields: problem });
}

export function originsOn(open: OpenProblem): Origins {
  if (!isApproved(open)) return open.origins;
  return Object.fromEntries(Object.entries(open.origins).map(([line, origin]) => [line, { ...origin, isSeen: true }]));
}

/** What a machine has changed, and no person has seen. */
export function unseenOn(open: OpenProblem): ReturnType<typeof unseenIn> & { removed: string[] } {
  const isBack = (text: string): boolean => open.formalization.literals.some((literal) => literal.text === text);
  const removed = isApproved(open) ? [] : open.removedUnseen.filter((text) => !isBack(text));
  return { ...unseenIn(open.formalization, originsOn(open)), removed };
}
