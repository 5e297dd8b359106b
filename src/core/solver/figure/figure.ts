import { areDistinct, cornersOf, cycleKey, getOrInsert, type Pair } from '../../common/lists.ts';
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

const NONE: readonly number[] = [];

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
  readonly #lineAt: (Line | undefined)[];
  readonly #rays: (number | undefined)[];
  readonly #interned = new Map<string, Quantity>();
  /** By pair of points; for angles, by the first point and the vertex, and then by the last point. */
  readonly #lengths: (Quantity | undefined)[];
  readonly #angles: (Expression | undefined)[][];
  readonly #inside: (readonly number[] | undefined)[];
  readonly #triangles = new Map<number, boolean>();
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
    const byPair = <Entry>(): Entry[] => Array(names.length ** 2).fill(undefined);
    this.#lineAt = byPair();
    this.#rays = byPair();
    this.#lengths = byPair();
    this.#angles = byPair();
    this.#inside = byPair();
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
    const points = this.lineAt(a, b)?.points;
    return points ? this.#pair(points[0] as number, points[1] as number) : this.#pair(Math.min(a, b), Math.max(a, b));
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
    return this.collinear(a, point, b) && this.pointsBetween(a, b).includes(point);
  }

  pointsBetween(a: number, b: number): readonly number[] {
    const line = this.lineAt(a, b);
    if (!line) return NONE;
    this.#inside[this.#pair(a, b)] ??= line.points.filter(
      (point) => point !== a && point !== b && this.#liesBetween(a, point, b),
    );
    return this.#inside[this.#pair(a, b)] as number[];
  }

  #liesBetween(a: number, point: number, b: number): boolean {
    if (this.layout.isBetween(a, point, b)) return true;
    const isStated = ({ points: [from, middle, to], isOrdered }: CollinearPoints): boolean =>
      isOrdered && middle === point && ((from === a && to === b) || (from === b && to === a));
    return !this.layout.isSameWay(point, a, b) && (this.lineAt(a, b) as Line).collinearities.some(isStated);
  }

  /** The one point that stands for the ray from `vertex` through `point`. */
  ray(vertex: number, point: number): number {
    return this.#rays[this.#pair(vertex, point)] ?? this.#newRay(vertex, point);
  }

  #newRay(vertex: number, point: number): number {
    const isOnRay = (other: number): boolean =>
      other === point ||
      (this.completes &&
        other !== vertex &&
        (this.layout.isSameWay(vertex, point, other) ||
          this.between(vertex, point, other) ||
          this.between(vertex, other, point)));
    this.#rays[this.#pair(vertex, point)] = this.pointsOn(vertex, point).find(isOnRay) as number;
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
    if (a === b || b === c || c === a || this.collinear(a, b, c)) return false;
    const key = 3 * this.names.length * this.#pair(Math.min(a, b, c), Math.max(a, b, c)) + a + b + c;
    return getOrInsert(this.#triangles, key, () => !this.layout.looksFlat(a, b, c));
  }

  isPolygon(corners: readonly number[]): boolean {
    if (corners.length === 3) return this.isTriangle(corners[0] as number, corners[1] as number, corners[2] as number);
    const key = corners.join();
    let isOne = this.#polygons.get(key);
    if (isOne === undefined) {
      isOne =
        areDistinct(...corners) &&
        cornersOf(corners).every((corner) => this.isTriangle(...corner)) &&
        !this.layout.isCrossed(corners);
      this.#polygons.set(key, isOne);
    }
    return isOne;
  }

  length(a: number, b: number): Expression {
    if (a === b) return 0;
    return this.#lengths[this.#pair(a, b)] ?? this.#newLength(a, b);
  }

  #newLength(a: number, b: number): Quantity {
    const ends = this.#spelled(a, b);
    const length = this.#add('length', ends, () => call('LengthOf', this.terms.line(...ends)));
    this.#lengths[this.#pair(a, b)] = this.#lengths[this.#pair(b, a)] = length;
    return length;
  }

  angle(a: number, vertex: number, b: number): Expression {
    return this.#angles[this.#pair(a, vertex)]?.[b] ?? this.#newAngle(a, vertex, b);
  }

  #newAngle(a: number, vertex: number, b: number): Expression {
    const from = this.ray(vertex, a);
    const to = this.ray(vertex, b);
    let angle = from === to ? 0 : this.between(a, vertex, b) ? 180 : this.#anglesFrom(from, vertex)[to];
    if (angle === undefined) {
      const ends = this.#spelled(a, b);
      angle = this.#add('angle', [a, vertex, b], () =>
        call('MeasureOf', this.terms.shape('Angle', ends[0], vertex, ends[1])),
      );
      this.#anglesFrom(from, vertex)[to] = this.#anglesFrom(to, vertex)[from] = angle;
    }
    this.#anglesFrom(a, vertex)[b] = angle;
    return angle;
  }

  #anglesFrom(a: number, vertex: number): (Expression | undefined)[] {
    this.#angles[this.#pair(a, vertex)] ??= this.points.map(() => undefined);
    return this.#angles[this.#pair(a, vertex)] as (Expression | undefined)[];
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

  intern(key: string, kind: QuantityKind, points: readonly number[], term: () => Term, circle?: number): Quantity {
    let quantity = this.#interned.get(key);
    if (!quantity) {
      quantity = this.#add(kind, points, term, circle);
      this.#interned.set(key, quantity);
    }
    return quantity;
  }

  #add(kind: QuantityKind, points: readonly number[], term: () => Term, circle?: number): Quantity {
    const quantity: Quantity = { op: 'quantity', id: this.quantities.length, kind, points, circle, term };
    this.quantities.push(quantity);
    if (kind !== 'length' && kind !== 'angle') this.#demanded.push(quantity);
    return quantity;
  }

  #spelled(a: number, b: number): Pair {
    return this.keepsSpelling || (this.names[a] as string) < (this.names[b] as string) ? [a, b] : [b, a];
  }

  #pair(a: number, b: number): number {
    return a * this.names.length + b;
  }
}
