import type { Formalization } from '../../src/core/problem/formalization.ts';
import { type Node, nodesIn } from './notation.ts';

type Point = { x: number; y: number };

/** The values that the keypoints do not show: `scale`, in units for a pixel, and the variables and numbered angles. */
export type Unknowns = (name: string) => number;

export class Unmeasurable extends Error {}

const DEGREE = Math.PI / 180;
/** In pixels. */
const NEAR = 0.05;
const ARITHMETIC: Record<string, (...values: number[]) => number> = {
  Add: (...values) => values.reduce((a, b) => a + b),
  Mul: (...values) => values.reduce((a, b) => a * b),
  Sub: (a, b) => a - b,
  Div: (a, b) => a / b,
  RatioOf: (a, b = 1) => a / b,
  Pow: (a, b) => a ** b,
  HalfOf: (a) => a / 2,
  SqrtOf: Math.sqrt,
  SinOf: (a) => Math.sin(a * DEGREE),
  CosOf: (a) => Math.cos(a * DEGREE),
  TanOf: (a) => Math.tan(a * DEGREE),
  CotOf: (a) => 1 / Math.tan(a * DEGREE),
};

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const direction = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x) / DEGREE;
const turn = (a: Point, vertex: Point, b: Point): number => (direction(vertex, b) - direction(vertex, a) + 720) % 360;
const angle = (a: Point, vertex: Point, b: Point): number => Math.min(turn(a, vertex, b), turn(b, vertex, a));

/** Measures what a literal speaks of on the keypoints, with plain coordinate geometry. */
export class Ruler {
  readonly #figure: Formalization;
  readonly #literals: readonly Node[];

  constructor(figure: Formalization, literals: readonly Node[]) {
    this.#figure = figure;
    this.#literals = literals;
  }

  value(node: Node, unknowns: Unknowns): number {
    const { name, args } = node;
    if (!args) return /^[\d.]/.test(name) ? Number(name) : unknowns(name);
    const operation = ARITHMETIC[name];
    if (operation) return operation(...args.map((arg) => this.value(arg, unknowns)));
    const [first, second] = args as [Node, Node];
    if (name === 'LengthOf' && first.name === 'Arc')
      return this.#sweep(first) * DEGREE * this.#circleThrough(first).radius * unknowns('scale');
    if (name === 'LengthOf' || name === 'MeasureOf') return this.value(first, unknowns);
    if (name === 'Angle') return this.#angle(args, unknowns);
    if (name === 'Arc') return this.#sweep(node);
    if (name === 'Major' || name === 'Reflex') return 360 - this.value(first, unknowns);
    if (name === 'Minor') return this.value(first, unknowns);
    if (name === 'ScaleFactorOf') return this.#perimeter(first) / this.#perimeter(second);
    if (name === 'AreaOf') return this.#area(first) * unknowns('scale') ** 2;
    return this.#length(node) * unknowns('scale');
  }

  #length({ name, args = [] }: Node): number {
    const [first, second] = args as [Node, Node];
    if (name === 'Line' && second) return distance(this.#point(first), this.#point(second));
    if (name === 'RadiusOf' || name === 'DiameterOf') return this.#radius(first) * (name === 'RadiusOf' ? 1 : 2);
    if (name === 'PerimeterOf' || name === 'CircumferenceOf') return this.#perimeter(first);
    if (name === 'SideOf') return this.#perimeter(first) / this.#corners(first).length;
    throw new Unmeasurable(name);
  }

