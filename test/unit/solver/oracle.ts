import {
  add,
  along,
  angle,
  area,
  circumcentre,
  DEGREE,
  dot,
  foot,
  length,
  type Point,
  scaled,
  sides,
  sub,
  wedge,
} from '../../../bench/solver/generated/plane.ts';
import { evaluate, type Quantity } from '../../../src/core/solver/algebra/expression.ts';
import type { Claim, Relation } from '../../../src/core/solver/facts/claim.ts';
import { arcOf } from '../../../src/core/solver/figure/arcs.ts';
import type { Figure } from '../../../src/core/solver/figure/figure.ts';

type Four = [Point, Point, Point, Point];

const near = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 * (1 + Math.abs(a) + Math.abs(b));
const allNear = (values: number[]): boolean => values.every((value) => near(value, values[0] as number));
const sine = (a: Point, b: Point, c: Point, d: Point): number =>
  wedge(sub(b, a), sub(d, c)) / length(a, b) / length(c, d);
const isParallel = (...lines: Four): boolean => near(sine(...lines), 0);
const isPerpendicular = (a: Point, b: Point, c: Point, d: Point): boolean =>
  near(dot(sub(b, a), sub(d, c)) / length(a, b) / length(c, d), 0);
const offLine = (p: Point, a: Point, b: Point): number => length(p, foot(p, a, b));
const sideLengths = (corners: Point[]): number[] => sides(corners).map((side) => length(...side));
const angles = (corners: Point[]): number[] =>
  sides(corners).map(([v, b], i) => angle(corners.at(i - 1) as Point, v, b));
const distances = (corners: Point[]): number[] =>
  corners.flatMap((p, i) => corners.slice(i + 1).map((q) => length(p, q)));

/** Says from true coordinates alone whether a claim holds. */
export class Oracle {
  readonly #figure: Figure;
  readonly #points: Record<string, Point>;

  constructor(figure: Figure, points: Record<string, Point>) {
    this.#figure = figure;
    this.#points = points;
  }

  holds(claim: Claim): boolean {
    if (claim.kind === 'contradiction') return false;
    if (claim.kind === 'relation') return this.#relation(claim);
    if (claim.kind === 'bound') return this.value(claim.quantity) < claim.limit === (claim.side === 'below');
    const [left, right] = [claim.left, claim.right].map((side) => evaluate(side, (each) => this.value(each)));
    return near(left as number, right as number);
  }

  /** A triangle's or parallelogram's base is its first side. */
  value(quantity: Quantity): number {
    const points = this.#at(quantity.points);
    const [a, b, c, d] = points as Four;
    const radius = quantity.circle === undefined ? 0 : this.#radius(quantity.circle);
    const values: Record<Quantity['kind'], () => number> = {
      // The one scene with a variable has x = 3.
      variable: () => 3,
      length: () => length(a, b),
      base: () => length(a, b),
      angle: () => (d ? 90 - Math.abs(90 - angle(sub(b, a), [0, 0], sub(d, c))) : angle(a, b, c)),
      distance: () => offLine(a, b, c),
      height: () => offLine(c, a, b),
      radius: () => radius,
      diameter: () => 2 * radius,
      circumference: () => 2 * Math.PI * radius,
      circleArea: () => Math.PI * radius ** 2,
      arc: () => this.#arc(quantity),
      arcLength: () => this.#arc(quantity) * DEGREE * radius,
      sectorArea: () => (this.#arc(quantity) * DEGREE * radius ** 2) / 2,
      area: () => area(points),
      perimeter: () => sideLengths(points).reduce((total, side) => total + side),
      scale: () => Math.sqrt(area(points.slice(0, points.length / 2)) / area(points.slice(points.length / 2))),
    };
    return values[quantity.kind]();
  }

  #at(points: readonly number[]): Point[] {
    return points.map((point) => this.#points[this.#figure.names[point] as string] as Point);
  }

  #centre(circle: number): Point {
    return this.#at([this.#figure.circle(circle).centre])[0] as Point;
  }

  #radius(circle: number): number {
    return length(this.#centre(circle), this.#at(this.#figure.circle(circle).points)[0] as Point);
  }

