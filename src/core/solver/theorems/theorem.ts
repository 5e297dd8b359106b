import type { RelationName } from '../../relations/definitions.ts';
import type { Expression } from '../algebra/expression.ts';
import { type Claim, type Equation, equal, type Relation, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { DrawnSegments } from '../figure/drawing.ts';
import type { Figure } from '../figure/figure.ts';
import { cross, distance, type Sketch } from '../figure/layout.ts';
import { ALIKE_ON_GUIDE } from '../tolerances.ts';

/** A theorem's statement about particular points. */
export interface Instance {
  needs: Claim[];
  /** The conditions of order and side under which the statement holds. */
  layout?: boolean;
  gives: Claim[];
}

/**
 * When a theorem is tried.
 * - `figure`: once for each drawing, since its match depends on nothing else.
 * - `basic`, `ratio`, `law`: in this order, each only when those before it have nothing new.
 * - `diagram`: like `law`, and only while the goal is open. It takes a fact from the diagram.
 * - `shortcut`: only in the search for a reader's proof. It says in one step what other theorems say in several.
 */
export type TheoremStage = 'figure' | 'basic' | 'ratio' | 'law' | 'diagram' | 'shortcut';

export interface Theorem {
  readonly name: string;
  readonly stage: TheoremStage;
  /** Whether it turns the size of an angle into a ratio of lengths, or is the law of cosines with the angle eliminated. */
  readonly isTrigonometric?: true;
  /** All that the solver and the checker rely on. Arguments are points, after a circle where there is one. */
  state(figure: Figure, ...args: number[]): Instance;
  /** Proposes arguments. It may propose too many, since `state` decides. */
  match(known: Knowledge, figure: Figure): Iterable<readonly number[]>;
}

/** A theorem that says what follows from one relation. Its arguments are those of the relation. */
export function property(
  name: string,
  kind: RelationName,
  gives: (f: Figure, ...args: number[]) => Claim[],
  stage: TheoremStage = 'basic',
): Theorem {
  return {
    name,
    stage,
    state: (f, ...args) => ({ needs: [relation(kind, ...args)], gives: gives(f, ...args) }),
    match: (k) => k.all(kind),
  };
}

export function shortcut(name: string, state: Theorem['state'], match: Theorem['match']): Theorem {
  return { name, stage: 'shortcut', state, match };
}

export const polygon = (...corners: readonly number[]): Relation => relation('polygon', ...corners);
export const between = (a: number, point: number, b: number): Relation => relation('between', point, a, b);
export const parallel = (a: number, b: number, c: number, d: number): Relation => relation('parallel', a, b, c, d);

/** No claim is needed where the point is one of the two that name the line. */
export function onLine(point: number, a: number, b: number): Relation[] {
  return point === a || point === b ? [] : [relation('collinear', point, a, b)];
}

export function onCircle(circle: number, ...points: readonly number[]): Relation[] {
  return [...new Set(points)].map((point) => relation('onCircle', circle, point));
}

export function rightAngle(f: Figure, a: number, vertex: number, b: number): Equation {
  return equal(f.angle(a, vertex, b), 90);
}

export function equalLengths(f: Figure, a: number, b: number, c: number, d: number): Equation {
  return equal(f.length(a, b), f.length(c, d));
}

/** Each is equal to the next, and the last to the first. */
export function allEqual(parts: readonly Expression[]): Equation[] {
  const count = parts.length > 2 ? parts.length : parts.length - 1;
  return parts.slice(0, count).map((part, index) => equal(part, parts[(index + 1) % parts.length] as Expression));
}

/** A list for matchers that is worked out once for each drawing. */
export function perDrawing<Item>(list: (drawing: DrawnSegments) => Item[]): (known: Knowledge) => Item[] {
  const ofDrawing = (known: Knowledge): Item[] => known.drawing.remembered(list);
  return (known) => known.remembered(ofDrawing);
}

/** Those items of such a list that can meet a theorem's premises: where a figure guides the search, those that do on it. */
export function trueOnGuide<Item>(
  list: (known: Knowledge) => Item[],
  holds: (guide: Sketch, item: Item) => boolean,
): (known: Knowledge) => Item[] {
  const filtered = (known: Knowledge): Item[] => {
    const { guide } = known;
    return guide ? list(known).filter((item) => holds(guide, item)) : list(known);
  };
  return (known) => known.remembered(filtered);
}

/** Of two lengths, angles or ratios on the guide. It errs towards yes, since `state` decides. */
export const agree = (a: number, b: number): boolean => Math.abs(a - b) <= ALIKE_ON_GUIDE * (Math.abs(a) + Math.abs(b));

export const areEqualOn = (s: Sketch, a: number, b: number, c: number, d: number): boolean =>
  agree(distance(s, a, b), distance(s, c, d));

export const isRightOn = (s: Sketch, a: number, v: number, b: number): boolean =>
  agree(Math.abs(cross(s, v, a, b)), distance(s, v, a) * distance(s, v, b));

export const areParallelOn = (s: Sketch, a: number, b: number, c: number, d: number): boolean =>
  Math.abs(cross(s, a, b, d) - cross(s, a, b, c)) <= ALIKE_ON_GUIDE * distance(s, a, b) * distance(s, c, d);
