import { type Range, StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import { diagnose } from '../../../core/language/diagnose.ts';
import { parseLiteral } from '../../../core/language/parse.ts';
import { predicateNamed } from '../../../core/language/predicates.ts';
import { type Diagnostic, walk } from '../../../core/language/term.ts';
import { type Token, tokenize } from '../../../core/language/tokens.ts';
import { keyLabel } from '../../state/commands.ts';
import { mathOf } from './shown-literal.ts';
import type { Surroundings } from './surroundings.ts';

export const setSurroundings = StateEffect.define<Surroundings>();

const NO_SURROUNDINGS: Surroundings = {
  keypoints: [],
  clashing: [],
  unused: [],
  remarks: [],
  unsupported: [],
  unseen: [],
  sources: [],
  showsMath: false,
};

const USES = { clashing: 'It is part of the contradiction.', unused: 'The proof does not use it.' };

/** Computed in the keystroke's own update, so that an error never lags behind the text. */
export const literalMarks = StateField.define<{ surroundings: Surroundings; marks: DecorationSet }>({
  create: ({ doc }) => ({ surroundings: NO_SURROUNDINGS, marks: decorate(doc, NO_SURROUNDINGS) }),
  update(value, { effects, docChanged, newDoc }) {
    const surroundings = effects.find((effect) => effect.is(setSurroundings))?.value ?? value.surroundings;
    return docChanged || surroundings !== value.surroundings
      ? { surroundings, marks: decorate(newDoc, surroundings) }
      : value;
  },
  provide: (field) => EditorView.decorations.from(field, ({ marks }) => marks),
});

function decorate(doc: Text, surroundings: Surroundings): DecorationSet {
  const { keypoints, clashing, unused, remarks, unsupported, unseen, sources, showsMath } = surroundings;
  const names = new Set(keypoints);
  const marks: Range<Decoration>[] = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { text, from, to } = doc.line(number);
    const mark = (className: string, span: { from: number; to: number }): void => {
      if (span.to > span.from)
        marks.push(Decoration.mark({ class: className }).range(from + span.from, from + span.to));
    };
    const append = (note: Note): number => marks.push(Decoration.widget({ widget: note, side: 1 }).range(to));
    const { term } = parseLiteral(text);
    const points = new Set(
      term ? [...walk(term)].filter(({ kind }) => kind === 'point').map(({ span }) => span.from) : [],
    );
    for (const token of tokenize(text)) {
      const kind = points.has(token.from) ? 'point' : kindOf(token, text);
      if (kind) mark(`token-${kind}`, token);
    }
    const diagnostics = diagnose(text, names);
    for (const { severity, span } of diagnostics) mark(`squiggle-${severity}`, span);
    if (showsMath && term) {
      const attributes = { 'data-math': mathOf(text), style: `--length: ${text.length}` };
      marks.push(Decoration.line({ attributes }).range(from));
    }
    const shown = diagnostics.find(({ fix }) => fix !== undefined) ?? diagnostics[0];
    const remark = remarks.find(([literal]) => literal === text)?.[1];
    if (shown) append(new Note(`message ${shown.severity}`, shown.message, shown.fix));
    else if (remark) append(new Note('message note', remark));
    const use = clashing.includes(text) ? 'clashing' : unused.includes(text) && !shown ? 'unused' : undefined;
    const classes = [use, unsupported.includes(text) && 'unsupported', unseen.includes(text) && 'by-machine'];
    const title = [sources.find(([literal]) => literal === text)?.[1], use && USES[use]].filter(Boolean).join(' ');
    marks.push(Decoration.line({ class: classes.filter(Boolean).join(' '), attributes: { title } }).range(from));
  }
  return Decoration.set(marks, true);
}

function kindOf({ kind, text, to }: Token, literal: string): string | undefined {
  if (kind === 'symbol') return undefined;
  if (kind !== 'word') return kind === 'comment' ? kind : 'number';
  if (predicateNamed(text) || (text.length > 2 && literal[to] === '(')) return undefined;
  return /^\p{Lu}/u.test(text) ? 'point' : 'variable';
}

export function replaceLine(view: EditorView, position: number, text: string): void {
  const { from, to } = view.state.doc.lineAt(position);
  view.dispatch({ changes: { from, to, insert: text }, selection: { anchor: from + text.length }, userEvent: 'fix' });
}

class Note extends WidgetType {
  readonly className: string;
  readonly text: string;
  readonly fix: Diagnostic['fix'];

  constructor(className: string, text: string, fix?: string) {
    super();
    this.className = className;
    this.text = text;
    this.fix = fix;
  }

  override eq(other: Note): boolean {
    return other.className === this.className && other.text === this.text && other.fix === this.fix;
  }

  override ignoreEvent(event: Event): boolean {
    return event.composedPath()[0] instanceof HTMLButtonElement;
  }

  toDOM(view: EditorView): HTMLElement {
    const note = Object.assign(document.createElement('span'), { className: this.className });
    // A browser may copy this element while it replaces a selection, and the editor would take the copy's text for
    // typing. What is in a shadow tree is neither copied nor read.
    const content = note.attachShadow({ mode: 'open' });
    content.append(this.text);
    const { fix } = this;
    if (fix === undefined) return note;
    const button = Object.assign(document.createElement('button'), {
      part: 'fix',
      title: fix,
      textContent: `Fix (${keyLabel('Mod+.')})`,
      tabIndex: -1,
    });
    button.onclick = () => replaceLine(view, view.posAtDOM(note), fix);
    content.append(' ', button);
    return note;
  }
}
