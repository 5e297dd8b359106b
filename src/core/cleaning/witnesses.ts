import { factsOf } from '../compare/differences.ts';
import { distance } from '../geometry/plane.ts';
import type { Formalization, Keypoint, Literal } from '../problem/formalization.ts';
import { inOurNames, LABELS, PARSER, type Reference } from './references.ts';

const SAME_POINT_PX = 12;

/** The other formalizations that were made independently of both the labels and the diagram parser. */
export class Witnesses {
  readonly #references: Reference[];
  readonly #figures: Formalization[];

  constructor(ours: Formalization, references: readonly Reference[], asked: readonly string[]) {
    this.#references = references.filter(({ family }) => family !== PARSER && family !== LABELS);
    this.#figures = this.#references.map((reference) => inOurNames(ours, reference, asked));
  }

  /** The names of those that say what the literal says. */
  saying(literal: Literal): string[] {
    return this.#references
      .filter((_, index) => {
        const [theirs, { all }] = factsOf((this.#figures[index] as Formalization).literals, [literal]);
        return all.some((fact) => theirs.say(fact));
      })
      .map(({ name }) => name);
  }

  /** The names of those that have a point there. With `isNamesake`, they must also call it so. */
  placing(point: Keypoint, isNamesake = false): string[] {
    const isIt = (own: Keypoint): boolean =>
      distance(own, point) <= SAME_POINT_PX && (!isNamesake || own.name === point.name);
    return this.#references.filter(({ figure }) => figure.points.some(isIt)).map(({ name }) => name);
  }
}
