import { sidesOf } from '../common/lists.ts';

// Functions of a figure's unknowns, with exact derivatives. The first unknowns are x₀, y₀, x₁, y₁, … of the points.

const CONSTANT = 0;
const UNKNOWN = 1;
const ADD = 2;
const SUBTRACT = 3;
const MULTIPLY = 4;
const DIVIDE = 5;
const POWER = 6;
const ABSOLUTE = 7;
const EXPONENTIAL = 8;
const SINE = 9;
const DISTANCE = 10;
const CROSS = 11;
const DOT = 12;
const TURN = 13;
const SWEEP = 14;

type Operand = Formula | number;

/** One class with a switch, and not a closure for each operation, because that is several times as fast. */
export class Formula {
  readonly #op: number;
  readonly #left: Formula;
  readonly #right: Formula;
  /** The unknowns of the x coordinates of two vectors' ends, A to B and C to D; or, in `#a`, the one unknown. */
  readonly #a: number;
  readonly #b: number;
  readonly #c: number;
  readonly #d: number;
  #value = 0.5;

  constructor(op: number, left?: Formula, right?: Formula, a = 0, b = 0, c = 0, d = 0) {
    this.#op = op;
    this.#left = left ?? this;
    this.#right = right ?? this;
    this.#a = a;
    this.#b = b;
    this.#c = c;
    this.#d = d;
  }

  static of(operand: Operand): Formula {
    if (typeof operand !== 'number') return operand;
    const constant = new Formula(CONSTANT);
    constant.#value = operand;
    return constant;
  }

  plus(other: Operand): Formula {
    return new Formula(ADD, this, Formula.of(other));
  }
  minus(other: Operand): Formula {
    return new Formula(SUBTRACT, this, Formula.of(other));
  }
  times(other: Operand): Formula {
    return new Formula(MULTIPLY, this, Formula.of(other));
  }
  over(other: Operand): Formula {
    return new Formula(DIVIDE, this, Formula.of(other));
  }
  power(other: Operand): Formula {
    return new Formula(POWER, this, Formula.of(other));
  }
  abs(): Formula {
    return new Formula(ABSOLUTE, this);
  }
  exp(): Formula {
    return new Formula(EXPONENTIAL, this);
  }
  /** Of radians. */
  sin(): Formula {
    return new Formula(SINE, this);
  }

