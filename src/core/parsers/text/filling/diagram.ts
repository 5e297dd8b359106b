import type { PredicateName } from '../../../language/predicates.ts';
import { type Call, isCall, type Term, walk } from '../../../language/term.ts';
import type { Formalization } from '../../../problem/formalization.ts';
import { WorkLimit } from '../../../solver/budget.ts';
import type { DrawnSegments } from '../../../solver/figure/drawing.ts';
import type { Figure } from '../../../solver/figure/figure.ts';
import { distance, type Sketch } from '../../../solver/figure/layout.ts';
import { atom, call } from '../../../solver/figure/terms.ts';
import { solverInput } from '../../../solver/input.ts';
import { Points, parseEntries } from '../../../solver/reading/entries.ts';
import { ClaimReader } from '../../../solver/reading/problem.ts';
import { Scope, Unusable } from '../../../solver/reading/scope.ts';

/** In a larger figure a `$` could hardly mean only one thing, and searching it for polygons is slow. */
const MAX_POINTS = 40;
const MAX_LITERALS = 400;

/** An open term that was filled with one of several candidates. */
export interface GuessedTerm {
  term: Term;
  reason: string;
}

/** The figure as the solver sees it, so that a `$` is filled as the solver would read it. */
export class Diagram {
  readonly drawing: DrawnSegments;
  readonly figure: Figure;
  /** The keypoints. Undefined unless every point has one, since a figure laid out from literals shows nothing. */
  readonly sketch: Sketch | undefined;
  readonly terms: readonly Call[];
  /** The predicates that the text's literals use. */
  readonly spoken: ReadonlySet<string>;
  readonly guessed: GuessedTerm[] = [];
  readonly #scope: Scope;
  readonly #circles: Formalization['circles'];

  /** Undefined if the figure is too large. Throws CapReached. */
  static of(formalization: Formalization, said: readonly Call[]): Diagram | undefined {
    const input = solverInput(formalization);
    if (input.literals.length > MAX_LITERALS) return undefined;
    const { entries } = parseEntries(input.literals, []);
    const points = new Points(input, entries);
    if (points.names.length > MAX_POINTS) return undefined;
    const { drawing } = new ClaimReader(input, entries, {}, new WorkLimit(Number.POSITIVE_INFINITY)).asStated();
    const context = { points, drawing, entries, inked: points.ends(input.lines), readsDiagram: true };
    return new Diagram(new Scope(context), formalization.circles, said);
  }

  private constructor(scope: Scope, circles: Formalization['circles'], said: readonly Call[]) {
    this.spoken = new Set(said.flatMap((literal) => [...walk(literal)].map(({ name }) => name)));
    this.#scope = scope;
    this.#circles = circles;
    this.drawing = scope.drawing;
    this.figure = scope.figure;
    this.sketch = scope.points.positions.some(Number.isNaN) ? undefined : scope.points.positions;
    this.terms = scope.entries.map(({ term }) => term);
  }

  /** What the solver takes a term for, if it can tell. */
  read<Reading>(question: (scope: Scope) => Reading): Reading | undefined {
    try {
      return question(this.#scope);
    } catch (thrown) {
      if (thrown instanceof Unusable) return undefined;
      throw thrown;
    }
  }

  guess(term: Term, reason: string): void {
    this.guessed.push({ term, reason });
  }

  /** Concentric circles are told apart by their radii's placeholders. */
  circle(index: number): Call {
    const { centre, tags } = this.figure.circle(index);
    const isConcentric = this.figure.circles.filter((each) => each.centre === centre).length > 1;
    const radius = isConcentric && tags[0] ? [atom('variable', tags[0])] : [];
    return call('Circle', this.figure.terms.point(centre), ...radius);
  }

  /** In pixels, and NaN where the figure does not show it. */
  radius(index: number): number {
    const { centre, points } = this.figure.circle(index);
    const drawn = this.#circles.find(({ center }) => center === this.figure.names[centre])?.radius;
    return (this.sketch && points[0] !== undefined ? distance(this.sketch, centre, points[0]) : drawn) ?? Number.NaN;
  }

  named(name: PredicateName, points: readonly number[]): Call {
    return call(name, ...points.map((index) => this.figure.terms.point(index)));
  }
}

/** Such as `Circle($)`. */
export function isOpen(term: Term | undefined, ...names: PredicateName[]): term is Call {
  return isCall(term, ...names) && term.args.every(({ kind }) => kind === 'unresolved');
}

/** The term with every part replaced for which `replacement` has one. */
export function replaced(term: Call, replacement: (part: Term) => Term | undefined): Call {
  const whole = replacement(term);
  if (isCall(whole)) return whole;
  return {
    ...term,
    args: term.args.map((arg) => (isCall(arg) ? replaced(arg, replacement) : (replacement(arg) ?? arg))),
  };
}
