import { Formula, unknown } from '../../relations/formula.ts';
import { isQuantity, quantitiesIn } from '../algebra/expression.ts';
import type { Claim, Equation } from '../facts/claim.ts';
import { expressionsOf, relation } from '../facts/claim.ts';
import type { Sketch } from '../figure/layout.ts';
import { distance } from '../figure/layout.ts';
import type { FigureClaims, Given } from '../reading/problem.ts';
import { LEAST_DISTANCE, SAME_ON_FIGURE } from '../tolerances.ts';
import type { Case } from './definitions.ts';
import { casesOf, heightsAndBases } from './definitions.ts';
import type { Condition, Inequality } from './least-squares.ts';
import { Order } from './order.ts';
import { sizesIn, USUAL_VARIABLE } from './sizes.ts';
import { Unknowns } from './unknowns.ts';

/** The equation of a given whose number may have been rounded. */
export interface Measurement extends Condition {
  given: Given;
  /** Half a unit in the number's last place. */
  rounding: number;
  isWhole: boolean;
}

/** Numbers that are meant exactly whenever they are written. */
const NEVER_ROUNDED = [0, 90, 180];

/** In the unit of the unknowns. */
const FAR_FOR_STEPS = 8;

/** All that a figure must meet, from a problem's givens and any `assumed` claims. */
export class System {
  readonly problem: FigureClaims;
  readonly assumed: readonly Claim[];
  readonly unknowns: Unknowns;
  readonly order: Order;
  readonly exact: Condition[] = [];
  readonly measurements: Measurement[] = [];
  /** The condition that each given equation became, be it exact or a measurement. */
  readonly conditionOf = new Map<Given, Condition>();
  /** Statements that can hold in several ways, such as that a quadrilateral is a trapezoid. */
  readonly choices: Case[][] = [];
  /** The literal behind each of those, where there is one. */
  readonly literalOf = new Map<Case[], number>();
  readonly bounds: Inequality[] = [];
  readonly goal: Formula | undefined;
  readonly #equations: Equation[] = [];

  constructor(problem: FigureClaims, assumed: readonly Claim[] = []) {
    const { figure: f } = problem.drawing;
    this.problem = problem;
    this.assumed = assumed;
    const { variables, thinness } = sizesIn(
      problem.givens.map(({ claim }) => claim),
      f,
    );
    this.unknowns = new Unknowns(f, variables);
    this.order = new Order(problem.drawing, thinness);
    const incidences = [
      ...f.lines.flatMap(({ collinearities }) =>
        collinearities.map(({ points: [a, p, b] }) => relation('collinear', p, a, b)),
      ),
      ...f.circles.flatMap(({ points }, circle) => points.map((point) => relation('onCircle', circle, point))),
    ];
    for (const claim of [...incidences, ...assumed]) this.#add(claim);
    for (const given of problem.givens) this.#add(given.claim, given);
    const { goal } = problem;
    this.goal = goal && 'find' in goal ? this.unknowns.of(goal.find) : undefined;
    if (goal && 'prove' in goal)
      for (const expression of goal.prove.flatMap(expressionsOf)) this.unknowns.of(expression);
    const relations = problem.givens.flatMap(({ claim }) => (claim.kind === 'relation' ? [claim] : []));
    for (const cases of heightsAndBases(this.unknowns, relations)) this.#addCases(cases);

    const { free, scale } = this.unknowns;
    const positive = [...f.circles.keys()].map((circle) => this.unknowns.radius(circle));
    for (const [{ kind }, index] of free) {
      if (kind !== 'variable') positive.push(unknown(index));
      if (kind === 'angle')
        this.bounds.push({
          formula: Formula.of(Math.PI + 2 * LEAST_DISTANCE).minus(unknown(index)),
          least: LEAST_DISTANCE,
        });
    }
    this.bounds.push(
      { formula: scale, least: 1e-4 },
      ...positive.map((formula) => ({ formula, least: LEAST_DISTANCE })),
    );
  }