  at(x: Float64Array): number {
    if (this.#op !== CONSTANT) this.#value = this.#op >= DISTANCE ? this.#ofVectors(x) : this.#ofOperands(x);
    return this.#value;
  }

  /** Adds `weight` times the gradient to `out`. It uses the values of the last call of `at`. */
  addGradient(x: Float64Array, weight: number, out: Float64Array): void {
    const op = this.#op;
    if (op === CONSTANT) return;
    if (op === UNKNOWN) out[this.#a] = (out[this.#a] as number) + weight;
    else if (op >= DISTANCE) this.#addVectorGradient(x, weight, out);
    else {
      const u = this.#left.#value;
      const v = this.#right.#value;
      this.#left.addGradient(x, weight * slopeInLeft(op, u, v, this.#value), out);
      if (op > POWER || this.#right.#op === CONSTANT) return;
      const slope =
        op === ADD
          ? 1
          : op === SUBTRACT
            ? -1
            : op === MULTIPLY
              ? u
              : op === DIVIDE
                ? -this.#value / v
                : this.#value * Math.log(u);
      this.#right.addGradient(x, weight * slope, out);
    }
  }

  #ofOperands(x: Float64Array): number {
    if (this.#op === UNKNOWN) return x[this.#a] as number;
    const u = this.#left.at(x);
    switch (this.#op) {
      case ADD:
        return u + this.#right.at(x);
      case SUBTRACT:
        return u - this.#right.at(x);
      case MULTIPLY:
        return u * this.#right.at(x);
      case DIVIDE:
        return u / this.#right.at(x);
      case POWER:
        return u ** this.#right.at(x);
      case ABSOLUTE:
        return Math.abs(u);
      case EXPONENTIAL:
        return Math.exp(u);
      default:
        return Math.sin(u);
    }
  }

  #ofVectors(x: Float64Array): number {
    const ux = (x[this.#b] as number) - (x[this.#a] as number);
    const uy = (x[this.#b + 1] as number) - (x[this.#a + 1] as number);
    if (this.#op === DISTANCE) return Math.sqrt(ux * ux + uy * uy);
    const vx = (x[this.#d] as number) - (x[this.#c] as number);
    const vy = (x[this.#d + 1] as number) - (x[this.#c + 1] as number);
    if (this.#op === CROSS) return ux * vy - uy * vx;
    if (this.#op === DOT) return ux * vx + uy * vy;
    const angle = Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy);
    if (this.#op === TURN) return angle;
    const directed = this.#left.at(x) > 0 ? angle : -angle;
    return directed < 0 ? directed + 2 * Math.PI : directed;
  }

  #addVectorGradient(x: Float64Array, weight: number, out: Float64Array): void {
    const ux = (x[this.#b] as number) - (x[this.#a] as number);
    const uy = (x[this.#b + 1] as number) - (x[this.#a + 1] as number);
    const vx = (x[this.#d] as number) - (x[this.#c] as number);
    const vy = (x[this.#d + 1] as number) - (x[this.#c + 1] as number);
    if (this.#op === DISTANCE) addAlong(out, this.#a, this.#b, ux, uy, weight / this.#value);
    else if (this.#op === CROSS) {
      addAlong(out, this.#a, this.#b, vy, -vx, weight);
      addAlong(out, this.#c, this.#d, -uy, ux, weight);
    } else if (this.#op === DOT) {
      addAlong(out, this.#a, this.#b, vx, vy, weight);
      addAlong(out, this.#c, this.#d, ux, uy, weight);
    } else {
      const signed = this.#op === SWEEP && !(this.#left.#value > 0) ? -weight : weight;
      addAlong(out, this.#a, this.#b, uy, -ux, signed / (ux * ux + uy * uy));
      addAlong(out, this.#c, this.#d, -vy, vx, signed / (vx * vx + vy * vy));
    }
  }
}

function slopeInLeft(op: number, u: number, v: number, value: number): number {
  switch (op) {
    case MULTIPLY:
      return v;
    case DIVIDE:
      return 1 / v;
    case POWER:
      return v * u ** (v - 1);
    case ABSOLUTE:
      return u < 0 ? -1 : 1;
    case EXPONENTIAL:
      return value;
    case SINE:
      return Math.cos(u);
    default:
      return 1;
  }
}

function addAlong(out: Float64Array, from: number, to: number, dx: number, dy: number, weight: number): void {
  out[to] = (out[to] as number) + weight * dx;
  out[to + 1] = (out[to + 1] as number) + weight * dy;
  out[from] = (out[from] as number) - weight * dx;
  out[from + 1] = (out[from + 1] as number) - weight * dy;
}

const ofVectors =
  (op: number) =>
  (a: number, b: number, c: number, d: number): Formula =>
    new Formula(op, undefined, undefined, 2 * a, 2 * b, 2 * c, 2 * d);

export const unknown = (index: number): Formula => new Formula(UNKNOWN, undefined, undefined, index);
export const span = (a: number, b: number): Formula => new Formula(DISTANCE, undefined, undefined, 2 * a, 2 * b);
/** These three are of the vectors AB and CD. The turn from one to the other is in radians, from −π to π. */
export const crossProduct = ofVectors(CROSS);
export const dotProduct = ofVectors(DOT);
export const turnFrom = ofVectors(TURN);

/** The angle about the centre from A to B, the way round that passes `via`. */
export function sweepThrough(centre: number, a: number, via: number, b: number): Formula {
  return new Formula(SWEEP, crossProduct(a, via, a, b), undefined, 2 * centre, 2 * a, 2 * centre, 2 * b);
}

export const sineBetween = (a: number, b: number, c: number, d: number): Formula =>
  crossProduct(a, b, c, d).over(span(a, b).times(span(c, d)));
export const cosineBetween = (a: number, b: number, c: number, d: number): Formula =>
  dotProduct(a, b, c, d).over(span(a, b).times(span(c, d)));
/** The distance of P from the line AB, with a sign for its side. */
export const offLine = (p: number, a: number, b: number): Formula => crossProduct(a, b, a, p).over(span(a, b));
export const total = (parts: readonly Formula[]): Formula => parts.reduce((sum, part) => sum.plus(part));
/** The angle at V, in radians from 0 to π. */
export const opening = (a: number, v: number, b: number): Formula => turnFrom(v, a, v, b).abs();
export const perimeter = (corners: readonly number[]): Formula => total(sidesOf(corners).map(([a, b]) => span(a, b)));
/** The mean of the points' x coordinates, or with `axis` 1 of their y coordinates. */
export const meanOf = (points: readonly number[], axis: number): Formula =>
  total(points.map((point) => unknown(2 * point + axis))).over(points.length);

/** Twice the polygon's area, with a sign for the way round that it runs. */
export function doubleArea(corners: readonly number[]): Formula {
  const first = corners[0] as number;
  return total(
    sidesOf(corners)
      .slice(1, -1)
      .map(([a, b]) => crossProduct(first, a, first, b)),
  );
}
