/** `amend` continues the edit before it, so that a burst of typing is one undo step. */
export const REVISION_KINDS = ['edit', 'amend', 'undo', 'redo', 'restore'] as const;
export type RevisionKind = (typeof REVISION_KINDS)[number];

export interface Change<Content> {
  kind: RevisionKind;
  label: string;
  /** The state after the change. */
  content: Content;
}

/** What undo and redo would do. The window and the engine fold the same revisions into it, so they always agree. */
export interface Timeline<Content> {
  past: { label: string; content: Content }[];
  present: Content;
  future: { label: string; content: Content }[];
}

const UNDO_DEPTH = 100;

export function startTimeline<Content>(present: Content): Timeline<Content> {
  return { past: [], present, future: [] };
}

export function advance<Content>(
  timeline: Timeline<Content>,
  { kind, label, content }: Change<Content>,
): Timeline<Content> {
  const { past, present, future } = timeline;
  const left = { label, content: present };
  if (kind === 'undo') return { past: past.slice(0, -1), present: content, future: [...future, left] };
  if (kind === 'redo') return { past: [...past, left], present: content, future: future.slice(0, -1) };
  if (kind === 'amend') return { past, present: content, future: [] };
  return { past: [...past.slice(1 - UNDO_DEPTH), left], present: content, future: [] };
}

export function stepChange<Content>(timeline: Timeline<Content>, kind: 'undo' | 'redo'): Change<Content> | undefined {
  const step = (kind === 'undo' ? timeline.past : timeline.future).at(-1);
  return step && { kind, ...step };
}

export function restoreLabel(revision: number): string {
  return revision === 0 ? 'Restore the source' : `Restore revision ${revision}`;
}

export function describeChange({ kind, label }: Omit<Change<unknown>, 'content'>): string {
  return kind === 'undo' ? `Undo: ${label}` : kind === 'redo' ? `Redo: ${label}` : label;
}