  /** The sketch, with first guesses at all that it lacks. `variable` is the guess at each variable. */
  start(sketch: Sketch, random: () => number, variable: () => number): Float64Array {
    const { unknowns } = this;
    const { figure: f, scaleAt } = unknowns;
    const x = new Float64Array(unknowns.count).fill(1);
    // The slight shake parts points that lie on each other, where no derivative exists.
    for (let i = 0; i < scaleAt; i++)
      x[i] = Number.isNaN(sketch[i]) ? 2 * random() - 1 : (sketch[i] as number) + 1e-4 * random();
    f.circles.forEach(({ centre, points }, circle) => {
      if (points.length > 0)
        x[scaleAt + 1 + circle] = points.reduce((sum, point) => sum + distance(x, centre, point), 0) / points.length;
    });
    for (const [{ kind }, index] of unknowns.free) if (kind === 'variable') x[index] = variable() / USUAL_VARIABLE;
    unknowns.setScale(x, 1);
    const scales = this.#equations.flatMap(({ left, right }) => {
      const [measure, size] = isQuantity(left) ? [left, right] : [right, left];
      if (
        !isQuantity(measure) ||
        ['variable', 'angle', 'arc', 'scale'].includes(measure.kind) ||
        quantitiesIn([size]).size > 0
      )
        return [];
      const ratio = unknowns.of(size).at(x) / unknowns.of(measure).at(x);
      return ratio > 0 && ratio < Infinity ? ratio ** (/area/i.test(measure.kind) ? 0.5 : 1) : [];
    });
    unknowns.setScale(x, scales.sort((a, b) => a - b)[scales.length >> 1] ?? 20);
    for (const [{ kind }, index] of unknowns.free)
      if (kind === 'variable' && index < x.length) this.#guessIfLarge(x, index);
    return x;
  }

  /** Steps are short, so a variable that an equation makes large starts near that value. */
  #guessIfLarge(x: Float64Array, index: number): void {
    const gradient = new Float64Array(x.length);
    for (const { formula } of [...this.exact, ...this.measurements]) {
      const residual = formula.at(x);
      formula.addGradient(x, 1, gradient.fill(0));
      const step = residual / (gradient[index] as number);
      if (!Number.isFinite(step)) continue;
      if (Math.abs(step) > FAR_FOR_STEPS) x[index] = (x[index] as number) - step;
      return;
    }
  }

  /** Whether a claim is true of a figure. One about a quantity that the figure gives no value is not refuted. */
  holds(claim: Claim, x: Float64Array): boolean {
    if (claim.kind === 'contradiction') return false;
    if (claim.kind === 'relation')
      return casesOf(this.unknowns, claim).some(({ zero }) =>
        zero.every((each) => Math.abs(each.at(x)) < SAME_ON_FIGURE),
      );
    const [left, right = 0] = expressionsOf(claim).map((each) => this.unknowns.of(each).at(x)) as [number, number?];
    if (this.unknowns.count > x.length && Number.isNaN(left - right)) return true;
    if (claim.kind === 'bound') return claim.side === 'below' ? left < claim.limit : left > claim.limit;
    // Terms that cancel leave an error that goes by their own size.
    const sizes = [...quantitiesIn([claim.left, claim.right])].map((each) => Math.abs(this.unknowns.of(each).at(x)));
    return Math.abs(left - right) <= SAME_ON_FIGURE * Math.max(Math.abs(left), Math.abs(right), ...sizes, 1e-2);
  }

  #add(claim: Claim, given?: Given): void {
    if (claim.kind === 'relation') this.#addCases(casesOf(this.unknowns, claim), given);
    else if (claim.kind === 'bound') {
      const gap = this.unknowns
        .of(claim.quantity)
        .minus(claim.limit)
        .over(Math.max(1, Math.abs(claim.limit)));
      this.bounds.push({ formula: claim.side === 'above' ? gap : gap.times(-1), least: 1e-5 });
    } else if (claim.kind === 'equation') {
      this.#equations.push(claim);
      const formula = this.unknowns.of(claim.left).minus(this.unknowns.of(claim.right));
      const number = [claim.left, claim.right].find((side) => typeof side === 'number');
      const decimals = given?.reason.roundedBy;
      // A theorem's whole numbers are meant exactly, or it could be called false for a figure that they do not allow.
      const isProof = this.problem.goal !== undefined && 'prove' in this.problem.goal;
      const isRounded =
        number !== undefined && (decimals || (Number.isInteger(number) && !isProof && !NEVER_ROUNDED.includes(number)));
      if (given && isRounded) this.measurements.push({ formula, given, rounding: decimals || 0.5, isWhole: !decimals });
      else this.exact.push({ formula });
      if (given) this.conditionOf.set(given, (isRounded ? this.measurements : this.exact).at(-1) as Condition);
    }
  }

  #addCases(cases: Case[], given?: Given): void {
    if (given) this.literalOf.set(cases, given.reason.literal);
    if (cases.length > 1) this.choices.push(cases);
    else this.exact.push(...(cases[0]?.zero ?? []).map((formula) => ({ formula })));
  }
}
