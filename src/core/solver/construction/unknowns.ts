import type { Quad, Triple } from '../../common/lists.ts';
import { type CircleInFigure, slantOf } from '../../relations/conditions.ts';
import type { Incidences } from '../../relations/definitions.ts';
import { halves } from '../../relations/definitions.ts';
import {
  doubleArea,
  Formula,
  offLine,
  opening,
  perimeter,
  span,
  sweepThrough,
  total,
  unknown,
} from '../../relations/formula.ts';
import type { Expression, Quantity } from '../algebra/expression.ts';
import { arcOf } from '../figure/arcs.ts';
import type { Figure } from '../figure/figure.ts';
import { type Sizes, USUAL_VARIABLE } from './sizes.ts';

const DEGREES = 180 / Math.PI;
/** The scale counts this much in a step, so that it gives way before the points move from where they are drawn. */
const SCALE_WEIGHT = 3;

/** A problem's unknowns, and every quantity as a formula in them. Each follows from a definition, and from no theorem. */
export class Unknowns implements Incidences {
  readonly figure: Figure;
  /** The index of the unknown that turns distances between points into lengths. Those of the radii follow it. */
  readonly scaleAt: number;
  /** The quantities that no coordinates give, each with its unknown: variables, numbered angles, heights and bases. */
  readonly free = new Map<Quantity, number>();
  readonly scale: Formula;
  readonly #formulas = new Map<Quantity, Formula>();
  readonly #variableSizes: Sizes['variables'] | undefined;

  constructor(figure: Figure, variableSizes?: Sizes['variables']) {
    this.#variableSizes = variableSizes;
    this.figure = figure;
    this.scaleAt = 2 * figure.points.length;
    this.scale = unknown(this.scaleAt).times(SCALE_WEIGHT).exp();
  }

  get count(): number {
    return this.scaleAt + 1 + this.figure.circles.length + this.free.size;
  }

  setScale(x: Float64Array, scale: number): void {
    x[this.scaleAt] = Math.log(scale) / SCALE_WEIGHT;
  }

  /** In the units of the coordinates. */
  radius(circle: number): Formula {
    return unknown(this.scaleAt + 1 + circle);
  }

  circle(circle: number): CircleInFigure {
    return { ...this.figure.circle(circle), radius: this.radius(circle) };
  }

  isOn(point: number, a: number, b: number): boolean {
    return this.figure.isOn(point, a, b);
  }

  of(expression: Expression): Formula {
    if (typeof expression === 'number') return Formula.of(expression);
    if (expression.op === 'quantity') {
      const formula = this.#formulas.get(expression) ?? this.#measure(expression);
      this.#formulas.set(expression, formula);
      return formula;
    }
    const args = expression.args.map((arg) => this.of(arg));
    const [a, b] = args as [Formula, Formula];
    const sine = (shift: number): Formula => a.plus(shift).over(DEGREES).sin();
    switch (expression.op) {
      case 'Add':
        return total(args);
      case 'Mul':
        return args.reduce((product, each) => product.times(each));
      case 'Sub':
        return a.minus(b);
      case 'Div':
        return a.over(b);
      case 'Pow':
        return a.power(b);
      case 'Neg':
        return a.times(-1);
      case 'SqrtOf':
        return a.power(0.5);
      case 'SinOf':
        return sine(0);
      case 'CosOf':
        return sine(90);
      case 'TanOf':
        return sine(0).over(sine(90));
    }
  }

  area(corners: readonly number[]): Formula {
    return doubleArea(corners).abs().times(this.scale).times(this.scale).over(2);
  }

  #measure(quantity: Quantity): Formula {
    const { kind, points, circle = 0 } = quantity;
    const [a, b, c] = points as Triple;
    const radius = (): Formula => this.radius(circle).times(this.scale);
    switch (kind) {
      case 'length':
        return span(a, b).times(this.scale);
      case 'angle':
        if (points.length === 4) return slantOf(...(points as Quad)).times(DEGREES);
        return points.length === 3 ? opening(a, b, c).times(DEGREES) : this.#free(quantity).times(DEGREES);
      case 'distance':
        return offLine(a, b, c).abs().times(this.scale);
      case 'arc':
        return this.#sweep(quantity).times(DEGREES);
      case 'arcLength':
        return this.#sweep(quantity).times(radius());
      case 'sectorArea':
        return this.#sweep(quantity).times(radius().power(2)).over(2);
      case 'radius':
        return radius();
      case 'diameter':
        return radius().times(2);
      case 'circumference':
        return radius().times(2 * Math.PI);
      case 'circleArea':
        return radius().power(2).times(Math.PI);
      case 'area':
        return this.area(points);
      case 'perimeter':
        return perimeter(points).times(this.scale);
      case 'scale':
        return perimeter(halves(points)[0]).over(perimeter(halves(points)[1]));
      case 'height':
      case 'base':
        return this.#free(quantity).times(this.scale);
      case 'variable':
        return this.#free(quantity).times(this.#variableSizes?.get(quantity) ?? USUAL_VARIABLE);
    }
  }

  #free(quantity: Quantity): Formula {
    this.free.set(quantity, this.count);
    return unknown(this.count - 1);
  }

  #sweep(quantity: Quantity): Formula {
    const { circle, a, b, isMajor, marker } = arcOf(this.figure, quantity);
    const { centre } = this.figure.circle(circle);
    const named = marker === undefined ? opening(a, centre, b) : sweepThrough(centre, a, marker, b);
    return isMajor === (marker === undefined) ? Formula.of(2 * Math.PI).minus(named) : named;
  }
}