  #point({ name }: Node): Point {
    const point = this.#figure.points.find((each) => each.name === name);
    if (!point) throw new Unmeasurable('a point without a keypoint');
    return point;
  }

  #angle(args: Node[], unknowns: Unknowns): number {
    const [first] = args as [Node];
    if (args.length === 3) return angle(...(args.map((arg) => this.#point(arg)) as [Point, Point, Point]));
    if (args.length === 2) throw new Unmeasurable('an angle between lines');
    if (!/^[A-Z]/.test(first.name)) return unknowns(/^\d/.test(first.name) ? `angle ${first.name}` : first.name);
    // One letter names the corner of a polygon that the literals name, or else the widest angle that is drawn there.
    const vertex = this.#point(first);
    const ends = this.#figure.lines.flatMap((line) => (line.includes(first.name) ? line : []));
    const polygon = this.#literals
      .flatMap(nodesIn)
      .filter(({ name }) => /^(?!Angle|Arc|Sector|Coll|Conc)[A-Z]/.test(name))
      .map(({ args: corners = [] }) => corners.map((corner) => (corner.args ? '' : corner.name)))
      .find((corners) => corners.length > 2 && !corners.includes('') && corners.includes(first.name));
    const at = polygon?.indexOf(first.name) ?? 0;
    const arms = polygon ? [polygon.at(at - 1), polygon[(at + 1) % polygon.length]] : ends;
    const points = arms.flatMap((name = '') => (name === first.name ? [] : this.#point({ name })));
    return Math.max(...points.flatMap((a) => points.map((b) => angle(a, vertex, b))).filter((each) => each < 179.9));
  }

  #circleThrough({ args = [] }: Node): Point & { radius: number } {
    const points = args.map((arg) => this.#point(arg));
    const circle = this.#figure.circles
      .map(({ center, radius = 0 }) => ({ ...this.#point({ name: center }), radius }))
      .find((each) => points.every((point) => Math.abs(distance(each, point) - each.radius) < NEAR));
    if (!circle) throw new Unmeasurable('an arc without a circle');
    return circle;
  }

  #sweep(arc: Node): number {
    const centre = this.#circleThrough(arc);
    const points = (arc.args ?? []).map((arg) => this.#point(arg));
    const [from, through, to] = [points[0], points[1], points.at(-1)] as [Point, Point, Point];
    if (points.length === 2) return angle(from, centre, to);
    const whole = turn(from, centre, to);
    return turn(from, centre, through) < whole ? whole : 360 - whole;
  }

  #radius(shape: Node): number {
    const [centre] = (shape.args ?? []) as [Node];
    if (shape.name === 'Sector') return distance(...(this.#sector(shape).slice(0, 2) as [Point, Point]));
    const circles = this.#figure.circles.filter(({ center }) => center === centre.name);
    if (shape.name !== 'Circle' || circles.length !== 1) throw new Unmeasurable(`the radius of ${shape.name}`);
    return circles[0]?.radius as number;
  }

  /** With its centre first, wherever the literal has it. */
  #sector({ args = [] }: Node): [Point, Point, Point] {
    const isCentre = ({ name }: Node): number => Number(this.#figure.circles.some(({ center }) => center === name));
    return args.toSorted((a, b) => isCentre(b) - isCentre(a)).map((arg) => this.#point(arg)) as [Point, Point, Point];
  }

  #corners(shape: Node): Point[] {
    const { args = [] } = shape;
    if (args[0]?.args) return this.#corners(args[0]);
    if (args.length < 3 || shape.name === 'Sector') throw new Unmeasurable(shape.name);
    return args.map((arg) => this.#point(arg));
  }

  #perimeter(shape: Node): number {
    if (shape.name === 'Circle') return 2 * Math.PI * this.#radius(shape);
    return this.#corners(shape).reduce((sum, corner, at, all) => sum + distance(corner, all.at(at - 1) as Point), 0);
  }

  #area(shape: Node): number {
    const [inner] = shape.args as [Node];
    if (shape.name === 'Circle') return Math.PI * this.#radius(shape) ** 2;
    if (shape.name === 'Major') return Math.PI * this.#radius(inner) ** 2 - this.#area(inner);
    if (inner.args) return this.#area(inner);
    if (shape.name === 'Sector') {
      const [centre, a, b] = this.#sector(shape);
      return (angle(a, centre, b) * DEGREE * distance(centre, a) ** 2) / 2;
    }
    const twice = this.#corners(shape).map(({ x, y }, at, all) => {
      const before = all.at(at - 1) as Point;
      return before.x * y - x * before.y;
    });
    return Math.abs(twice.reduce((a, b) => a + b)) / 2;
  }
}
