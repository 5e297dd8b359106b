import { MERE_MENTIONS } from '../audit/account/question.ts';
import { withArticle } from '../common/numbers.ts';
import { DEGREES, printMath } from '../language/math.ts';
import { PREDICATES, polygonWith } from '../language/predicates.ts';
import { printLiteral } from '../language/print.ts';
import { CORNER_COUNTS, coreOf, isPolygonTerm, layersOf } from '../language/shapes.ts';
import { atomsOf, type Call, hasOpening, isCall, isGoal, pointNamesIn, type Term, walk } from '../language/term.ts';
import { asWords, capitalizedProse, inTurn, listed, type Prose, say } from '../narration/prose.ts';
import { call } from '../solver/figure/terms.ts';
import { isArithmetic } from './numbers/labels.ts';

/** A sentence has so many clauses at most, before its numbers. */
const MOST_CLAUSES = 3;
/** Where a question reads better in other words than the predicate's own. */
const READS: Partial<Record<Call['name'], string>> = {
  IntersectAt: '{0} and {1} intersect at {2}',
  PointLiesOnLine: 'point {0} lies on {1}',
  PointLiesOnCircle: 'point {0} lies on {1}',
  IsIncenterOf: '{0} is the incenter of {1}',
  IsCircumcenterOf: '{0} is the circumcenter of {1}',
  IsOrthocenterOf: '{0} is the orthocenter of {1}',
};
/** The same for an operation on quantities that take words, such as areas. */
const READS_IN_WORDS: typeof READS = {
  Equals: '{0} is equal to {1}',
  Add: 'the sum of {0} and {1}',
  Sub: '{0} minus {1}',
  Div: 'the ratio of {0} to {1}',
  RatioOf: 'the ratio of {0} to {1}',
  LengthOf: 'the length of {0}',
  MeasureOf: 'the measure of {0}',
};
const PLURALS: [RegExp, string][] = [
  [/^point \{0\} lies/, 'points {0} lie'],
  [/^\{0\} is tangent/, '{0} are tangent'],
  [/^\{0\} is an? (\w+(?<!s)) of/, '{0} are $1s of'],
  [/^\{0\} is a radius/, '{0} are radii'],
];

/** The picture shows these, so saying that they exist adds nothing. A question does say where lines intersect. */
export const isMention = ({ name }: Call): boolean => MERE_MENTIONS.has(name) && name !== 'IntersectAt';

const hasWords = (prose: Prose): boolean => prose.some((part) => typeof part === 'string');
const isSame = (one: Term | undefined, other: Term | undefined): boolean =>
  !!one && !!other && printLiteral(one) === printLiteral(other);
const isPartOf = (part: Term, whole: Term): boolean => [...walk(whole)].slice(1).some((each) => isSame(each, part));
const series = (items: readonly Prose[]): Prose => listed(items, items.length > 2 ? ', and ' : ' and ');
const isShape = (fact: Call): boolean => isPolygonTerm(coreOf(fact));
const givesNumber = (fact: Call): boolean => fact.name === 'Equals' && fact.args.some(isArithmetic);

/** Says literals as a textbook's question: the setting, what the figure is like, the numbers and the request. */
export class QuestionWriter {
  readonly #shown: ReadonlySet<string>;

  /** `shown` are the points whose names the picture prints. A shape with other points is "the circle" or "the kite". */
  constructor(shown: ReadonlySet<string>) {
    this.#shown = shown;
  }

