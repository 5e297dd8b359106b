import type { Position } from '../geometry/plane.ts';
import type { Formalization } from '../problem/formalization.ts';
import { type Face, holds } from './faces.ts';
export type Colour = 'red' | 'yellow' | 'green' | 'blue' | 'purple' | 'grey';

/** A place well inside a face that is filled with a colour. */
export interface Tint extends Position {
  colour: Colour;
  /** It is filled with lines, and counts as grey. */
  isHatched?: true;
}

/** All the tinted faces, or those of one colour. */
export function tinted(faces: readonly Face[], tints: readonly Tint[], colour?: string): Face[] {
  return faces.filter((face) => tints.some((tint) => (colour ?? tint.colour) === tint.colour && holds(face, tint)));
}

/** The separate shapes of a diagram, each as the faces that border on one another. Where any is tinted, only those count. */
export function shapesOf(faces: readonly Face[], tints: readonly Tint[]): Face[][] {
  const own = tints.length > 0 ? tinted(faces, tints) : faces;
  return own.reduce<Face[][]>((shapes, face) => {
    const touching = shapes.filter((shape) =>
      shape.some(({ edges }) => edges.some(({ reverse }) => face.edges.includes(reverse))),
    );
    return [...shapes.filter((shape) => !touching.includes(shape)), [...touching.flat(), face]];
  }, []);
}

/** Only the diagram parser knows the tints. They are not stored: a region's literal says which faces it has. */
export type TintedDiagram = Formalization & { tints?: readonly Tint[] };
