import { InputError } from '../common/errors.ts';
import { changedLines, type LineCredit, type Machine, oppositeOf } from './credits.ts';
import type { ProblemFields } from './fields.ts';
import { fieldDifferences } from './fields.ts';
import { mergeCleanly } from './merge.ts';
import type { PartContent } from './parts.ts';
import type { Review } from './review.ts';
import { describeReview } from './review.ts';

/**
 * `amend` continues the edit before it, so that a burst of typing is one undo step. The last four are no undo steps.
 * An `update` brings in a new version of the source, a `merge` brings in other people's changes, and `renew` extends an
 * approval to its reviewer's own edit. `discarded` changes nothing: it keeps a version that lost a conflict.
 */
export const REVISION_KINDS = [
  'edit',
  'amend',
  'undo',
  'redo',
  'restore',
  'update',
  'merge',
  'renew',
  'discarded',
] as const;
export type RevisionKind = (typeof REVISION_KINDS)[number];

export interface Change<Content = PartContent> {
  part: string;
  kind: RevisionKind;
  label: string;
  before: Content;
  content: Content;
  /** Set if the person did not type the change, but had a machine make it. */
  machine?: Machine;
  credits?: LineCredit[];
}

export interface UndoStep<Content = PartContent> extends Change<Content> {
  /** The lines that other people have made since, which undo and redo must leave. */
  othersLines?: string[];
}

/** One person's changes to one problem. The window and the engine build it from the same revisions, so they agree. */
export interface UndoHistory<Content = PartContent> {
  past: UndoStep<Content>[];
  future: UndoStep<Content>[];
}

const UNDO_DEPTH = 100;

export const NO_HISTORY: UndoHistory<never> = { past: [], future: [] };

export function withChange<Content>(history: UndoHistory<Content>, change: Change<Content>): UndoHistory<Content> {
  const { past, future } = history;
  const { kind, part } = change;
  if (kind === 'update' || kind === 'merge' || kind === 'renew' || kind === 'discarded') return history;
  if (kind === 'edit' || kind === 'restore') return { past: [...past.slice(1 - UNDO_DEPTH), change], future: [] };
  const from = kind === 'redo' ? future : past;
  const index = from.findLastIndex((each) => each.part === part);
  const step = from[index];
  if (!step) return history;
  if (kind === 'amend') return { past: past.with(index, { ...step, content: change.content }), future: [] };
  const rest = from.toSpliced(index, 1);
  return kind === 'undo' ? { past: rest, future: [...future, step] } : { past: [...past, step], future: rest };
}

/** Takes back, or makes again, the person's last change. What others have changed since stays. */
export function stepChange(
  history: UndoHistory,
  kind: 'undo' | 'redo',
  current: (part: string) => PartContent,
): Change | undefined {
  const step = (kind === 'undo' ? history.past : history.future).at(-1);
  if (!step) return undefined;
  const { part, label, othersLines = [] } = step;
  const [base, theirs] = kind === 'undo' ? [step.content, step.before] : [step.before, step.content];
  const before = current(part);
  const content = mergeCleanly({ part, base, ours: before, theirs });
  const isOthers = (line: string): boolean => othersLines.includes(oppositeOf(line));
  if (content && !changedLines(part, before, content).some(isOthers)) return { part, kind, label, before, content };
  throw new InputError(
    `Cannot ${kind} "${label}": someone has changed the same thing since. The history can restore any version.`,
  );
}

export function restoreLabel(revision: number): string {
  return revision === 0 ? 'Restore the source' : `Restore revision ${revision}`;
}

export function describeChange({ kind, label }: Pick<Change, 'kind' | 'label'>): string {
  return kind === 'undo' ? `Undo: ${label}` : kind === 'redo' ? `Redo: ${label}` : label;
}

export function fieldsLabel(before: ProblemFields, after: ProblemFields): string {
  return `Edit the ${
    fieldDifferences(before, after)
      .map(({ field }) => field)
      .join(', ') || 'question'
  }`;
}

export function reviewLabel(review: Review): string {
  return `Mark ${describeReview(review)}`;
}
