import { areDistinct, cornersOf, cycleKey, type Pair } from '../../common/lists.ts';
import type { Term } from '../../language/term.ts';
import type { Expression, Quantity, QuantityKind } from '../algebra/expression.ts';
import type { FigureArc } from './arcs.ts';
import { type CollinearPoints, type FigureCircle, type Line, mergeLines } from './incidence.ts';
import type { Layout } from './layout.ts';
import { atom, call, Terms } from './terms.ts';

const CIRCLE_MEASURES = {
  radius: 'RadiusOf',
  diameter: 'DiameterOf',
  circumference: 'CircumferenceOf',
  circleArea: 'AreaOf',
} as const;
const POLYGON_MEASURES = { area: 'AreaOf', perimeter: 'PerimeterOf', height: 'HeightOf', base: 'BaseOf' } as const;

export interface FigureData {
  names: readonly string[];
  layout: Layout;
  collinearities: readonly CollinearPoints[];
  circles: readonly FigureCircle[];
  /** Whether all points of a ray name the same angle. Off only for the ablation. */
  completes: boolean;
}

/** What lies on what and in which order, and the one identity of every quantity. Points are indices. */
export class Figure {
  readonly names: readonly string[];
  readonly points: readonly number[];
  readonly layout: Layout;
  readonly lines: readonly Line[];
  readonly circles: readonly FigureCircle[];
  readonly completes: boolean;
  readonly terms: Terms;
  readonly quantities: Quantity[] = [];
  /** The arc of each measure, length or sector. */
  readonly arcs = new Map<Quantity, FigureArc>();
  /** Quantities that theorems take up only once something has spoken of them. */
  readonly #demanded: Quantity[] = [];
  /** While literals are read, a quantity keeps their spelling. Later ones are spelled alphabetically. */
  keepsSpelling = true;
  readonly #lineAt: (Line | undefined)[] = [];
  readonly #rays: number[] = [];
  readonly #interned = new Map<string | number, Quantity>();
  readonly #angles = new Map<number, Expression>();
  readonly #polygons = new Map<string, boolean>();

  constructor({ names, layout, collinearities, circles, completes }: FigureData) {
    this.names = names;
    this.points = names.map((_, point) => point);
    this.layout = layout;
    this.lines = mergeLines(collinearities);
    this.circles = circles;
    this.completes = completes;
    this.terms = new Terms(
      names,
      circles.map((circle) => circle.centre),
    );
    for (const line of this.lines) {
      for (const a of line.points) for (const b of line.points) if (a !== b) this.#lineAt[this.#pair(a, b)] = line;
    }
  }

  circle(circle: number): FigureCircle {
    return this.circles[circle] as FigureCircle;
  }

  /** Undefined where no third point lies on the line. */
  lineAt(a: number, b: number): Line | undefined {
    return this.#lineAt[this.#pair(a, b)];
  }

  pointsOn(a: number, b: number): readonly number[] {
    return this.lineAt(a, b)?.points ?? (a < b ? [a, b] : [b, a]);
  }

  lineKey(a: number, b: number): number {
    const [first, second] = this.pointsOn(a, b);
    return this.#pair(first as number, second as number);
  }

  isOn(point: number, a: number, b: number): boolean {
    return point === a || point === b || this.collinear(point, a, b);
  }

  collinear(a: number, b: number, c: number): boolean {
    const line = this.lineAt(a, b);
    return line !== undefined && a !== c && line === this.lineAt(b, c);
  }

  /** The point that two different lines share. */
  meet(a: number, b: number, c: number, d: number): number | undefined {
    if (this.lineKey(a, b) === this.lineKey(c, d)) return undefined;
    return this.pointsOn(a, b).find((point) => this.isOn(point, c, d));
  }

  between(a: number, point: number, b: number): boolean {
    if (!this.collinear(a, point, b)) return false;
    if (this.layout.isBetween(a, point, b)) return true;
    const isStated = ({ points: [from, middle, to], isOrdered }: CollinearPoints): boolean =>
      isOrdered && middle === point && ((from === a && to === b) || (from === b && to === a));
    return !this.layout.isSameWay(point, a, b) && (this.lineAt(a, b) as Line).collinearities.some(isStated);
  }

  pointsBetween(a: number, b: number): number[] {
    return this.lineAt(a, b)?.points.filter((point) => this.between(a, point, b)) ?? [];
  }

  /** The one point that stands for the ray from `vertex` through `point`. */
  ray(vertex: number, point: number): number {
    const isOnRay = (other: number): boolean =>
      other === point ||
      (this.completes &&
        other !== vertex &&
        (this.layout.isSameWay(vertex, point, other) ||
          this.between(vertex, point, other) ||
          this.between(vertex, other, point)));
    this.#rays[this.#pair(vertex, point)] ??= this.pointsOn(vertex, point).find(isOnRay) as number;
    return this.#rays[this.#pair(vertex, point)] as number;
  }

