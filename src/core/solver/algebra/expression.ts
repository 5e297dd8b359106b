import { OPERATIONS } from '../../language/evaluate.ts';
import type { Term } from '../../language/term.ts';
import { ARITHMETIC_NOISE, DUST } from '../tolerances.ts';

export type QuantityKind =
  | 'variable'
  | 'length'
  | 'angle'
  | 'arc'
  | 'arcLength'
  | 'distance'
  | 'radius'
  | 'diameter'
  | 'circumference'
  | 'circleArea'
  | 'sectorArea'
  | 'area'
  | 'perimeter'
  | 'height'
  | 'base'
  | 'scale';

/** An unknown. The figure interns them, so that two names of one angle are the same object. */
export interface Quantity {
  readonly op: 'quantity';
  readonly id: number;
  readonly kind: QuantityKind;
  readonly points: readonly number[];
  readonly circle: number | undefined;
  /** How it is written. */
  readonly term: () => Term;
}

export type Operator = 'Add' | 'Sub' | 'Mul' | 'Div' | 'Pow' | 'Neg' | 'SqrtOf' | 'SinOf' | 'CosOf' | 'TanOf';

export interface Operation {
  readonly op: Operator;
  readonly args: readonly Expression[];
}

/** Angles are in degrees. */
export type Expression = number | Quantity | Operation;

const operation =
  (op: Operator) =>
  (...args: Expression[]): Expression => ({ op, args });

export const sum = (...args: Expression[]): Expression => (args.length > 1 ? { op: 'Add', args } : (args[0] ?? 0));
export const times = (...args: Expression[]): Expression => (args.length > 1 ? { op: 'Mul', args } : (args[0] ?? 1));
export const minus = operation('Sub');
export const over = operation('Div');
export const power = operation('Pow');
export const negative = operation('Neg');
export const root = operation('SqrtOf');
export const sin = operation('SinOf');
export const cos = operation('CosOf');
export const tan = operation('TanOf');
export const squared = (base: Expression): Expression => power(base, 2);
export const half = (whole: Expression): Expression => over(whole, 2);

export function isQuantity(expression: Expression | undefined): expression is Quantity {
  return typeof expression === 'object' && expression.op === 'quantity';
}

export function quantitiesIn(expressions: readonly Expression[], found = new Set<Quantity>()): Set<Quantity> {
  for (const expression of expressions) {
    if (isQuantity(expression)) found.add(expression);
    else if (typeof expression === 'object') quantitiesIn(expression.args, found);
  }
  return found;
}

/** The angle between two lines is the one kind of angle that has four points. */
export const isLineAngle = ({ kind, points }: Quantity): boolean => kind === 'angle' && points.length === 4;

/** The open interval in which a quantity lies. An angle may reach its upper end, and one between lines both. */
export function rangeOf(quantity: Quantity): readonly [number, number] {
  const { kind } = quantity;
  if (isLineAngle(quantity)) return [0, 90];
  if (kind === 'variable') return [-Infinity, Infinity];
  return [0, kind === 'angle' ? 180 : kind === 'arc' ? 360 : Infinity];
}

export function isInRange(quantity: Quantity, value: number): boolean {
  const [low, high] = rangeOf(quantity);
  return value > low + (isLineAngle(quantity) ? -1 : 1) * ARITHMETIC_NOISE && value < high + ARITHMETIC_NOISE;
}

/** A sine or cosine that is zero but for rounding is made exactly zero, so that its term drops out of an equation. */
export function applyOperator(op: Operator, values: readonly number[]): number {
  if (op === 'TanOf') return applyOperator('SinOf', values) / applyOperator('CosOf', values);
  const value = OPERATIONS[op]?.(...values) as number;
  return (op === 'SinOf' || op === 'CosOf') && Math.abs(value) < DUST ? 0 : value;
}

export function evaluate(expression: Expression, valueFor: (quantity: Quantity) => number): number {
  if (typeof expression === 'number') return expression;
  if (expression.op === 'quantity') return valueFor(expression);
  const { op, args } = expression;
  let value = evaluate(args[0] as Expression, valueFor);
  if (args.length === 1) return applyOperator(op, [value]);
  for (let i = 1; i < args.length; i++) {
    const next = evaluate(args[i] as Expression, valueFor);
    if (op === 'Add') value += next;
    else if (op === 'Sub') value -= next;
    else if (op === 'Mul') value *= next;
    else value = op === 'Div' ? value / next : value ** next;
  }
  return value;
}

/** 0 for a constant, 1 for a linear expression, and more for any other. The `fixed` quantities count as constants. */
export function degreeOf(expression: Expression, fixed?: ReadonlyMap<Quantity, number>): number {
  if (typeof expression === 'number') return 0;
  if (expression.op === 'quantity') return fixed?.has(expression) ? 0 : 1;
  const { op, args } = expression;
  let degree = 0;
  for (let i = 0; i < args.length; i++) {
    const own = degreeOf(args[i] as Expression, fixed);
    const staysLinear = op === 'Add' || op === 'Sub' || op === 'Neg' || (op === 'Div' && i === 0);
    degree = op === 'Mul' ? degree + own : Math.max(degree, staysLinear ? own : 2 * own);
  }
  return degree;
}

/** Σ coefficient · part, written with subtractions where a person would. */
export function signedSum(parts: readonly (readonly [number, Expression | null])[]): Expression {
  const scaled = (size: number, part: Expression | null): Expression =>
    part === null ? size : Math.abs(size - 1) < DUST ? part : times(size, part);
  let total: Expression | undefined;
  for (const [coefficient, part] of [...parts.filter(([c]) => c > 0), ...parts.filter(([c]) => c < 0)]) {
    const term = scaled(Math.abs(coefficient), part);
    if (total !== undefined) total = coefficient > 0 ? sum(total, term) : minus(total, term);
    else total = coefficient > 0 ? term : part === null ? coefficient : negative(term);
  }
  return total ?? 0;
}

export function isSameExpression(a: Expression, b: Expression | undefined): boolean {
  if (typeof a === 'number' || typeof b !== 'object' || a.op === 'quantity' || b.op === 'quantity') return a === b;
  return (
    a.op === b.op &&
    a.args.length === b.args.length &&
    a.args.every((arg, index) => isSameExpression(arg, b.args[index]))
  );
}
