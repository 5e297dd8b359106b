import { type PredicateName, polygonWith } from '../../language/predicates.ts';
import type { Atom, Call, Term } from '../../language/term.ts';

const NO_SPAN = { from: 0, to: 0 };

export const call = (name: PredicateName, ...args: Term[]): Call => ({ kind: 'call', name, args, span: NO_SPAN });
export const atom = (kind: Atom['kind'], name: string): Atom => ({ kind, name, span: NO_SPAN });

/** Writes a figure's objects in the literal language, which knows how to typeset them. */
export class Terms {
  readonly #names: readonly string[];
  readonly #centres: readonly number[];

  constructor(names: readonly string[], centres: readonly number[]) {
    this.#names = names;
    this.#centres = centres;
  }

  point(point: number): Term {
    return atom('point', this.#names[point] as string);
  }

  shape(name: PredicateName, ...points: readonly number[]): Term {
    return call(name, ...points.map((point) => this.point(point)));
  }

  alphabetical(points: readonly number[]): number[] {
    return points.toSorted((a, b) => ((this.#names[a] as string) < (this.#names[b] as string) ? -1 : 1));
  }

  line(a: number, b: number): Term {
    return this.shape('Line', a, b);
  }

  polygon(corners: readonly number[]): Term {
    return this.shape(polygonWith(corners.length), ...corners);
  }

  /** Concentric circles are told apart by primes. */
  circle(circle: number): Term {
    const centre = this.#centres[circle] as number;
    const primes = this.#centres.slice(0, circle).filter((each) => each === centre).length;
    return call('Circle', atom('point', this.#names[centre] + "'".repeat(primes)));
  }
}
