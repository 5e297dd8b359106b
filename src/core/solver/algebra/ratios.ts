import { addTerm, idsOf, monomialOf, type Polynomial, plus } from '../../common/polynomial.ts';
import type { Equation, Fact } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { NEGLIGIBLE } from '../tolerances.ts';
import { Echelon, type Row, type Sparse } from './echelon.ts';
import { type Expression, isQuantity } from './expression.ts';
import type { Form } from './form.ts';
import { arbitrary } from './linear.ts';
import { isBlurred } from './noise.ts';
import { FIRST_OPAQUE, type Substitution } from './substitution.ts';

/** The open equations between two products, such as proportions. They are linear in the logarithms. */
export class Ratios {
  /** What the linear table knows enters through this: a length that is a multiple of another is written as one. */
  readonly substitution: Substitution;
  readonly logarithms: Echelon;
  readonly #known: Knowledge;
  readonly #samples = new Map<Expression, number>();

  constructor(known: Knowledge) {
    this.#known = known;
    this.substitution = known.substitution('multiples');
    const isLabelled = (id: number): boolean =>
      [...known.table.formOf(id).terms.keys()].every((free) => known.quantity(free).kind === 'variable');
    this.logarithms = new Echelon((id) => (isLabelled(id) ? id - 1e6 : id));
    for (const { fact } of known.nonlinear) {
      const gap = this.#gapOf(fact.claim);
      if (gap) this.logarithms.add(gap, fact.id);
    }
    known.spend(this.logarithms.work + 8 * known.nonlinear.length);
  }

  /** A hash that respects products and quotients: two of them are known to be equal if their samples are. */
  sample(length: Expression): number {
    let sample = this.#samples.get(length);
    if (sample === undefined) {
      const terms: Sparse = new Map();
      const constant = this.#collect(length, 1, terms);
      const rest = this.logarithms.reduce({ terms, constant });
      sample = Math.exp([...rest.terms].reduce((sum, [id, power]) => sum + (power * arbitrary(id)) / 4, rest.constant));
      this.#samples.set(length, sample);
    }
    return sample;
  }

  /** The equations whose product this one is. Undefined if it is none. */
  premisesFor(claim: Equation): Fact<Equation>[] | undefined {
    const gap = this.#gapOf(claim);
    const rest = gap && this.logarithms.reduce(gap);
    return rest?.terms.size === 0 && Math.abs(rest.constant) < NEGLIGIBLE ? this.sourcesOf(rest) : undefined;
  }

  sourcesOf({ sources }: Row): Fact<Equation>[] {
    return [...sources.keys()].map((id) => this.#known.facts[id] as Fact<Equation>);
  }

  /** The logarithm of one side over the other. */
  #gapOf(claim: Equation): Form | undefined {
    const terms: Sparse = new Map();
    let constant = this.#collect(claim.left, 1, terms) + this.#collect(claim.right, -1, terms);
    if (Number.isNaN(constant)) {
      // It may become an equation between products once its like terms are gathered.
      const polynomial = plus(...this.substitution.sides(claim), -1);
      const [first, second] = polynomial;
      if (!first || !second || polynomial.size > 2 || isBlurred(polynomial, this.substitution.magnitude(claim)))
        return undefined;
      terms.clear();
      for (const id of idsOf(first[0])) addTerm(terms, id, 1);
      for (const id of idsOf(second[0])) addTerm(terms, id, -1);
      constant = Math.log(-first[1] / second[1]);
    }
    const isPositive = (id: number): boolean => id < FIRST_OPAQUE && this.#known.quantity(id).kind !== 'variable';
    return Number.isFinite(constant) && [...terms.keys()].every(isPositive) ? { terms, constant } : undefined;
  }

  /** Adds the logarithm of a power of a product to `terms`, and returns its constant. NaN if it is no product. */
  #collect(expression: Expression, power: number, terms: Sparse): number {
    if (typeof expression === 'number') return power * Math.log(expression);
    if (isQuantity(expression)) {
      const image = this.substitution.imageOf(expression);
      let factor = image.constant;
      image.terms.forEach((coefficient, id) => {
        addTerm(terms, id, power);
        factor = coefficient;
      });
      return power * Math.log(factor);
    }
    const { op, args } = expression;
    if (op === 'Pow' && typeof args[1] === 'number')
      return this.#collect(args[0] as Expression, power * args[1], terms);
    if (op !== 'Mul' && op !== 'Div') return Number.NaN;
    return args.reduce<number>(
      (sum, arg, i) => sum + this.#collect(arg, op === 'Div' && i > 0 ? -power : power, terms),
      0,
    );
  }
}

/** The equation between two products that a row of logarithms stands for, if its powers can be made whole. */
export function polynomialOf({ terms, constant }: Row): Polynomial | undefined {
  const powers = [...terms].sort(([a], [b]) => a - b);
  const scale = [1, 2, 3].find((n) =>
    powers.every(([, power]) => Math.abs(n * power - Math.round(n * power)) < NEGLIGIBLE),
  );
  if (scale === undefined) return undefined;
  const side = (sign: number): string =>
    powers.map(([id, power]) => monomialOf(id).repeat(Math.max(0, Math.round(sign * scale * power)))).join('');
  return new Map([
    [side(1), Math.exp(scale * constant)],
    [side(-1), -1],
  ]);
}