  /** A point on the opposite ray. */
  beyond(vertex: number, point: number): number | undefined {
    return this.lineAt(vertex, point)?.points.find((other) => this.between(point, vertex, other));
  }

  withoutStraightCorners(boundary: readonly number[]): number[] {
    return cornersOf(boundary).flatMap(([a, p, b]) => (this.between(a, p, b) ? [] : [p]));
  }

  isTriangle(a: number, b: number, c: number): boolean {
    return areDistinct(a, b, c) && !this.collinear(a, b, c) && !this.layout.looksFlat(a, b, c);
  }

  isPolygon(corners: readonly number[]): boolean {
    const key = corners.join();
    let isOne = this.#polygons.get(key);
    if (isOne === undefined) {
      isOne =
        areDistinct(...corners) &&
        cornersOf(corners).every((corner) => this.isTriangle(...corner)) &&
        (corners.length === 3 || !this.layout.isCrossed(corners));
      this.#polygons.set(key, isOne);
    }
    return isOne;
  }

  length(a: number, b: number): Expression {
    if (a === b) return 0;
    const key = a < b ? this.#pair(a, b) : this.#pair(b, a);
    const known = this.#interned.get(key);
    if (known) return known;
    const ends = this.#spelled(a, b);
    return this.intern(key, 'length', ends, () => call('LengthOf', this.terms.line(...ends)));
  }

  angle(a: number, vertex: number, b: number): Expression {
    const name = this.#pair(a, vertex) * this.names.length + b;
    let angle = this.#angles.get(name);
    if (angle === undefined) {
      const [from, to] = [this.ray(vertex, a), this.ray(vertex, b)];
      const key = `angle ${vertex} ${Math.min(from, to)} ${Math.max(from, to)}`;
      const [first, last] = this.#spelled(a, b);
      const term = (): Term => call('MeasureOf', this.terms.shape('Angle', first, vertex, last));
      angle = from === to ? 0 : this.between(a, vertex, b) ? 180 : this.intern(key, 'angle', [a, vertex, b], term);
      this.#angles.set(name, angle);
    }
    return angle;
  }

  /** From a point to the line AB. */
  distance(point: number, a: number, b: number): Quantity {
    const words = (): string => `distance from ${this.names[point]} to ${this.names[a]}${this.names[b]}`;
    return this.intern(`distance ${point} ${this.lineKey(a, b)}`, 'distance', [point, a, b], () =>
      atom('label', words()),
    );
  }

  ofCircle(kind: keyof typeof CIRCLE_MEASURES, circle: number): Quantity {
    return this.intern(
      `${kind} ${circle}`,
      kind,
      [],
      () => call(CIRCLE_MEASURES[kind], this.terms.circle(circle)),
      circle,
    );
  }

  radius(circle: number): Quantity {
    return this.ofCircle('radius', circle);
  }

  ofPolygon(kind: keyof typeof POLYGON_MEASURES, corners: readonly number[]): Quantity {
    const term = (): Term => call(POLYGON_MEASURES[kind], this.terms.polygon(corners));
    return this.intern(`${kind} ${cycleKey(corners)}`, kind, corners, term);
  }

  area(...corners: readonly number[]): Quantity {
    return this.ofPolygon('area', corners);
  }

  /** Lengths in the first polygon over those in the second. */
  scale(first: readonly number[], second: readonly number[]): Quantity {
    const term = (): Term => call('ScaleFactorOf', this.terms.polygon(first), this.terms.polygon(second));
    return this.intern(`scale ${first.toSorted()} ${second.toSorted()}`, 'scale', [...first, ...second], term);
  }

  /** Whether a literal or a theorem has spoken of this measure. Theorems on areas wait for that. */
  hasMeasure(kind: keyof typeof POLYGON_MEASURES, corners: readonly number[]): boolean {
    return this.#interned.has(`${kind} ${cycleKey(corners)}`);
  }

  get demands(): number {
    return this.#demanded.length;
  }

  mentioned(...kinds: QuantityKind[]): Quantity[] {
    return this.#demanded.filter((quantity) => kinds.includes(quantity.kind));
  }

  intern(
    key: string | number,
    kind: QuantityKind,
    points: readonly number[],
    term: () => Term,
    circle?: number,
  ): Quantity {
    let quantity = this.#interned.get(key);
    if (!quantity) {
      quantity = { op: 'quantity', id: this.quantities.length, kind, points, circle, term };
      this.quantities.push(quantity);
      if (kind !== 'length' && kind !== 'angle') this.#demanded.push(quantity);
      this.#interned.set(key, quantity);
    }
    return quantity;
  }

  #spelled(a: number, b: number): Pair {
    return this.keepsSpelling ? [a, b] : (this.terms.alphabetical([a, b]) as Pair);
  }

  #pair(a: number, b: number): number {
    return a * this.names.length + b;
  }
}
