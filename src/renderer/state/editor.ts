import { create } from 'zustand';
import { InputError } from '../../core/common/errors.ts';
import { isSameJson } from '../../core/common/lists.ts';
import { RefusedEdit } from '../../core/editing/figure-edits.ts';
import type { FigureParts } from '../../core/language/figure-parts.ts';
import type { LineCredit, Machine } from '../../core/problem/credits.ts';
import { fieldsOf } from '../../core/problem/fields.ts';
import { emptyFormalization, type Formalization, WORKING } from '../../core/problem/formalization.ts';
import type { PartContent } from '../../core/problem/parts.ts';
import { FIELDS_PART, REVIEW_PART } from '../../core/problem/parts.ts';
import { type Change, describeChange, stepChange } from '../../core/problem/undo.ts';
import type { Round } from '../../core/runs/formalizer/formalize.ts';
import { NOTHING_SELECTED, type Selection } from '../../core/tools/tool.ts';
import type { ToolName } from '../../core/tools/tools.ts';
import type { StoredFormalization } from '../../engine/problems/formalizations.ts';
import type { OpenProblem } from '../../engine/review/open-problem.ts';
import { useNavigation } from './navigation.ts';
import { notify } from './overlays.ts';
import { save, withEdit } from './saving.ts';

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
  /** The literal under the mouse. It lights up in place of the cursor's. */
  hovered: string | null;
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
  hovered: null,
  pointedAt: null,
  bareImage: false,
  proposal: null,
}));

export function workingOf({ open }: Editor): Formalization {
  return open?.formalization ?? NO_FORMALIZATION;
}

export function working(): Formalization {
  return workingOf(useEditor.getState());
}

let burst: { name: string; at: number; content: Formalization } | undefined;

/** Edits that follow each other closely under one `burstName` are one undo step. False if the edit was refused. */
export function edit(label: string, change: (figure: Formalization) => Formalization, burstName?: string): boolean {
  const before = working();
  return unlessRefused(() => {
    const content = change(before);
    if (JSON.stringify(content) === JSON.stringify(before)) return;
    const at = performance.now();
    const continues =
      burst !== undefined && burst.name === burstName && burst.content === before && at - burst.at < BURST_MS;
    apply({
      part: editedPart(),
      kind: continues ? 'amend' : 'edit',
      label,
      before,
      content,
    });
    if (burstName !== undefined) burst = { name: burstName, at, content };
  });
}

/** Makes a change that a machine has proposed, so that the history credits the machine. */
export function acceptProposed(
  label: string,
  machine: Machine,
  change: (figure: Formalization) => { content: Formalization; credits?: LineCredit[] },
): void {
  unlessRefused(() => {
    const before = working();
    const changed = change(before);
    if (!isSameJson(changed.content, before))
      apply({ part: editedPart(), kind: 'edit', label, before, machine, ...changed });
  });
}

function editedPart(): string {
  return useEditor.getState().open?.part ?? WORKING;
}

function unlessRefused(act: () => void): boolean {
  try {
    act();
    return true;
  } catch (error) {
    if (!(error instanceof RefusedEdit)) throw error;
    notify(error.message);
    return false;
  }
}

export function stepHistory(kind: 'undo' | 'redo'): void {
  const { open } = useEditor.getState();
  // While the next problem loads, the one on screen is about to be replaced.
  if (open?.problem.key !== useNavigation.getState().problem) return;
  try {
    const change = stepChange(open.undo, kind, (part) => partOf(open, part));
    if (!change) return;
    apply(change);
    // A change to the formalization is plain to see.
    if (change.part !== open.part) notify(describeChange(change));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notify(error.message);
  }
}

export function partOf(open: OpenProblem, part: string): PartContent {
  return part === FIELDS_PART ? fieldsOf(open.problem) : part === REVIEW_PART ? open.review : open.formalization;
}

/** Shows a change to any part of the problem on screen, and saves it. */
export function apply(change: Change): void {
  const { open, selection } = useEditor.getState();
  if (!open) return;
  burst = undefined;
  const changed = withEdit(open, change);
  const points = selection.points.filter((name) => changed.formalization.points.some((point) => point.name === name));
  useEditor.setState({
    open: changed,
    selection:
      points.length === selection.points.length && !selection.stroke && !selection.faces ? selection : { points },
  });
  save({ ...change, problem: open.problem.key });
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
