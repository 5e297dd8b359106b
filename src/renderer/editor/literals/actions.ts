import type { EditorView } from '@codemirror/view';
import { addLiterals, switchOrigin } from '../../../core/editing/literal-edits.ts';
import { REGION_LITERALS, withRegion } from '../../../core/editing/region-edits.ts';
import { BLANK, suggestLiterals } from '../../../core/editing/suggestions.ts';
import { drawingOf } from '../../../core/geometry/drawing.ts';
import { diagnose } from '../../../core/language/diagnose.ts';
import type { Formalization, Literal, LiteralOrigin } from '../../../core/problem/formalization.ts';
import { type Face, facesOf } from '../../../core/regions/faces.ts';
import { withFaceToggled } from '../../../core/tools/region-tool.ts';
import { NOTHING_SELECTED } from '../../../core/tools/tool.ts';
import { edit, useEditor, working } from '../../state/editor.ts';
import { notify } from '../../state/overlays.ts';
import { replaceLine } from './decorations.ts';
import { editors } from './editor.ts';

export function editLiterals(origin: LiteralOrigin): void {
  editors[origin]?.focus();
}

function focusedEditor(): [LiteralOrigin, EditorView] | undefined {
  return (Object.entries(editors) as [LiteralOrigin, EditorView][]).find(([, view]) => view.hasFocus);
}

/** The literal under the cursor if it has a fix, else the first that has one. */
export function fixLiteral(): void {
  const keypoints = new Set(working().points.map(({ name }) => name));
  const lines = Object.values(editors).flatMap((view) =>
    Array.from({ length: view.state.doc.lines }, (_, index) => {
      const { text, from, to } = view.state.doc.line(index + 1);
      const { head } = view.state.selection.main;
      return {
        view,
        from,
        hasCursor: view.hasFocus && from <= head && head <= to,
        fix: diagnose(text, keypoints).find(({ fix }) => fix)?.fix,
      };
    }),
  );
  const line = lines.find(({ fix, hasCursor }) => fix && hasCursor) ?? lines.find(({ fix }) => fix);
  if (line?.fix) replaceLine(line.view, line.from, line.fix);
  else notify('No literal has an obvious fix.');
}

export function moveLiteral(): void {
  const index = working().literals.findIndex(
    ({ text, origin }) => origin === focusedEditor()?.[0] && text === useEditor.getState().literal,
  );
  if (index < 0) notify('Put the cursor on a literal first.');
  else edit(`Move ${working().literals[index]?.text}`, (figure) => switchOrigin(figure, index));
}

/** Where a value is still to be typed, the cursor goes there. */
export function takeSuggestion(index: number): void {
  const literal = suggestLiterals(working(), useEditor.getState().selection.points)[index];
  if (!literal) return;
  useEditor.setState({ pointedAt: null });
  edit(`Add ${literal.text}`, (figure) => addLiterals(figure, [literal]));
  // The microtask runs after the editor has taken the new literal in.
  queueMicrotask(() => revealLiteral(literal, literal.text.includes(BLANK)));
}

export function revealLiteral({ text, origin }: Literal, takeFocus = true): void {
  const view = editors[origin];
  const from = view?.state.doc.toString().lastIndexOf(text) ?? -1;
  if (!view || from < 0) return;
  const blank = text.indexOf(BLANK);
  view.dispatch({
    selection: blank < 0 ? { anchor: from + text.length } : { anchor: from + blank, head: from + blank + 1 },
    scrollIntoView: true,
  });
  if (takeFocus) view.focus();
}

export function toggleFace(index: number): void {
  if (index < facesOf(drawingOf(working())).length)
    useEditor.setState(({ selection }) => ({ selection: withFaceToggled(selection, index) }));
}

export function writePickedRegion(kind: keyof typeof REGION_LITERALS): void {
  const { faces = [] } = useEditor.getState().selection;
  const picked = (figure: Formalization): Face[] =>
    facesOf(drawingOf(figure)).filter((_, index) => faces.includes(index));
  const before = working().literals;
  if (!edit(REGION_LITERALS[kind], (figure) => withRegion(figure, picked(figure), kind))) return;
  useEditor.setState({ tool: 'select', selection: NOTHING_SELECTED });
  const written = working().literals.findLast(
    (literal) => !before.includes(literal) && !literal.text.startsWith('PointLiesOn'),
  );
  if (written) queueMicrotask(() => revealLiteral(written));
}
