import { constantValue } from '../language/evaluate.ts';
import type { PredicateName } from '../language/predicates.ts';
import { type Call, isCall, type Term } from '../language/term.ts';
import { Formula } from '../relations/formula.ts';

/** Both sides of the equation that an operator makes of its operands. Angles are in degrees. */
type Equation = (...operands: Formula[]) => [Formula, Formula];

export interface Operator {
  /** How many operands it takes. */
  counts: (count: number) => boolean;
  equation: Equation;
  /** The places of the operands that are angles. */
  angles?: number[];
  /** The place of the operand that is an exponent, where the step has one. */
  exponent?: number;
}

type Five = [Formula, Formula, Formula, Formula, Formula];

const { PI } = Math;
const sin = (degrees: Formula): Formula => degrees.times(PI / 180).sin();
const cos = (degrees: Formula): Formula => sin(degrees.plus(90));
const tan = (degrees: Formula): Formula => sin(degrees).over(cos(degrees));
const square = (value: Formula): Formula => value.times(value);
const halfTurnOver = (sides: Formula): Formula => Formula.of(180).over(sides);

function taking(counts: number[], equation: (...operands: Five) => [Formula, Formula], angles?: number[]): Operator {
  return {
    counts: (count) => counts.includes(count),
    equation: (...operands) => equation(...(operands as Five)),
    angles,
  };
}

function gathering(join: (a: Formula, b: Formula) => Formula): Operator {
  return {
    counts: (count) => count > 2,
    equation: (...operands) => [operands.slice(0, -1).reduce(join), operands.at(-1) as Formula],
  };
}

/** With a third operand, the second is the angle of a part of the circle. */
const ofCircle = (whole: (size: Formula) => Formula): Operator =>
  taking([2, 3], (a, b, c) => (c ? [whole(a).times(b).over(360), c] : [whole(a), b]));

/** The operators of PGPS9K's solution programs (Zhang et al., PGPSNet). Of two that say the same, a proof gets the first. */
export const OPERATORS: Record<string, Operator> = {
  Equal: taking([2], (a, b) => [a, b]),
  Sum: gathering((a, b) => a.plus(b)),
  Multiple: gathering((a, b) => a.times(b)),
  Gougu: taking([3], (a, b, c) => [square(a).plus(square(b)), square(c)]),
  Iso_Tri_Ang: taking([2], (a, b) => [a.plus(b.times(2)), Formula.of(180)]),
  Gsin: taking([3], (a, b, c) => [a, b.times(sin(c))], [2]),
  Gcos: taking([3], (a, b, c) => [a, b.times(cos(c))], [2]),
  Gtan: taking([3], (a, b, c) => [a.times(cos(c)), b.times(sin(c))], [2]),
  Cos_Law: taking(
    [4],
    (a, b, c, d) => [
      square(a),
      square(b)
        .plus(square(c))
        .minus(b.times(c).times(2).times(cos(d))),
    ],
    [3],
  ),
  Sin_Law: taking([4], (a, b, c, d) => [sin(a).times(d), sin(c).times(b)], [0, 2]),
  Median: taking([3], (a, b, c) => [a.plus(c), b.times(2)]),
  Geo_Mean: taking([3], (a, b, c) => [a.times(b), square(c)]),
  Proportion: {
    ...taking([4, 5], (a, b, c, d, e) => (e ? [a.over(b).power(e), c.over(d)] : [a.times(d), b.times(c)])),
    exponent: 4,
  },
  Ratio: { ...taking([3, 4], (a, b, c, d) => (d ? [a.over(b).power(c), d] : [a, b.times(c)])), exponent: 2 },
  Chord2_Ang: taking([3], (a, b, c) => [a.times(2), b.plus(c)]),
  TanSec_Ang: taking([3], (a, b, c) => [a.times(2), c.minus(b)]),
  Tria_BH_Area: taking([3], (a, b, c) => [a.times(b).over(2), c]),
  Kite_Area: taking([3], (a, b, c) => [a.times(b).over(2), c]),
  Tria_SAS_Area: taking([4], (a, b, c, d) => [a.times(c).times(sin(b)).over(2), d], [1]),
  PRK_Perim: taking([3], (a, b, c) => [a.plus(b).times(2), c]),
  Para_Area: taking([3], (a, b, c) => [a.times(b), c]),
  Rect_Area: taking([3], (a, b, c) => [a.times(b), c]),
  Rhom_Area: taking([3], (a, b, c) => [a.times(b).times(2), c]),
  Trap_Area: taking([4], (a, b, c, d) => [a.plus(b).times(c).over(2), d]),
  Circle_R_Circum: ofCircle((a) => a.times(2 * PI)),
  Circle_D_Circum: ofCircle((a) => a.times(PI)),
  Circle_R_Area: ofCircle((a) => square(a).times(PI)),
  Circle_D_Area: ofCircle((a) => square(a).times(PI / 4)),
  ArcSeg_Area: taking([3], (a, b, c) => [square(a).times(b.times(PI / 360).minus(sin(b).over(2))), c]),
  Ngon_Angsum: taking([2], (a, b) => [a.minus(2).times(180), b]),
  RNgon_B_Area: taking([3], (a, b, c) => [a.times(square(b)).over(tan(halfTurnOver(a)).times(4)), c]),
  RNgon_L_Area: taking([3], (a, b, c) => [
    a
      .times(square(b))
      .times(sin(halfTurnOver(a).times(2)))
      .over(2),
    c,
  ]),
  RNgon_H_Area: taking([3], (a, b, c) => [a.times(square(b)).times(tan(halfTurnOver(a))), c]),
};

/** Arithmetic as a formula. `leaf` gives the formula of anything else, such as a variable. */
export function formulaOf(term: Term, leaf: (term: Term) => Formula): Formula {
  const constant = constantValue(term);
  if (constant !== null) return Formula.of(constant);
  if (!isArithmetic(term)) return leaf(term);
  const parts = term.args.map((arg) => formulaOf(arg, leaf));
  return (ARITHMETIC[term.name] as (...operands: Formula[]) => Formula)(...parts);
}

const ARITHMETIC: Partial<Record<PredicateName, (a: Formula, b: Formula, ...rest: Formula[]) => Formula>> = {
  Add: (...parts) => parts.reduce((a, b) => a.plus(b)),
  Mul: (...parts) => parts.reduce((a, b) => a.times(b)),
  Sub: (a, b) => a.minus(b),
  Div: (a, b) => a.over(b),
  RatioOf: (a, b) => a.over(b),
  Pow: (a, b) => a.power(b),
  Neg: (a) => a.times(-1),
  HalfOf: (a) => a.over(2),
  SqrtOf: (a) => a.power(0.5),
  SinOf: sin,
  CosOf: cos,
  TanOf: tan,
};

export function isArithmetic(term: Term): term is Call {
  return isCall(term) && term.name in ARITHMETIC;
}
