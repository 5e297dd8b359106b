import { v4 as uuid } from 'uuid';
import { create } from 'zustand';
import { changedLines } from '../../core/problem/credits.ts';
import { withFields } from '../../core/problem/fields.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { merge, type Picks, type Versions } from '../../core/problem/merge.ts';
import { isBlind, type PartContent, partNamed, tagged } from '../../core/problem/parts.ts';
import { standingOf } from '../../core/problem/review.ts';
import type { Change } from '../../core/problem/undo.ts';
import { withChange } from '../../core/problem/undo.ts';
import type { OpenProblem } from '../../engine/review/open-problem.ts';
import { api, errorCode, errorMessage } from './api.ts';
import { until } from './timing.ts';
import { openUnsavedStore, type UnsavedEdit } from './unsaved-store.ts';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

interface Saving {
  /** In order. The first may be on its way. */
  unsaved: UnsavedEdit[];
  /** Only a `passing` failure is retried automatically. */
  failure: { message: string; kind: 'passing' | 'conflict' } | null;
  /** Edits that the workspace will not take, and the last cause. They stay out of the queue, so that others are saved. */
  refused: { edits: UnsavedEdit[]; message: string } | null;
  saved: { problem: number; part: string; revision: number } | null;
}

export const useSaving = create<Saving>(() => ({ unsaved: [], failure: null, refused: null, saved: null }));

let isSending = false;
let retryMs = FIRST_RETRY_MS;
let retryTimer: number | undefined;

/** Sends what an earlier window left unsaved, and from now on keeps the queue where a crash cannot take it. */
export async function restoreUnsaved(workspace: string): Promise<void> {
  const { inherited, write } = await openUnsavedStore(workspace);
  useSaving.setState({ unsaved: inherited });
  useSaving.subscribe(({ refused, unsaved }) => write([...(refused?.edits ?? []), ...unsaved]));
  addEventListener('beforeunload', (event) => useSaving.getState().failure && event.preventDefault());
  await sendUnsaved();
}

function isSamePart(a: Pick<UnsavedEdit, 'problem' | 'part'>, b: UnsavedEdit | undefined): boolean {
  return a.problem === b?.problem && a.part === b.part;
}

/** The problem as it is with an edit that may not be saved yet. */
export function withEdit(open: OpenProblem, change: Change): OpenProblem {
  const { part } = change;
  if (change.kind === 'discarded') return open;
  if (part !== open.part && (open.part !== WORKING || isBlind(part))) return open;
  const undo = withChange(open.undo, change);
  const { type, content } = tagged(part, change.content);
  if (type === 'formalization') return { ...open, undo, formalization: content };
  if (type === 'fields') return { ...open, undo, problem: withFields(open.problem, content) };
  const standing = standingOf(content, { formalization: open.formalization, fields: open.problem });
  return { ...open, undo, review: content, standing };
}

export function save(edit: Omit<UnsavedEdit, 'editId'>): void {
  const editId = uuid();
  useSaving.setState(({ unsaved }) => {
    const last = unsaved.length > 1 ? unsaved.at(-1) : undefined;
    // Keystrokes that are still waiting travel as one.
    if (last && edit.kind === 'amend' && isSamePart(edit, last))
      return { unsaved: unsaved.with(-1, { ...last, editId, label: edit.label, content: edit.content }) };
    return { unsaved: [...unsaved, { ...edit, editId }] };
  });
  if (!useSaving.getState().failure) void sendUnsaved();
}

export async function sendUnsaved(): Promise<void> {
  if (isSending) return;
  isSending = true;
  clearTimeout(retryTimer);
  try {
    for (let edit = useSaving.getState().unsaved[0]; edit; edit = useSaving.getState().unsaved[0]) {
      const { problem, part } = edit;
      const revision = await api.annotation.save.mutate(edit);
      useSaving.setState(({ unsaved }) => ({
        unsaved: unsaved.slice(1),
        failure: null,
        saved: { problem, part, revision },
      }));
      retryMs = FIRST_RETRY_MS;
    }
  } catch (error) {
    const code = errorCode(error);
    if (code === 'BAD_REQUEST') return setRefusedAside(errorMessage(error));
    const kind = code === 'CONFLICT' ? 'conflict' : 'passing';
    useSaving.setState({ failure: { message: errorMessage(error), kind } });
    if (kind === 'passing') retryTimer = window.setTimeout(sendUnsaved, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  } finally {
    isSending = false;
  }
}

/** The edits to the part whose saving failed. */
export function blockedEdits(unsaved: UnsavedEdit[]): UnsavedEdit[] {
  return unsaved.filter((edit) => isSamePart(edit, unsaved[0]));
}

/**
 * Puts what is picked on top of their version, as one undo step, so that undo leaves their change. Our own version stays
 * in the history. If theirs is stale too, the conflict comes again. Returns the changes to show.
 */
export function settleConflict(theirAuthor: string, versions: Versions, picks: Picks): UnsavedEdit[] {
  const { unsaved } = useSaving.getState();
  const [first] = unsaved;
  if (!first) return [];
  const { problem, part } = first;
  const { ours, theirs } = versions;
  const { content } = merge(versions, picks);
  const editOf = (change: Omit<Change, 'part' | 'before'>): UnsavedEdit => ({
    problem,
    part,
    before: theirs,
    ...change,
    editId: uuid(),
  });
  const differs = (version: PartContent): boolean => partNamed(part).differences(version, content).length > 0;
  const credits = blockedEdits(unsaved).flatMap(({ machine, label, credits = [], ...edit }) =>
    machine
      ? [{ lines: changedLines(part, edit.before, edit.content) }, ...credits].map((credit) => ({
          author: machine,
          reason: label,
          ...credit,
        }))
      : [],
  );
  const settled = [
    ...(differs(ours)
      ? [editOf({ kind: 'discarded', label: 'Edits made over a change from elsewhere', content: ours })]
      : []),
    ...(differs(theirs)
      ? [editOf({ kind: 'edit', label: `Merge with ${theirAuthor}'s change`, content, credits })]
      : []),
  ];
  useSaving.setState({ unsaved: [...settled, ...unsaved.filter((edit) => !isSamePart(edit, first))], failure: null });
  return [editOf({ kind: 'update', label: '', content: theirs }), ...settled];
}

/** Later edits of the same part build on the refused one, and go with it. */
function setRefusedAside(message: string): void {
  const { unsaved, refused } = useSaving.getState();
  const edits = blockedEdits(unsaved);
  useSaving.setState({
    unsaved: unsaved.filter((edit) => !edits.includes(edit)),
    failure: null,
    refused: { edits: [...(refused?.edits ?? []), ...edits], message },
  });
  retryTimer = window.setTimeout(sendUnsaved);
}

/** For work that reads the workspace, such as an export: it must see every edit. */
export async function allSaved(): Promise<void> {
  const { failure } = await until(useSaving, (state) => state.unsaved.length === 0 || state.failure !== null);
  if (failure) throw new Error(`Some edits are not saved yet. ${failure.message}`);
}
