import { count } from '../common/numbers.ts';
import type { Position } from '../geometry/plane.ts';
import { type FigureParts, noParts } from '../language/figure-parts.ts';
import { partsOfLiteral } from '../language/parts.ts';
import type { LineCredit } from '../problem/credits.ts';
import type { Arc, Circle, Formalization, Keypoint, Literal } from '../problem/formalization.ts';
import { describeDifference } from '../problem/items.ts';
import { addArc, addLine, deletePoints, placePoint, RefusedEdit, renamePoints, shiftAll } from './figure-edits.ts';

/** One change that a machine proposes. The command line prints it as JSON, so the fields' names must stay. */
export type Edit =
  | { kind: 'add'; add: Literal }
  | { kind: 'remove'; remove: Literal }
  | { kind: 'replace'; remove: Literal; add: Literal }
  // Adds the keypoint, or moves it.
  | { kind: 'place'; place: Keypoint }
  // Deletes a keypoint with its strokes.
  | { kind: 'unplace'; unplace: string }
  | { kind: 'shift'; shift: Position }
  // All at once, so that two points can swap names. The question's literals keep the names in `kept`.
  | { kind: 'rename'; rename: { names: [from: string, to: string][]; kept: string[] } }
  | { kind: 'line'; line: [string, string] }
  | { kind: 'erase'; erase: [string, string] }
  | { kind: 'circle'; circle: Circle }
  | { kind: 'arc'; arc: Arc }
  // These two change the problem's fields, and leave its formalization as it is.
  | { kind: 'answer'; answer: string }
  | { kind: 'program'; program: string };

/** An edit with its evidence, in words. */
export type SupportedEdit = Edit & { support: string };

/** Edits that stand or fall together. */
export interface Change {
  edits: Edit[];
}

/** Adds, removes or replaces a literal, according to which of the two are given. */
export function literalEdit(old: Literal | undefined, fresh: Literal | undefined): Edit {
  const [remove, add] = [old, fresh].map((literal) => literal && { text: literal.text, origin: literal.origin });
  if (remove && add) return { kind: 'replace', remove, add };
  return remove ? { kind: 'remove', remove } : { kind: 'add', add: add as Literal };
}

export function placing({ name, x, y }: Keypoint): Edit {
  return { kind: 'place', place: { name, x, y } };
}

export function addedBy(edit: Edit): Literal | undefined {
  return edit.kind === 'add' || edit.kind === 'replace' ? edit.add : undefined;
}

export function removedBy(edit: Edit): Literal | undefined {
  return edit.kind === 'remove' || edit.kind === 'replace' ? edit.remove : undefined;
}

export function applyEdits(figure: Formalization, edits: readonly Edit[]): Formalization {
  return edits.reduce(applyEdit, figure);
}

export function applyChanges(figure: Formalization, changes: readonly Change[]): Formalization {
  return changes.flatMap(({ edits }) => edits).reduce(applyEdit, figure);
}

/** Applies a machine's edits, and gives each line that they change the evidence for its edit as the reason. */
export function creditedEdits(
  figure: Formalization,
  edits: readonly SupportedEdit[],
): { content: Formalization; credits: LineCredit[] } {
  let content = figure;
  const credits = edits.map((edit) => {
    const before = content;
    content = applyEdit(before, edit);
    return { lines: describeDifference(before, content), reason: edit.support };
  });
  return { content, credits };
}

function applyEdit(figure: Formalization, edit: Edit): Formalization {
  switch (edit.kind) {
    case 'add':
      return { ...figure, literals: [...figure.literals, edit.add] };
    case 'remove':
    case 'replace': {
      const { text, origin } = edit.remove;
      const at = figure.literals.findIndex((literal) => literal.text === text && literal.origin === origin);
      if (at < 0) throw new RefusedEdit(`The problem no longer has the literal ${text}.`);
      return { ...figure, literals: figure.literals.toSpliced(at, 1, ...(edit.kind === 'replace' ? [edit.add] : [])) };
    }
    case 'place':
      return placePoint(figure, edit.place.name, edit.place);
    case 'unplace':
      return deletePoints(figure, [edit.unplace]);
    case 'shift':
      return shiftAll(figure, edit.shift);
    case 'rename':
      return renamePoints(figure, new Map(edit.rename.names), edit.rename.kept);
    case 'line':
      return addLine(figure, ...edit.line);
    case 'erase':
      return { ...figure, lines: figure.lines.filter((ends) => !edit.erase.every((end) => ends.includes(end))) };
    case 'circle': {
      const others = figure.circles.filter(
        ({ center, radius }) => center !== edit.circle.center || radius !== undefined,
      );
      return { ...figure, circles: [...others, edit.circle] };
    }
    case 'arc':
      return addArc(figure, edit.arc);
    case 'answer':
    case 'program':
      return figure;
  }
}

/** Rejections are stored in these words, so a change of wording would forget them. */
export function describeEdit(edit: Edit): string {
  const pixels = ({ x, y }: Position): string => `(${Math.round(x)}, ${Math.round(y)})`;
  switch (edit.kind) {
    case 'add':
      return `Add ${edit.add.text}`;
    case 'remove':
      return `Remove ${edit.remove.text}`;
    case 'replace':
      return `Replace ${edit.remove.text} with ${edit.add.text}`;
    case 'place':
      return `Place ${edit.place.name} at ${pixels(edit.place)}`;
    case 'unplace':
      return `Delete the keypoint ${edit.unplace}`;
    case 'shift':
      return `Move all keypoints by ${pixels(edit.shift)}`;
    case 'rename':
      return `Rename ${edit.rename.names.map((names) => names.join(' to ')).join(', ')}`;
    case 'line':
      return `Draw line ${edit.line.join('')}`;
    case 'erase':
      return `Delete line ${edit.erase.join('')}`;
    case 'circle':
      return `Draw circle ${edit.circle.center}`;
    case 'arc':
      return `Draw arc ${edit.arc.from}${edit.arc.to}`;
    case 'answer':
      return `Change the key to ${edit.answer}`;
    case 'program':
      return `Change the program to ${edit.program}`;
  }
}

/** For the history. */
export function describeEdits(edits: readonly Edit[]): string {
  const [first = '', ...others] = edits.map(describeEdit);
  return others.length > 0 ? `${first}, and ${count(others.length, 'more change')}` : first;
}

/** What the edit is about, in the names that hold after it. `literals` say which angle a number stands for. */
export function partsOfEdit(edit: Edit, literals: readonly string[] = []): FigureParts {
  const parts = (points: string[], more?: Partial<FigureParts>): FigureParts => ({ ...noParts(), points, ...more });
  switch (edit.kind) {
    case 'add':
    case 'replace':
      return partsOfLiteral(edit.add.text, literals);
    case 'remove':
      return partsOfLiteral(edit.remove.text, literals);
    case 'place':
      return parts([edit.place.name]);
    case 'unplace':
      return parts([edit.unplace]);
    case 'rename':
      return parts(edit.rename.names.map(([, to]) => to));
    case 'line':
      return parts(edit.line, { segments: [edit.line] });
    case 'erase':
      return parts(edit.erase, { segments: [edit.erase] });
    case 'circle':
      return parts([edit.circle.center], { circles: [edit.circle.center] });
    case 'arc':
      return parts(Object.values(edit.arc), { arcs: [[edit.arc.from, edit.arc.to]] });
    default:
      return noParts();
  }
}
