import { only } from '../../../common/lists.ts';
import { COLOURS, coreOf } from '../../../language/shapes.ts';
import { type Call, isCall, type Term, walk } from '../../../language/term.ts';
import type { Face } from '../../../regions/faces.ts';
import { shapesOf, type Tint, tinted } from '../../../regions/shapes.ts';
import { type Description, descriptionOfShape } from '../descriptions.ts';
import { type GuessedTerm, isOpen } from './diagram.ts';

/** Tells which faces of the diagram a question's open shapes stand for. */
export class FacesMeant {
  readonly guessed: GuessedTerm[] = [];
  /** Beside "the shaded part", "the figure" and "the triangle" are not what is tinted. */
  readonly speaksOfColour: boolean;
  readonly #tints: readonly Tint[];
  readonly #descriptions: ReadonlyMap<string, Description>;

  constructor(said: readonly Call[], tints: readonly Tint[], descriptions: ReadonlyMap<string, Description>) {
    this.#tints = tints;
    this.#descriptions = descriptions;
    this.speaksOfColour = said.some((literal) => [...walk(literal)].some((part) => this.isPainted(part)));
  }

  descriptionOf(shape: Term | undefined): Description {
    return descriptionOfShape(shape, this.#descriptions) ?? {};
  }

  isPainted(shape: Term): boolean {
    return isCall(shape, ...COLOURS) || this.descriptionOf(shape).colour !== undefined;
  }

  of(shape: Term | undefined, faces: Face[]): Face[] | undefined {
    if (!shape || !isOpen(coreOf(shape))) return undefined;
    const { size, mayBeOnly, several, singly } = this.descriptionOf(shape);
    if (this.isPainted(shape)) {
      const painted = size && !mayBeOnly ? undefined : this.#painted(shape, faces);
      // "One of the shaded parts" is not all of them.
      return singly && painted?.length !== 1 ? undefined : painted;
    }
    const isWhole = size ? size === 'largest' && mayBeOnly : this.speaksOfColour;
    if (shape.name !== 'Shape' || several || (size && !isWhole)) return undefined;
    return only(shapesOf(faces, isWhole ? [] : this.#tints));
  }

  #painted(shape: Term, faces: Face[]): Face[] {
    const { colour } = this.descriptionOf(shape);
    const all = tinted(faces, this.#tints);
    if (colour === 'none') return faces.filter((face) => !all.includes(face));
    const named = colour ?? (shape.name === 'Shaded' ? undefined : shape.name.toLowerCase());
    const own = tinted(faces, this.#tints, named);
    // A book that was printed in grey may be shown in colour.
    if (named && (named !== 'grey' || own.length > 0)) return own;
    if (new Set(this.#tints.map((tint) => tint.colour)).size > 1)
      this.guessed.push({ term: shape, reason: 'The diagram has several colours. The text parser takes them all.' });
    return all;
  }
}
