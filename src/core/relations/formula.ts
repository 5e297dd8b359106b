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
/** The left operand times a constant, plus another. */
const LINEAR = 10;
const DISTANCE = 11;
const CROSS = 12;
const DOT = 13;
const SINE_BETWEEN = 14;
const COSINE_BETWEEN = 15;
const TURN = 16;
const SWEEP = 17;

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
  #factor = 0.5;
  #offset = 0.5;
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
    return typeof other === 'number' ? this.#linear(1, other) : new Formula(ADD, this, other);
  }
  minus(other: Operand): Formula {
    return typeof other === 'number' ? this.#linear(1, -other) : new Formula(SUBTRACT, this, other);
  }
  times(other: Operand): Formula {
    return typeof other === 'number' ? this.#linear(other, 0) : new Formula(MULTIPLY, this, other);
  }
  over(other: Operand): Formula {
    return typeof other === 'number' ? this.#linear(1 / other, 0) : new Formula(DIVIDE, this, other);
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

  #linear(factor: number, offset: number): Formula {
    if (factor === 1 && offset === 0) return this;
    const linear = new Formula(LINEAR, this);
    linear.#factor = factor;
    linear.#offset = offset;
    return linear;
  }

  at(x: Float64Array): number {
    this.#update(x);
    return this.#value;
  }

  /** What the last call of `at` gave. */
  get value(): number {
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
      this.#left.addGradient(x, weight * (op === LINEAR ? this.#factor : slopeInLeft(op, u, v, this.#value)), out);
      if (op > POWER || this.#right.#op === CONSTANT) return;
      this.#right.addGradient(x, weight * slopeInRight(op, u, v, this.#value), out);
    }
  }

  /** It returns nothing, since a number that a recursive function returns is allocated. */
  #update(x: Float64Array): void {
    const op = this.#op;
    if (op === CONSTANT) return;
    if (op === UNKNOWN) this.#value = x[this.#a] as number;
    else if (op >= DISTANCE) this.#updateOfVectors(x);
    else {
      this.#left.#update(x);
      if (op <= POWER) this.#right.#update(x);
      const u = this.#left.#value;
      this.#value = op === LINEAR ? u * this.#factor + this.#offset : resultOf(op, u, this.#right.#value);
    }
  }

  #updateOfVectors(x: Float64Array): void {
    const op = this.#op;
    const ux = (x[this.#b] as number) - (x[this.#a] as number);
    const uy = (x[this.#b + 1] as number) - (x[this.#a + 1] as number);
    const vx = (x[this.#d] as number) - (x[this.#c] as number);
    const vy = (x[this.#d + 1] as number) - (x[this.#c + 1] as number);
    const cross = ux * vy - uy * vx;
    const dot = ux * vx + uy * vy;
    if (op === DISTANCE) this.#value = Math.sqrt(ux * ux + uy * uy);
    else if (op <= DOT) this.#value = op === CROSS ? cross : dot;
    else if (op <= COSINE_BETWEEN)
      this.#value = (op === SINE_BETWEEN ? cross : dot) / Math.sqrt((ux * ux + uy * uy) * (vx * vx + vy * vy));
    else {
      const angle = Math.atan2(cross, dot);
      const directed = op === SWEEP && !(this.#left.at(x) > 0) ? -angle : angle;
      this.#value = op === SWEEP && directed < 0 ? directed + 2 * Math.PI : directed;
    }
  }

  #addVectorGradient(x: Float64Array, weight: number, out: Float64Array): void {
    const op = this.#op;
    const ux = (x[this.#b] as number) - (x[this.#a] as number);
    const uy = (x[this.#b + 1] as number) - (x[this.#a + 1] as number);
    const vx = (x[this.#d] as number) - (x[this.#c] as number);
    const vy = (x[this.#d + 1] as number) - (x[this.#c + 1] as number);
    if (op === DISTANCE) addAlong(out, this.#a, this.#b, ux, uy, weight / this.#value);
    else if (op <= DOT) {
      addAlong(out, this.#a, this.#b, op === CROSS ? vy : vx, op === CROSS ? -vx : vy, weight);
      addAlong(out, this.#c, this.#d, op === CROSS ? -uy : ux, op === CROSS ? ux : uy, weight);
    } else {
      // The others are functions of the turn from one vector to the other.
      const uu = ux * ux + uy * uy;
      const vv = vx * vx + vy * vy;
      let slope = op === SWEEP && !(this.#left.#value > 0) ? -weight : weight;
      if (op <= COSINE_BETWEEN)
        slope *= (op === SINE_BETWEEN ? ux * vx + uy * vy : uy * vx - ux * vy) / Math.sqrt(uu * vv);
      addAlong(out, this.#a, this.#b, uy, -ux, slope / uu);
      addAlong(out, this.#c, this.#d, -vy, vx, slope / vv);
    }
  }
}

function resultOf(op: number, u: number, v: number): number {
  switch (op) {
    case ADD:
      return u + v;
    case SUBTRACT:
      return u - v;
    case MULTIPLY:
      return u * v;
    case DIVIDE:
      return u / v;
    case POWER:
      return v === 2 ? u * u : u ** v;
    case ABSOLUTE:
      return Math.abs(u);
    case EXPONENTIAL:
      return Math.exp(u);
    default:
      return Math.sin(u);
  }
}

function slopeInLeft(op: number, u: number, v: number, value: number): number {
  switch (op) {
    case MULTIPLY:
      return v;
    case DIVIDE:
      return 1 / v;
    case POWER:
      return v === 2 ? 2 * u : v * u ** (v - 1);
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

function slopeInRight(op: number, u: number, v: number, value: number): number {
  switch (op) {
    case ADD:
      return 1;
    case SUBTRACT:
      return -1;
    case MULTIPLY:
      return u;
    case DIVIDE:
      return -value / v;
    default:
      return value * Math.log(u);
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

export const sineBetween = ofVectors(SINE_BETWEEN);
export const cosineBetween = ofVectors(COSINE_BETWEEN);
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
