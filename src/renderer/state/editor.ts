import { create } from 'zustand';
import { NOTHING_SELECTED, type Selection } from '../../core/canvas/tool.ts';
import type { ToolName } from '../../core/canvas/tools.ts';
import { RefusedEdit } from '../../core/editing/figure-edits.ts';
import { advance, type Change, stepChange } from '../../core/editing/timeline.ts';
import type { Round } from '../../core/formalizer/formalize.ts';
import type { FigureParts } from '../../core/model/figure-parts.ts';
import { emptyFormalization, type Formalization } from '../../core/model/formalization.ts';
import type { OpenProblem } from '../../engine/annotation/open-problem.ts';
import type { StoredFormalization } from '../../engine/workspace/problems.ts';
import { useNavigation } from './navigation.ts';
import { notify } from './overlays.ts';
import { save } from './saving.ts';

/** A pause longer than this starts a new undo step. */
const BURST_MS = 1200;
const NO_FORMALIZATION = emptyFormalization();

export const PROPOSAL = 'the proposal';

export interface Editor {
  /** The problem on screen. */
  open: OpenProblem | null;
  /** The next in the list, whose diagram is painted ahead. */
  upcoming: OpenProblem | null;
  loadError: string | null;
  tool: ToolName;
  selection: Selection;
  /** The literal under the cursor. */
  literal: string | null;
  /** What the mouse or the focus rests on, such as a proof step. It lights up in place of the literal. */
  pointedAt: FigureParts | null;
  bareImage: boolean;
  /** The formalizer's last offer. It can be compared with while its problem is open. */
  proposal: (StoredFormalization & { problem: number; job: number; rounds: Round[] }) | null;
}

export const useEditor = create<Editor>(() => ({
  open: null,
  upcoming: null,
  loadError: null,
  tool: 'select',
  selection: NOTHING_SELECTED,
  literal: null,
  pointedAt: null,
  bareImage: false,
  proposal: null,
}));

export function workingOf({ open }: Editor): Formalization {
  return open?.timeline.present ?? NO_FORMALIZATION;
}

export function working(): Formalization {
  return workingOf(useEditor.getState());
}

let burst: { name: string; at: number; content: Formalization } | undefined;

/** Edits that follow each other closely under one `burstName` are one undo step. False if the edit was refused. */
export function edit(label: string, change: (figure: Formalization) => Formalization, burstName?: string): boolean {
  const before = working();
  try {
    const content = change(before);
    if (JSON.stringify(content) === JSON.stringify(before)) return true;
    const at = performance.now();
    const continues =
      burst !== undefined && burst.name === burstName && burst.content === before && at - burst.at < BURST_MS;
    apply({ kind: continues ? 'amend' : 'edit', label, content });
    if (burstName !== undefined) burst = { name: burstName, at, content };
    return true;
  } catch (error) {
    if (!(error instanceof RefusedEdit)) throw error;
    notify(error.message);
    return false;
  }
}

export function stepHistory(kind: 'undo' | 'redo'): void {
  const { open } = useEditor.getState();
  // While the next problem loads, the one on screen is about to go out of sight.
  const change = open?.problem.key === useNavigation.getState().problem ? stepChange(open.timeline, kind) : undefined;
  if (change) apply(change);
}

export function apply(change: Change<Formalization>): void {
  const { open, selection } = useEditor.getState();
  if (!open) return;
  burst = undefined;
  const points = selection.points.filter((name) => change.content.points.some((point) => point.name === name));
  useEditor.setState({
    open: { ...open, timeline: advance(open.timeline, change) },
    selection: points.length === selection.points.length && !selection.stroke ? selection : { points },
  });
  save({ ...change, problem: open.problem.key, part: open.part, base: open.revision, before: open.timeline.present });
}

export function select(points: string[]): void {
  useEditor.setState({ selection: { points } });
}

/** Props that light `parts` up while the element has the mouse or the focus. */
export function pointing(
  parts: () => FigureParts,
): Record<'onMouseEnter' | 'onMouseLeave' | 'onFocus' | 'onBlur', () => void> {
  const enter = (): void => useEditor.setState({ pointedAt: parts() });
  const leave = (): void => useEditor.setState({ pointedAt: null });
  return { onMouseEnter: enter, onFocus: enter, onMouseLeave: leave, onBlur: leave };
}
