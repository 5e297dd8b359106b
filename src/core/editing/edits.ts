import { count } from '../common/numbers.ts';
import type { Position } from '../geometry/plane.ts';
import { type FigureParts, noParts } from '../language/figure-parts.ts';
import { partsOfLiteral } from '../language/parts.ts';
import type { Arc, Circle, Formalization, Keypoint, Literal } from '../problem/formalization.ts';
import { addArc, addLine, deletePoints, placePoint, RefusedEdit, renamePoints, shiftAll } from './figure-edits.ts';
/** One change that a machine proposes. With both `remove` and `add`, the new literal takes the old one's place. */
export interface Edit {
  remove?: Literal;
  add?: Literal;
  /** Adds the keypoint, or moves it. */
  place?: Keypoint;
  /** Moves all keypoints at once. */
  shift?: Position;
  /** Deletes a keypoint with its strokes. */
  unplace?: string;
  /** All at once, so that two points can swap names. The question's literals keep the names in `kept`. */
  rename?: { names: [from: string, to: string][]; kept: string[] };
  line?: [string, string];
  erase?: [string, string];
  circle?: Circle;
  arc?: Arc;
  /** Another key: the choice's letter. This and `program` are not edits of the formalization. */
  answer?: string;
  program?: string;
}

export function applyEdits(figure: Formalization, edits: readonly Edit[]): Formalization {
  return edits.reduce(applyEdit, figure);
}

function applyEdit(
  figure: Formalization,
  { shift, remove, add, place, unplace, rename, line, erase, circle, arc }: Edit,
): Formalization {
  if (place) return placePoint(figure, place.name, place);
  if (shift) return shiftAll(figure, shift);
  if (unplace) return deletePoints(figure, [unplace]);
  if (rename) return renamePoints(figure, new Map(rename.names), rename.kept);
  if (line) return addLine(figure, ...line);
  if (erase) return { ...figure, lines: figure.lines.filter((ends) => !erase.every((end) => ends.includes(end))) };
  if (arc) return addArc(figure, arc);
  if (circle) {
    const others = figure.circles.filter(({ center, radius }) => center !== circle.center || radius !== undefined);
    return { ...figure, circles: [...others, circle] };
  }
  const { literals } = figure;
  const at = remove
    ? literals.findIndex(({ text, origin }) => text === remove.text && origin === remove.origin)
    : literals.length;
  if (at < 0) throw new RefusedEdit(`The problem no longer has the literal ${remove?.text}.`);
  return { ...figure, literals: literals.toSpliced(at, remove ? 1 : 0, ...(add ? [add] : [])) };
}

export function describeEdit({
  shift,
  remove,
  add,
  place,
  unplace,
  rename,
  line,
  erase,
  circle,
  arc,
  answer,
  program,
}: Edit): string {
  if (place) return `Place ${place.name} at (${Math.round(place.x)}, ${Math.round(place.y)})`;
  if (shift) return `Move all keypoints by (${Math.round(shift.x)}, ${Math.round(shift.y)})`;
  if (unplace) return `Delete the keypoint ${unplace}`;
  if (rename) return `Rename ${rename.names.map((names) => names.join(' to ')).join(', ')}`;
  if (line) return `Draw line ${line.join('')}`;
  if (erase) return `Delete line ${erase.join('')}`;
  if (circle) return `Draw circle ${circle.center}`;
  if (arc) return `Draw arc ${arc.from}${arc.to}`;
  if (program) return `Change the program to ${program}`;
  if (answer) return `Change the key to ${answer}`;
  if (remove && add) return `Replace ${remove.text} with ${add.text}`;
  return add ? `Add ${add.text}` : `Remove ${remove?.text}`;
}

/** For the history. */
export function describeEdits(edits: readonly Edit[]): string {
  const [first = '', ...others] = edits.map(describeEdit);
  return others.length > 0 ? `${first}, and ${count(others.length, 'more change')}` : first;
}

/** What the edit is about, in the names that hold after it. */
export function partsOfEdit(
  { remove, add, place, unplace, rename, line, erase, circle, arc }: Edit,
  literals: readonly string[],
): FigureParts {
  const literal = add ?? remove;
  if (literal) return partsOfLiteral(literal.text, literals);
  const segment = line ?? erase;
  return {
    ...noParts(),
    points: [
      place?.name,
      unplace,
      circle?.center,
      ...(segment ?? []),
      ...(rename?.names.map(([, to]) => to) ?? []),
      ...Object.values(arc ?? {}),
    ].filter((name) => name !== undefined) as string[],
    segments: segment ? [segment] : [],
    circles: circle ? [circle.center] : [],
    arcs: arc ? [[arc.from, arc.to]] : [],
  };
}

export function replacement({ text, origin }: Literal, fresh: string): Edit {
  return { remove: { text, origin }, add: { text: fresh, origin } };
}