  /** Undefined unless there is one thing to find. */
  write(literals: readonly Call[]): Prose | undefined {
    const [goal, another] = literals.filter(isGoal);
    if (goal?.name !== 'Find' || another) return undefined;
    const stated = literals.filter((each) => !isGoal(each) && !isMention(each));
    const isUnsaid = (shape: Call): boolean => !stated.some((fact) => isPartOf(shape, fact));
    const facts = stated.filter(isUnsaid).toSorted((a, b) => Number(isShape(b)) - Number(isShape(a)));
    // A circle comes before a polygon, since nothing else may say that its point is the centre.
    const setting = [...literals.filter((each) => isCall(each, 'Circle')), ...literals.slice(0, 1)].find(
      (each) => isCall(each, 'Circle', 'Triangle', 'Quadrilateral') && this.#isNamed(each) && isUnsaid(each),
    );
    const numbers = facts.filter(givesNumber).map((fact) => this.#phrase(fact));
    const relations = this.#clauses(facts.filter((fact) => !givesNumber(fact)));
    const [told, conditions] = relations.length > 0 ? [inRuns(relations), numbers] : [inRuns(numbers, Infinity), []];
    const wanted = this.#wanted(goal.args[0] as Term);
    const opening = setting ? say`In ${this.#phrase(setting)}, ` : ['In the figure, '];
    return inTurn([
      ...told.map((run, at) => asSentence(say`${at === 0 ? opening : []}${allOf(run)}`)),
      asSentence(conditions.length > 0 ? say`if ${series(conditions)}, find ${wanted}` : say`find ${wanted}`),
    ]);
  }

  #wanted(quantity: Term): Prose {
    if (!isCall(quantity, 'LengthOf', 'MeasureOf')) return this.#phrase(quantity);
    return this.#filled(READS_IN_WORDS[quantity.name] as string, quantity.args);
  }

