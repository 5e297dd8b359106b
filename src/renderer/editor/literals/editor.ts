import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { deleteLine, standardKeymap } from '@codemirror/commands';
import { Annotation, EditorState, Prec } from '@codemirror/state';
import { EditorView, keymap, placeholder, tooltips, type ViewUpdate } from '@codemirror/view';
import { setLiterals } from '../../../core/editing/literal-edits.ts';
import type { LiteralOrigin } from '../../../core/problem/formalization.ts';
import { useAccount } from '../../state/account.ts';
import { edit, useEditor, working } from '../../state/editor.ts';
import { usePreferences } from '../../state/preferences.ts';
import { useVerdict } from '../../state/verdict.ts';
import { completeLiteral } from './completion.ts';
import { literalMarks, setSurroundings } from './decorations.ts';
import { currentSurroundings } from './surroundings.ts';

const ROOM_FOR_MESSAGE_PX = 44;

const fromStore = Annotation.define<true>();

/** The two editors on screen. */
export const editors: Partial<Record<LiteralOrigin, EditorView>> = {};

/** One literal a line. Blank lines exist only here. Undo belongs to the problem, so the editor has none of its own. */
export function mountEditor(parent: HTMLElement, origin: LiteralOrigin, label: string): () => void {
  const extensions = [
    literalMarks,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    EditorState.languageData.of(() => [{ closeBrackets: { brackets: ['(', '{'], before: '),}' } }]),
    placeholder(
      origin === 'text' ? 'Type a literal, such as Find(x)' : 'Type a literal, or select keypoints on the diagram',
    ),
    closeBrackets(),
    autocompletion({ override: [completeLiteral], icons: false, activateOnTypingDelay: 30, interactionDelay: 0 }),
    tooltips({ parent: document.getElementById('tooltips') ?? undefined }),
    EditorView.scrollMargins.of(() => ({ bottom: ROOM_FOR_MESSAGE_PX })),
    Prec.highest(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
    keymap.of([
      { key: origin === 'text' ? 'ArrowDown' : 'ArrowUp', run: (view) => crossOver(view, origin) },
      { key: 'Enter', run: startNextLiteral },
      { key: 'Shift-Mod-k', run: deleteLine },
      ...closeBracketsKeymap,
      ...standardKeymap,
    ]),
    EditorView.domEventHandlers({
      mousemove: ({ target }, view) => hover(lineAt(view, target as Element)),
      mouseleave: () => hover(null),
      // The mouse may lie on another literal than the one being typed.
      keyup: () => hover(null),
    }),
    EditorView.updateListener.of((update) => report(update, origin)),
  ];
  const view = new EditorView({ parent, extensions });
  editors[origin] = view;
  let problem: number | undefined;
  let isQueued = false;
  const sync = (): void => {
    isQueued = false;
    const key = useEditor.getState().open?.problem.key;
    pull(view, origin, key !== problem);
    if (key !== problem) requestAnimationFrame(() => parent.closest('.literals')?.scrollTo(0, 0));
    problem = key;
  };
  // The sync is put off, since the store may change inside this editor's own update.
  const queueSync = (): void => {
    if (!isQueued) queueMicrotask(sync);
    isQueued = true;
  };
  sync();
  const subscriptions = [
    useEditor.subscribe(({ open }, before) => open !== before.open && queueSync()),
    useAccount.subscribe(({ gaps }, before) => gaps !== before.gaps && queueSync()),
    useVerdict.subscribe(({ result }, before) => result !== before.result && queueSync()),
    usePreferences.subscribe(queueSync),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    view.destroy();
    delete editors[origin];
  };
}

function lineAt(view: EditorView, target: Element): string | null {
  const line = target.closest('.cm-line');
  return line && view.state.doc.lineAt(view.posAtDOM(line)).text;
}

function hover(hovered: string | null): void {
  if (hovered !== useEditor.getState().hovered) useEditor.setState({ hovered });
}

function isLiteral(line: string): boolean {
  return line.trim() !== '';
}

function storedLines(origin: LiteralOrigin): string[] {
  return working()
    .literals.filter((literal) => literal.origin === origin)
    .map(({ text }) => text.replace(/[\r\n]+/g, ' '))
    .filter(isLiteral);
}

function pull(view: EditorView, origin: LiteralOrigin, isOtherProblem: boolean): void {
  const [shown, stored] = [view.state.doc.toString(), storedLines(origin).join('\n')];
  const surroundings = currentSurroundings();
  const isCurrent = isOtherProblem ? shown === stored : shown.split('\n').filter(isLiteral).join('\n') === stored;
  if (isCurrent && JSON.stringify(surroundings) === JSON.stringify(view.state.field(literalMarks).surroundings)) return;
  const changes = isCurrent ? undefined : smallestChange(shown, stored);
  const cursor = isOtherProblem ? 0 : changes && changes.from + changes.insert.length;
  view.dispatch({
    changes,
    selection: cursor === undefined ? undefined : { anchor: cursor },
    effects: setSurroundings.of(surroundings),
    annotations: fromStore.of(true),
  });
}

function smallestChange(before: string, after: string): { from: number; to: number; insert: string } {
  let from = 0;
  let tail = 0;
  const shorter = Math.min(before.length, after.length);
  while (from < shorter && before[from] === after[from]) from++;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** Removing more than a character at once begins a new undo step, so that what was typed before can be had back. */
let bulkDeletions = 0;

function report({ state, view, docChanged, changes, transactions }: ViewUpdate, origin: LiteralOrigin): void {
  const line = state.doc.lineAt(state.selection.main.head);
  if (docChanged && !transactions.some((transaction) => transaction.annotation(fromStore))) {
    const isFix = transactions.some((transaction) => transaction.isUserEvent('fix'));
    changes.iterChangedRanges((from, to) => {
      if (to - from > 1) bulkDeletions++;
    });
    const lines = state.doc.toString().split('\n').filter(isLiteral);
    const label = isFix ? `Fix ${line.text}` : isLiteral(line.text) ? `Type ${line.text.trim()}` : 'Delete a literal';
    edit(
      label,
      (figure) => setLiterals(figure, origin, lines),
      isFix ? undefined : `${origin} ${line.number} ${bulkDeletions}`,
    );
  }
  const isAnyFocused = Object.values(editors).some((editor) => editor.hasFocus);
  const literal = view.hasFocus ? line.text : isAnyFocused ? useEditor.getState().literal : null;
  if (literal !== useEditor.getState().literal) useEditor.setState({ literal });
}

/** Where only closing brackets follow the cursor, Enter starts the new line after them. */
function startNextLiteral(view: EditorView): boolean {
  const { head, empty } = view.state.selection.main;
  const { to } = view.state.doc.lineAt(head);
  const isAtEnd = empty && /^[)}\s]*$/.test(view.state.sliceDoc(head, to));
  const spec = isAtEnd
    ? { changes: { from: to, insert: '\n' }, selection: { anchor: to + 1 } }
    : view.state.replaceSelection('\n');
  view.dispatch(spec, { scrollIntoView: true, userEvent: 'input' });
  return true;
}

/** The question's literals stand above the diagram's; the cursor moves between them as if they were one text. */
function crossOver({ state }: EditorView, origin: LiteralOrigin): boolean {
  const other = editors[origin === 'text' ? 'diagram' : 'text'];
  if (!other || state.doc.lineAt(state.selection.main.head).number !== (origin === 'text' ? state.doc.lines : 1))
    return false;
  other.dispatch({ selection: { anchor: origin === 'text' ? 0 : other.state.doc.length }, scrollIntoView: true });
  other.focus();
  return true;
}