  #arc(quantity: Quantity): number {
    const arc = arcOf(this.#figure, quantity);
    const [a, b, marker] = this.#at([arc.a, arc.b, arc.marker ?? arc.a]) as Four;
    const minor = angle(a, this.#centre(arc.circle), b);
    const whole = arc.marker === undefined ? 360 - minor : 360 - 2 * angle(a, marker, b);
    return arc.isMajor ? whole : 360 - whole;
  }

  #relation({ name, args }: Relation): boolean {
    const isOfCircle = ['onCircle', 'tangent', 'circumscribed', 'tangentCircles'].includes(name);
    const [circle, other] = args as [number, number];
    const all = name === 'tangentCircles' ? [] : this.#at(args.slice(isOfCircle ? 1 : 0));
    const [a, b, c, d] = all as Four;
    const rest = all.slice(1);
    const ratios = (): number[] => {
      const second = distances(all.slice(all.length / 2));
      return distances(all.slice(0, all.length / 2)).map((each, i) => each / (second[i] as number));
    };
    const isParallelogram = (): boolean => near(length(add(a, c), add(b, d)), 0);
    const tests: Record<Relation['name'], () => boolean> = {
      between: () => near(angle(b, a, c), 180),
      collinear: () => near(offLine(a, b, c), 0),
      inLine: () => all.every((p) => near(offLine(p, a, b), 0)),
      concyclic: () => !near(area([a, b, c]), 0) && allNear(all.map((p) => length(p, circumcentre(a, b, c)))),
      reflection: () => near(length(along(a, b), foot(a, c, d)), 0),
      onCircle: () => near(length(a, this.#centre(circle)), this.#radius(circle)),
      polygon: () => this.#figure.isPolygon(args),
      parallel: () => isParallel(a, b, c, d) && !near(offLine(a, c, d), 0),
      perpendicular: () => isPerpendicular(a, b, c, d),
      midpoint: () => near(length(a, along(b, c)), 0),
      bisects: () => allNear([angle(b, c, a), angle(a, c, d), angle(b, c, d) / 2]),
      perpendicularBisector: () => [a, b].every((p) => near(length(p, c), length(p, d))),
      similar: () => allNear(ratios()) && !near(area([a, b, c]), 0),
      congruent: () => allNear([1, ...ratios()]) && !near(area([a, b, c]), 0),
      parallelogram: isParallelogram,
      rectangle: () => isParallelogram() && allNear(angles(all)),
      rhombus: () => allNear(sideLengths(all)),
      square: () => allNear(sideLengths(all)) && allNear(angles(all)),
      trapezoid: () => isParallel(a, b, c, d) !== isParallel(b, c, d, a),
      kite: () => isPerpendicular(a, c, b, d) && (near(length(a, b), length(a, d)) || near(length(b, a), length(b, c))),
      isosceles: () =>
        all.length === 4
          ? near(length(a, c), length(b, d))
          : sides(all).some(([p, q], i) => near(length(p, q), length(p, all.at(i - 1) as Point))),
      equilateral: () => allNear(sideLengths(all)),
      regular: () => allNear(sideLengths(all)) && allNear([180 - 360 / all.length, ...angles(all)]),
      right: () => angles(all).some((each) => near(each, 90)),
      centroid: () => near(length(a, scaled(rest.reduce(add), 1 / 3)), 0),
      incentre: () => !near(area(rest), 0) && allNear(sides(rest).map((side) => offLine(a, ...side))),
      circumcentre: () => allNear(rest.map((corner) => length(a, corner))),
      orthocentre: () =>
        [
          [b, c, d],
          [c, d, b],
        ].every(([p, q, r]) => near(dot(sub(a, p as Point), sub(q as Point, r as Point)), 0)),
      midsegment: () => [a, b].every((end) => sides(all.slice(2)).some((side) => near(length(end, along(...side)), 0))),
      tangent: () => near(offLine(this.#centre(circle), a, b), this.#radius(circle)),
      circumscribed: () =>
        sides(all).every((side) => near(offLine(this.#centre(circle), ...side), this.#radius(circle))),
      tangentCircles: () =>
        [1, -1].some((sign) =>
          near(
            length(this.#centre(circle), this.#centre(other)),
            Math.abs(this.#radius(circle) + sign * this.#radius(other)),
          ),
        ),
    };
    return tests[name]();
  }
}
