import { drawingOf } from '../geometry/drawing.ts';
import type { Position } from '../geometry/plane.ts';
import type { Formalization } from '../problem/formalization.ts';
import { type Face, facesOf, holds } from '../regions/faces.ts';
import { writeRegion } from '../regions/write.ts';
import { applyEdits, literalEdit } from './edits.ts';
import { RefusedEdit } from './figure-edits.ts';
import { addLiterals } from './literal-edits.ts';
import { BLANK } from './suggestions.ts';
/** What can be written about a region. */
export const REGION_LITERALS = {
  area: 'Ask for its area',
  perimeter: 'Ask for its perimeter',
  given: 'Give its area',
} as const;

/** A goal takes the place of the problem's goal. A given has a blank for its value. */
export function withRegion(
  figure: Formalization,
  faces: readonly Face[],
  kind: keyof typeof REGION_LITERALS,
): Formalization {
  if (faces.length === 0) throw new RefusedEdit('Pick at least one face.');
  const { quantity, figure: drawn } = writeRegion(figure, faces, kind === 'perimeter' ? 'PerimeterOf' : 'AreaOf');
  if (kind === 'given') return addLiterals(drawn, [{ text: `Equals(${quantity}, ${BLANK})`, origin: 'diagram' }]);
  const remove = drawn.literals.find(({ text }) => /^\s*Find\(/.test(text));
  return applyEdits(drawn, [literalEdit(remove, { text: `Find(${quantity})`, origin: 'text' })]);
}

export function facesAt(figure: Formalization, places: readonly Position[]): Face[] {
  const faces = facesOf(drawingOf(figure));
  const outside = places.find((place) => !faces.some((face) => holds(face, place)));
  if (outside) throw new RefusedEdit(`No lines, circles or arcs enclose the place ${outside.x},${outside.y}.`);
  return faces.filter((face) => places.some((place) => holds(face, place)));
}
