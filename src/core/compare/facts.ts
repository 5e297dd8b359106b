import { Collinearity } from '../language/collinear.ts';
import { constantValue } from '../language/evaluate.ts';
import type { PredicateName } from '../language/predicates.ts';
import { printLiteral } from '../language/print.ts';
import { isPolygonTerm } from '../language/shapes.ts';
import { type Call, hasOpening, isCall, isGoal, pointNamesIn, type Term, walk } from '../language/term.ts';
import { replaced } from '../parsers/text/filling/diagram.ts';
import type { Literal } from '../problem/formalization.ts';
import { atom, call } from '../solver/figure/terms.ts';
import { keysAmong, type Stated, statedIn } from './stated.ts';

/** A literal, with keys that are equal where two formalizations say the same in different words. */
export interface Fact extends Stated {
  /** Its place among the literals that it was taken from. */
  index: number;
  key: string;
  /** The key of its canonical form as it stands, for where the two sides disagree on a circle's centre. */
  canonical: string;
  /** For the value of a segment, an angle or another part: the keys of the measure and of the value. */
  subject?: string;
  value?: string;
  /** For two parts that are marked equal: their keys. */
  equates?: string[];
}

const MEASURES: PredicateName[] = ['LengthOf', 'MeasureOf', 'AreaOf', 'PerimeterOf', 'RadiusOf', 'DiameterOf'];
/** Literals that differ in more names and numbers than this are not taken for slips of each other. */
const MOST_ATOMS_APART = 2;

export function isIncidence({ name }: Call): boolean {
  return name === 'PointLiesOnLine' || name === 'PointLiesOnCircle';
}

/** Some formalizations list their points and lines among the literals. No comparison counts these. */
export function saysNothing(term: Call): boolean {
  return isCall(term, 'Line', 'Point', 'Counterclockwise');
}

/** What lies on what, by all sides of a comparison together. One missing incidence is then one difference, not many. */
export class Incidences {
  readonly collinear: Collinearity;
  readonly #centres: Map<string | undefined, Call[]>;
  /** The points of each circle, whether or not its centre is named. */
  readonly #rims: string[][];

  /** A false incidence beside a true one would merge two lines, so only the credible ones count. */
  constructor(literals: readonly Literal[], isCredible: (term: Call) => boolean = () => true) {
    const terms = statedIn(literals).flatMap(({ term }) => (isCredible(term) ? [term] : []));
    this.collinear = new Collinearity(terms);
    this.#centres = Map.groupBy(
      terms.filter(({ name }) => name === 'PointLiesOnCircle'),
      ({ args: [point] }) => point?.name,
    );
    const onCircles = Map.groupBy([...this.#centres.values()].flat(), ({ args }) => printLiteral(args[1] as Term));
    this.#rims = [
      ...terms.filter(({ name }) => name === 'Concyclic').map(pointNamesIn),
      ...[...onCircles.values()].map((own) => own.map(({ args }) => (args[0] as Term).name)),
    ];
  }

  areConcyclic(points: readonly string[]): boolean {
    return points.length > 3 && this.#rims.some((rim) => points.every((point) => rim.includes(point)));
  }

  /** The centre of a circle through both points. */
  centreOf(a: Term, b: Term): string | undefined {
    const centres = ({ name }: Term): string[] =>
      (this.#centres.get(name) ?? []).flatMap(({ args: [, circle] }) => (isCall(circle) ? pointNamesIn(circle) : []));
    return centres(a).find((name) => centres(b).includes(name));
  }
}

/** What some literals say. It can be compared with any others that were given the same `incidences`. */
export class Facts {
  readonly all: Fact[];
  readonly #keys: Set<string>;
  readonly #own: Incidences;

  constructor(literals: readonly Literal[], incidences: Incidences) {
    const stated = statedIn(literals.map(({ text, origin }, index) => ({ text, origin, index })));
    const keyOf = keysAmong(stated, incidences.collinear);
    this.#own = new Incidences(literals);
    const centreOf = (a: Term, b: Term): string | undefined => incidences.centreOf(a, b) ?? this.#own.centreOf(a, b);
    this.all = stated.map((literal) => ({
      ...literal,
      ...keysOf(respelled(literal.term, centreOf), keyOf),
      canonical: keyOf(literal.term),
    }));
    // To ask for the area of rhombus PQRS is to say that PQRS is a rhombus.
    const mentioned = stated.flatMap(({ term }) => [...walk(term)].filter((part) => isCall(part)).map(keyOf));
    this.#keys = new Set([...this.all.map(({ key }) => key), ...mentioned]);
  }

