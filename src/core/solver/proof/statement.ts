import { getOrInsert, uniqueBy } from '../../common/lists.ts';
import { type FigureParts, noParts } from '../../language/figure-parts.ts';
import { printMath } from '../../language/math.ts';
import { addPart } from '../../language/parts.ts';
import { printLiteral } from '../../language/print.ts';
import { isCall, type Term, walk } from '../../language/term.ts';
import { closedForm } from '../algebra/exact.ts';
import { type Expression, isQuantity, quantitiesIn } from '../algebra/expression.ts';
import { type Claim, expressionsOf } from '../facts/claim.ts';
import { relationTerm } from '../facts/relations.ts';
import { arcOf, arcPoints } from '../figure/arcs.ts';
import type { Figure } from '../figure/figure.ts';
import { atom, call } from '../figure/terms.ts';
import type { Statement } from '../verdict.ts';

const TRIGONOMETRIC = new Set(['SinOf', 'CosOf', 'TanOf']);

/** Writes claims as mathematics. Remembers closed forms, which take some finding. */
export class Typesetter {
  readonly #figure: Figure;
  readonly #closedForms = new Map<number, Expression | undefined>();
  readonly #printed = new Map<Expression, Statement>();

  /** A `rounded` value has no closed form, whatever its digits suggest. */
  constructor(figure: Figure, rounded?: number) {
    this.#figure = figure;
    if (rounded !== undefined) this.#closedForms.set(rounded, undefined);
  }

  /** Null where only a decimal is known. */
  exact(value: number): string | null {
    return this.#closedForm(value) === undefined ? null : this.expression(value).text;
  }

  expression(expression: Expression): Statement {
    return getOrInsert(this.#printed, expression, () => printMath(this.#term(expression)));
  }

  claim(claim: Claim): Statement {
    if (claim.kind === 'relation') return printMath(relationTerm(this.#figure, claim));
    if (claim.kind === 'contradiction') return { text: 'contradiction', latex: '\\text{contradiction}' };
    if (claim.kind === 'bound') return this.#compare(claim.quantity, claim.side === 'below' ? '<' : '>', claim.limit);
    const isRounded = typeof claim.right === 'number' && this.#closedForm(claim.right) === undefined;
    // The language has no word for the distance from a line, so that stands as a variable.
    const equation = printLiteral(call('Equals', this.#term(claim.left), this.#term(claim.right))).replace(
      /distance from (\S+) to ([\w']+)/g,
      (_, point, line) => `distance_${point}_${line}`.replaceAll("'", 'p'),
    );
    return { ...this.#compare(claim.left, isRounded ? '≈' : '=', claim.right), equation };
  }

  #compare(left: Expression, sign: string, right: Expression): Statement {
    const [one, other] = [this.expression(left), this.expression(right)];
    const quantities = [...quantitiesIn([left])];
    const isAngular = quantities.length > 0 && quantities.every(({ kind }) => kind === 'angle' || kind === 'arc');
    const hasDegrees = isAngular && typeof right === 'number' && /^[\d.]+$/.test(other.text) && isLinearLooking(left);
    return {
      text: `${one.text} ${sign} ${other.text}${hasDegrees ? '°' : ''}`,
      latex: `${one.latex} ${sign === '≈' ? '\\approx' : sign} ${other.latex}${hasDegrees ? '^\\circ' : ''}`,
    };
  }

  #closedForm(value: number): Expression | undefined {
    return getOrInsert(this.#closedForms, value, () => closedForm(value));
  }

  #term(expression: Expression): Term {
    if (isQuantity(expression)) return expression.term();
    if (typeof expression !== 'number') return call(expression.op, ...expression.args.map((arg) => this.#term(arg)));
    return numeral(this.#closedForm(expression) ?? Number(expression.toPrecision(6)));
  }
}

function isLinearLooking(expression: Expression): boolean {
  if (typeof expression === 'number' || isQuantity(expression)) return true;
  return !TRIGONOMETRIC.has(expression.op) && expression.op !== 'Div' && expression.args.every(isLinearLooking);
}

function numeral(constant: Expression): Term {
  if (typeof constant !== 'number')
    return isQuantity(constant) ? constant.term() : call(constant.op, ...constant.args.map(numeral));
  if (constant < 0) return call('Neg', numeral(-constant));
  return constant === Math.PI ? atom('pi', 'pi') : atom('number', String(constant));
}

/** The objects on the diagram that these claims speak of. */
export function partsOf(figure: Figure, claims: readonly Claim[]): FigureParts {
  const parts = noParts();
  const named = (points: readonly number[]): string[] => points.map((point) => figure.names[point] as string);
  const quantities = [...quantitiesIn(claims.flatMap(expressionsOf))];
  for (const quantity of quantities) {
    const { kind, points, circle } = quantity;
    if (kind === 'distance') parts.segments.push(named(points.slice(1)) as [string, string]);
    if (circle !== undefined && points.length > 0) parts.arcs.push(named(arcPoints(figure, arcOf(figure, quantity))));
    else if (circle !== undefined) parts.circles.push(...named([figure.circle(circle).centre]));
    parts.points.push(...named(points));
  }
  const terms = quantities.flatMap((quantity) => (quantity.circle === undefined ? [quantity.term()] : []));
  for (const claim of claims) if (claim.kind === 'relation') terms.push(relationTerm(figure, claim));
  // A primed centre, which tells concentric circles apart, is no point of the figure.
  const isOnFigure = (part: Term): boolean => part.kind === 'point' && figure.names.includes(part.name);
  for (const term of terms.flatMap((each) => [...walk(each)]))
    if (isCall(term) ? term.args.every(isOnFigure) : isOnFigure(term)) addPart(parts, term);
  const distinct = <Item extends string[]>(lists: Item[]): Item[] => uniqueBy(lists, (list) => list.join());
  return {
    points: [...new Set(parts.points)],
    segments: uniqueBy(parts.segments, (ends) => ends.toSorted().join()),
    angles: distinct(parts.angles),
    arcs: distinct(parts.arcs),
    circles: [...new Set(parts.circles)],
    polygons: distinct(parts.polygons),
  };
}