  /** Facts that differ only in their subject share a clause, as in "PA and PB are tangent to ⊙O at A and B". */
  #clauses(facts: readonly Call[]): Prose[] {
    const feet = new Map(facts.map((fact) => [fact, facts.find((other) => isFootOf(other, fact))]));
    const left = facts.filter((fact) => ![...feet.values()].includes(fact));
    const keyOf = (fact: Call): unknown =>
      pluralOf(fact) && !feet.get(fact) ? `${fact.name} ${fact.args.slice(1).map(printLiteral)}` : fact;
    return [...Map.groupBy(left, keyOf).values()].map((group) => {
      const fact = group[0] as Call;
      if (group.length > 1) {
        const subjects = series(group.map(({ args }) => this.#phrase(args[0] as Term)));
        return fill(pluralOf(fact) as string, [subjects, this.#phrase(fact.args[1] as Term)]);
      }
      const foot = feet.get(fact);
      const point = foot?.name === 'IntersectAt' ? foot.args[2] : foot?.args[0];
      return point ? say`${this.#clause(fact)} at ${this.#phrase(point)}` : this.#clause(fact);
    });
  }

  #clause(fact: Call): Prose {
    const layers = layersOf(fact);
    const core = layers.at(-1);
    if (!isPolygonTerm(core)) {
      const isOfTriangle = fact.name === 'BisectsAngle' && isPolygonTerm(fact.args[1]);
      return isOfTriangle ? this.#filled('{0} is an angle bisector of {1}', fact.args) : this.#phrase(fact);
    }
    const kind = withArticle(nounOf(layers));
    const family = polygonWith(CORNER_COUNTS[core.name] ?? 0).toLowerCase();
    const corners = core.name === 'Triangle' ? core : call('Line', ...core.args);
    return say`${this.#isNamed(core) ? printMath(corners) : `the ${family}`} is ${kind}`;
  }

  #phrase(term: Term): Prose {
    if (!isCall(term) || isArithmetic(term)) return [printMath(term)];
    const layers = layersOf(term);
    const core = layers.at(-1) as Call;
    if (isPolygonTerm(core) || isCall(core, 'Circle', 'Sector', 'Semicircle')) {
      const noun = nounOf(layers);
      if (!this.#isNamed(core)) return [`the ${noun}`];
      if (term.name === 'Triangle' || term.name === 'Circle') return [printMath(call(term.name, ...pointsOf(term)))];
      return say`${noun} ${printMath(call('Line', ...pointsOf(core)))}`;
    }
    if (term.name === 'Arc') return say`arc ${printMath(call('Line', ...term.args))}`;
    if (['Point', 'Line', 'Angle'].includes(term.name)) return [printMath(term)];
    if (term.name === 'Collinear' || term.name === 'Concyclic')
      return say`points ${series(term.args.map((point) => this.#phrase(point)))} are ${term.name.toLowerCase()}`;
    const reads = READS[term.name] ?? PREDICATES[term.name].reads;
    const isOfWords = term.args.some((arg) => hasWords(this.#phrase(arg)));
    if (isOfWords && givesNumber(term)) return this.#filled('{0} is {1}', term.args);
    if (isOfWords && READS_IN_WORDS[term.name]) return this.#filled(READS_IN_WORDS[term.name] as string, term.args);
    if (!isOfWords && !/[a-z]{4}| is /.test(reads)) return asWords(printMath(withDegrees(term)));
    return this.#filled(/^[a-z ]+ of \{0\}/.test(reads) ? `the ${reads.replace(/^the /, '')}` : reads, term.args);
  }

  #filled(template: string, args: readonly Term[]): Prose {
    const isAngular = args.some(isInDegrees);
    const phraseOf = (arg: Term): Prose => {
      // A line's letter needs its noun, where no sign stands beside it.
      if (isCall(arg, 'Line') && arg.args.length === 1) return say`line ${printMath(arg)}`;
      return isAngular && arg.kind === 'number' ? [printMath(call('Pow', arg, DEGREES))] : this.#phrase(arg);
    };
    return fill(template, args.map(phraseOf));
  }

  #isNamed(shape: Call): boolean {
    const names = pointNamesIn(shape);
    return !hasOpening(shape) && names.length > 0 && names.every((name) => this.#shown.has(name));
  }
}

/** Such as "isosceles right triangle" or "shaded region". */
const nounOf = (layers: readonly Call[]): string =>
  layers.map(({ name }, at) => (name !== 'Shape' ? name.toLowerCase() : at > 0 ? 'region' : 'figure')).join(' ');

const pointsOf = (shape: Term): Term[] => atomsOf(shape, 'point');

const fill = (template: string, places: readonly Prose[]): Prose =>
  template.split(/\{(\d)\}/).flatMap((part, at) => (at % 2 === 1 ? (places[Number(part)] ?? []) : part || []));

function pluralOf({ name }: Call): string | undefined {
  const reads = READS[name] ?? PREDICATES[name].reads;
  const rule = PLURALS.find(([singular]) => singular.test(reads));
  return rule && reads.replace(...rule);
}

/** Whether the incidence only says where a perpendicular or a tangent meets its line or circle. */
function isFootOf(incidence: Call, { name, args: [line, other] }: Call): boolean {
  if ((name !== 'Perpendicular' && name !== 'Tangent') || !isCall(line, 'Line')) return false;
  const [first, second] = incidence.args;
  if (!isSame(second, other)) return false;
  if (incidence.name === 'IntersectAt') return isSame(first, line);
  return incidence.name.startsWith('PointLiesOn') && line.args.some((end) => isSame(end, first));
}

function isInDegrees(term: Term): boolean {
  return isCall(term, 'Add', 'Sub') ? term.args.some(isInDegrees) : isCall(term, 'MeasureOf');
}

function withDegrees(term: Call): Call {
  if (term.name !== 'Equals' || !term.args.some(isInDegrees)) return term;
  return { ...term, args: term.args.map((side) => (side.kind === 'number' ? call('Pow', side, DEGREES) : side)) };
}

/** Runs of about equal length. */
function inRuns(clauses: readonly Prose[], most = MOST_CLAUSES): Prose[][] {
  const count = Math.max(1, Math.ceil(clauses.length / most));
  return [...Map.groupBy(clauses, (_, at) => Math.floor((at * count) / clauses.length)).values()];
}

/** Two clauses that have words are parted by a comma, or "on AB and CD is …" would be misread. */
const allOf = (clauses: readonly Prose[]): Prose =>
  clauses.some(hasWords) ? listed(clauses, ', and ') : series(clauses);

function asSentence(prose: Prose): Prose {
  const [first] = prose;
  // A line's letter cannot open a sentence, since its capital would be a point.
  const opensWithLetter = typeof first === 'object' && /^[a-z] /.test(first.text);
  return [...(opensWithLetter ? ['Also, ', ...prose] : capitalizedProse(prose)), '.'];
}