  /** Also true where it follows at once: from a longer run of points on a line, or from a chain of equal parts. */
  say({ key, canonical, text, term, equates }: Fact): boolean {
    if (this.#keys.has(key) || this.#keys.has(canonical) || this.all.some((own) => own.text === text)) return true;
    if (term.name === 'PointLiesOnLine') {
      const [point = '', a, b] = pointNamesIn(term);
      return a !== undefined && b !== undefined && this.#own.collinear.isBetween(point, a, b);
    }
    if (term.name === 'Collinear') {
      const [a = '', b = '', ...others] = pointNamesIn(term);
      return others.length > 0 && others.every((point) => this.#own.collinear.lineThrough(a, b).includes(point));
    }
    if (term.name === 'Concyclic') return this.#own.areConcyclic(pointNamesIn(term));
    const alike = new Set(equates?.slice(0, 1));
    for (const part of alike)
      for (const other of this.all)
        if (other.equates?.includes(part)) for (const next of other.equates) alike.add(next);
    return alike.has(equates?.[1] ?? '');
  }
}

/** Whether a problem has room for only one of them: they are two goals, or two plain values of one part. */
export function areInConflict(a: Fact, b: Fact): boolean {
  if (isGoal(a.term) || isGoal(b.term)) return isGoal(a.term) && isGoal(b.term);
  const isPlainValue = ({ term }: Fact): boolean =>
    [...walk(term)].filter((part) => isCall(part, ...MEASURES)).length === 1;
  return a.subject !== undefined && a.subject === b.subject && isPlainValue(a) && isPlainValue(b);
}

/** Whether one could be a slip for the other. That includes a conflict, and a value that was put on another part. */
export function areRivals(a: Fact, b: Fact): boolean {
  if (isGoal(a.term) || isGoal(b.term)) return areInConflict(a, b);
  if (a.subject || b.subject) return a.subject === b.subject || a.value === b.value;
  const isNear = hasOpening(a.term) || atomsApart(a.term, b.term) <= MOST_ATOMS_APART;
  return !isIncidence(a.term) && a.term.name === b.term.name && isNear;
}

/** How many names and numbers one has that the other lacks, whatever their order. */
export function atomsApart(a: Call, b: Call): number {
  const [ours = [], theirs = []] = [a, b].map((term) =>
    [...walk(term)].map((each) => (isCall(each) ? `${each.name}(` : each.name)),
  );
  const total = Math.max(ours.length, theirs.length);
  const shared = ours.filter((name) => theirs.includes(name) && theirs.splice(theirs.indexOf(name), 1));
  return total - shared.length;
}

function keysOf(term: Call, keyOf: (term: Term) => string): Pick<Fact, 'key' | 'subject' | 'value' | 'equates'> {
  const key = keyOf(asPerpendicular(term) ?? term);
  const isPart = (side: Term): boolean => isCall(side, ...MEASURES) && pointNamesIn(side).length > 0;
  const [subject, other] = term.name === 'Equals' ? term.args.filter(isPart) : [];
  if (!subject) return { key };
  if (other) return { key, equates: [subject, other].map(keyOf) };
  const value = term.args.find((side) => side !== subject) as Term;
  return { key, subject: keyOf(subject), value: keyOf(call('Find', value)) };
}

/** For a literal that says of one angle, and not of a sum or a multiple, that it is right. */
function asPerpendicular({ name, args }: Call): Call | undefined {
  const measure = args.find((side) => isCall(side, 'MeasureOf'));
  const isNinety = name === 'Equals' && args.some((side) => constantValue(side) === 90);
  const angle = name === 'RightAngle' ? args[0] : isNinety ? measure?.args[0] : undefined;
  const [a, vertex, b] = isCall(angle, 'Angle') ? angle.args : [];
  if (a && vertex && !b) return call('Perpendicular', a, vertex);
  return a && vertex && b && call('Perpendicular', call('Line', a, vertex), call('Line', b, vertex));
}

/** The data sets write an arc's measure as its central angle or not, and name the kind of a measured polygon or not. */
function respelled(literal: Call, centreOf: Incidences['centreOf']): Call {
  const isAboutSize = isCall(literal, 'Equals', 'Find', 'Similar');
  return replaced(literal, (part) => {
    if (isAboutSize && isPolygonTerm(part) && part.args.length > 2) return call('Polygon', ...part.args);
    const measured = isCall(part, 'MeasureOf', 'LengthOf') ? part.args[0] : undefined;
    const arc = isCall(measured, 'Minor') ? measured.args[0] : measured;
    const [a, b, more] = isCall(arc, 'Arc') ? arc.args : [];
    const end = more ?? b;
    const centre = a && end && centreOf(a, end);
    // Some write the centre between an arc's ends.
    if (!a || !end || !centre || (more && b?.name !== centre)) return undefined;
    if (part.name === 'LengthOf') return more && call('LengthOf', call('Arc', a, end));
    return call('MeasureOf', call('Angle', a, atom('point', centre), end));
  });
}
