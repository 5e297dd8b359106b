import { getOrInsert, uniqueBy } from '../../common/lists.ts';
import { type FigureParts, noParts } from '../../language/figure-parts.ts';
import { DEGREES, printMath } from '../../language/math.ts';
import { addPart } from '../../language/parts.ts';
import { printLiteral } from '../../language/print.ts';
import { isCall, pointNamesIn, type Term, walk } from '../../language/term.ts';
import { closedForm } from '../algebra/exact.ts';
import { type Expression, isQuantity, type Quantity, quantitiesIn } from '../algebra/expression.ts';
import { type Claim, expressionsOf } from '../facts/claim.ts';
import { relationTerm } from '../facts/relations.ts';
import { arcOf, arcPoints } from '../figure/arcs.ts';
import type { Figure } from '../figure/figure.ts';
import { atom, call } from '../figure/terms.ts';
import type { Statement } from '../verdict.ts';
import { angularArguments, areAngles, isAngular } from './degrees.ts';
import { isConstant, isOperation, isTrigonometric } from './working/rewrite.ts';

const SIGNS_IN_LATEX = { '=': '=', '≈': '\\approx', '<': '<', '>': '>' };
const SHOWN_DIGITS = 6;

/** One of the expressions of a chain, as it is written there. */
interface Member extends Statement {
  term: Term;
  isRounded: boolean;
}

/** Writes claims as mathematics. Remembers closed forms, which take some finding. */
export class Typesetter {
  readonly #figure: Figure;
  readonly #names: ReadonlyMap<Quantity, Term> | undefined;
  readonly #closedForms = new Map<number, Expression | undefined>();

  /** With `names`, which replace some quantities' own, it writes for readers, and lists the points that it mentions. */
  constructor(figure: Figure, names?: ReadonlyMap<Quantity, Term>) {
    this.#figure = figure;
    this.#names = names;
  }

  /** Null where only a decimal is known. */
  exact(value: number): string | null {
    return this.#closedForm(value) === undefined ? null : this.expression(value).text;
  }

  expression(expression: Expression): Statement {
    return this.term(this.#term(expression));
  }

  term(term: Term): Statement {
    return { ...printMath(term), ...this.#pointsIn([term]) };
  }

  claim(claim: Claim): Statement {
    if (claim.kind === 'relation') {
      const term = relationTerm(this.#figure, claim);
      return { ...printMath(term), relation: claim.name, points: pointNamesIn(term) };
    }
    if (claim.kind === 'contradiction') return { text: 'contradiction', latex: '\\text{contradiction}' };
    if (claim.kind === 'bound') return this.chain([claim.quantity, claim.limit], claim.side === 'below' ? '<' : '>');
    const sides = [claim.left, claim.right];
    // The language has no word for the distance from a line, so that stands as a variable.
    const equation = printLiteral(call('Equals', ...sides.map((side) => this.#literal(side)))).replace(
      /distance from (\S+) to ([\w']+)/g,
      (_, point, line) => `distance_${point}_${line}`.replaceAll("'", 'p'),
    );
    const isValue =
      this.#names &&
      isQuantity(claim.left) &&
      [...quantitiesIn([claim.right])].every(({ kind }) => kind === 'variable');
    return { ...this.chain(sides), equation, ...(isValue && { isValue }) };
  }

  /** Expressions with a sign between them, which is ≈ beside a rounded number. One that repeats an earlier one is left out. */
  chain(members: readonly Expression[], inequality?: '<' | '>'): Statement {
    const all = this.members(members);
    const [first, ...others] = (all.length > 2 ? uniqueBy(all, ({ text }) => text) : all) as [Member, ...Member[]];
    let { text, latex, isRounded } = first;
    for (const next of others) {
      const sign = inequality ?? (isRounded || next.isRounded ? '≈' : '=');
      text += ` ${sign} ${next.text}`;
      latex += ` ${SIGNS_IN_LATEX[sign]} ${next.latex}`;
      isRounded = next.isRounded;
    }
    return { text, latex, ...this.#pointsIn(all.map(({ term }) => term)) };
  }

  members(chain: readonly Expression[]): Member[] {
    const inDegrees = areAngles(chain);
    return chain.map((member) => {
      const term = this.#term(member, inDegrees);
      return { term, isRounded: this.#isRounded(member), ...printMath(term) };
    });
  }

  #pointsIn(terms: readonly Term[]): Pick<Statement, 'points'> {
    return this.#names ? { points: [...new Set(terms.flatMap(pointNamesIn))] } : {};
  }

  #closedForm(value: number): Expression | undefined {
    return getOrInsert(this.#closedForms, value, () => closedForm(value));
  }

  #isRounded(expression: Expression): boolean {
    if (typeof expression === 'number') return this.#closedForm(expression) === undefined;
    return isOperation(expression) && expression.args.some((arg) => this.#isRounded(arg));
  }

  #number(value: number): Term {
    return numeral(this.#closedForm(value) ?? Number(value.toPrecision(SHOWN_DIGITS)));
  }

  #literal(expression: Expression): Term {
    if (typeof expression === 'number') return this.#number(expression);
    return isQuantity(expression)
      ? expression.term()
      : call(expression.op, ...expression.args.map((arg) => this.#literal(arg)));
  }

  #term(expression: Expression, inDegrees = false): Term {
    const angular = inDegrees ? angularArguments(expression) : undefined;
    if (inDegrees && !angular && !isAngular(expression))
      return typeof expression === 'number' && expression < 0
        ? call('Neg', this.#term(-expression, true))
        : call('Pow', this.#term(expression), DEGREES);
    if (typeof expression === 'number') return this.#number(expression);
    if (isQuantity(expression)) return this.#names?.get(expression) ?? expression.term();
    const isAngle = (arg: Expression, index: number): boolean =>
      isTrigonometric(expression) ? isConstant(arg) || areAngles([arg]) : (angular?.[index] ?? false);
    return call(expression.op, ...expression.args.map((arg, index) => this.#term(arg, isAngle(arg, index))));
  }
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
