import { plus } from '../common/polynomial.ts';
import type { Collinearity } from './collinear.ts';
import { asConstant, Expansion } from './expansion.ts';
import { PREDICATES, type PredicateName, type Symmetry } from './predicates.ts';
import { type Call, isCall, pointArgs, type Term, walk } from './term.ts';

const RADIUS_PLACEHOLDER = /^radius_\d+_\d+$/;
/** These predicates are about whole lines, so it does not matter which two points name a line. */
const ABOUT_DIRECTION = new Set<PredicateName>(['Parallel', 'Perpendicular', 'Angle', 'IsReflectionOf']);

/** Gives literals of one formalization keys that are equal when they say the same. */
export class Canonicalizer {
  readonly #collinear: Collinearity;
  /** The circle that each radius placeholder belongs to. */
  readonly #circles = new Map<string, string>();

  constructor(literals: readonly Call[], collinear: Collinearity) {
    this.#collinear = collinear;
    this.#nameCircles(literals);
  }

  keyOf(term: Term): string {
    if (term.kind === 'unresolved') return '$';
    if (term.kind === 'variable' && this.#circles.has(term.name)) return `RadiusOf(${this.#circles.get(term.name)})`;
    if (term.kind !== 'call') return term.kind === 'variable' ? `?${term.name}` : term.name;
    return this.#specialKey(term) ?? orderedKey(term, ...term.args.map((arg) => this.#argumentKey(term, arg)));
  }

  #specialKey(call: Call): string | undefined {
    const [first, second] = call.args as [Term, Term | undefined];
    const points = pointArgs(call);
    if (call.name === 'Equals' && second) {
      const expansion = new Expansion((term) => this.keyOf(term));
      const [left, right] = [expansion.of(first), expansion.of(second)];
      const difference = plus(left, right, -1);
      if (asConstant(difference) === undefined) return `${expansion.print(difference, true)} = 0`;
      return [expansion.print(left), expansion.print(right)].sort().join(' = ');
    }
    if (call.name === 'Angle' && points?.length === 3) {
      const [a, vertex, b] = points as [string, string, string];
      return orderedKey(call, this.#collinear.rayName(vertex, a), vertex, this.#collinear.rayName(vertex, b));
    }
    if (call.name === 'Circle' && second?.kind === 'variable' && RADIUS_PLACEHOLDER.test(second.name)) {
      const own = `Circle(${this.keyOf(first)})`;
      return this.#circles.get(second.name)?.startsWith(own) ? this.#circles.get(second.name) : own;
    }
    if (call.name === 'Minor') return this.keyOf(first);
    return PREDICATES[call.name].symmetry === 'paired' && second
      ? this.#pairedKey(call.name, first, second)
      : undefined;
  }

  #argumentKey(parent: Call, arg: Term): string {
    const [a, b] = ABOUT_DIRECTION.has(parent.name) && isCall(arg, 'Line') ? (pointArgs(arg) ?? []) : [];
    if (a && b) return `Line(${this.#collinear.lineThrough(a, b)})`;
    const isQuantity = arg.kind === 'call' ? PREDICATES[arg.name].yields[0] === 'number' : arg.kind === 'number';
    if (!isQuantity) return this.keyOf(arg);
    const expansion = new Expansion((term) => this.keyOf(term));
    return expansion.print(expansion.of(arg));
  }

  /** The vertices of both polygons are rotated together, so that their correspondence is kept. */
  #pairedKey(name: PredicateName, first: Term, second: Term): string | undefined {
    const [left, right] = [first, second].map((shape) =>
      isCall(shape) && PREDICATES[shape.name].symmetry === 'cycle' ? pointArgs(shape) : null,
    );
    if (!left || !right || left.length < 3 || left.length !== right.length) return undefined;
    const keyFrom = (from: string[], to: string[]): string => {
      const pairs = from.map((vertex, index) => `${vertex}>${to[index]}`);
      return smallestOrder(pairs, 'cycle');
    };
    return `${name}(${[keyFrom(left, right), keyFrom(right, left)].sort()[0]})`;
  }

  /** Concentric circles differ only by placeholder, so they are numbered by the first point on each. */
  #nameCircles(literals: readonly Call[]): void {
    const found = new Map<string, { center: string; firstPoint: string }>();
    for (const literal of literals) {
      const point = literal.name === 'PointLiesOnCircle' ? (literal.args[0] as Term).name : '~';
      for (const term of walk(literal)) {
        const [center, radius] = isCall(term, 'Circle') ? term.args : [];
        if (!center || radius?.kind !== 'variable' || !RADIUS_PLACEHOLDER.test(radius.name)) continue;
        const known = found.get(radius.name);
        if (!known || point < known.firstPoint) found.set(radius.name, { center: center.name, firstPoint: point });
      }
    }
    const seen: string[] = [];
    for (const [placeholder, { center }] of [...found].sort(([, a], [, b]) => (a.firstPoint < b.firstPoint ? -1 : 1))) {
      const rank = seen.filter((each) => each === center).length;
      this.#circles.set(placeholder, `Circle(${center})${rank || ''}`);
      seen.push(center);
    }
  }
}

function orderedKey({ name }: Call, ...keys: string[]): string {
  return `${name}(${smallestOrder(keys, PREDICATES[name].symmetry)})`;
}

function smallestOrder(keys: string[], symmetry: Symmetry | undefined): string {
  if (!symmetry) return keys.join();
  if (symmetry === 'any' || symmetry === 'paired') return keys.toSorted().join();
  if (symmetry === 'tail') return [keys[0], ...keys.slice(1).sort()].join();
  if (symmetry === 'head') return [...keys.slice(0, -1).sort(), keys.at(-1)].join();
  const starts = symmetry === 'cycle' ? [...keys.keys()] : [0];
  const turns = [keys, keys.toReversed()].flatMap((order) =>
    starts.map((start) => [...order.slice(start), ...order.slice(0, start)].join()),
  );
  return turns.sort()[0] ?? '';
}
