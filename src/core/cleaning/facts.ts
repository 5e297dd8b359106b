import { isGoal, type Stated, statedIn } from '../audit/case.ts';
import { atomsApart } from '../audit/parser-evidence.ts';
import { Canonicalizer } from '../language/canonical.ts';
import { Collinearity } from '../language/collinear.ts';
import type { PredicateName } from '../language/predicates.ts';
import { isPolygonTerm } from '../language/shapes.ts';
import { type Call, hasOpening, isCall, pointNamesIn, type Term, walk } from '../language/term.ts';
import { replaced } from '../parsers/text/filling/diagram.ts';
import type { Literal } from '../problem/formalization.ts';
import { atom, call } from '../solver/figure/terms.ts';
/** A literal, with keys that are equal where two readings say the same in different words. */
export interface Fact extends Stated {
  key: string;
  /** For a label: what it measures, and its value. */
  subject?: string;
  value?: string;
  /** For two parts that are marked equal: their keys. */
  equates?: string[];
}

const MEASURES: PredicateName[] = ['LengthOf', 'MeasureOf', 'AreaOf', 'PerimeterOf', 'RadiusOf', 'DiameterOf'];

export function isIncidence({ name }: Call): boolean {
  return name === 'PointLiesOnLine' || name === 'PointLiesOnCircle';
}

/** What some literals say, comparable with any others that were given the same `collinear`. */
export class Facts {
  readonly all: Fact[];
  readonly #keys: Set<string>;
  readonly #lines: Collinearity;

  constructor(literals: readonly Literal[], collinear: Collinearity) {
    const stated = statedIn(literals);
    const terms = stated.map(({ term }) => term);
    const canonical = new Canonicalizer(terms, collinear);
    const keyOf = (term: Term): string => canonical.keyOf(term);
    this.#lines = new Collinearity(terms);
    this.all = stated.map((literal) => ({ ...literal, ...keysOf(respelled(literal.term, terms), keyOf) }));
    // To ask for the area of rhombus PQRS is to say that PQRS is a rhombus.
    const mentioned = terms.flatMap((term) => [...walk(term)].filter((part) => isCall(part)).map(keyOf));
    this.#keys = new Set([...this.all.map(({ key }) => key), ...mentioned]);
  }

  /** Also where it follows at once: from a longer run of points on a line, or from a chain of equal parts. */
  say({ key, term, equates }: Fact): boolean {
    if (this.#keys.has(key)) return true;
    if (term.name === 'PointLiesOnLine') {
      const [point = '', a, b] = pointNamesIn(term);
      return (
        a !== undefined &&
        b !== undefined &&
        this.#lines.rayName(a, point) === this.#lines.rayName(a, b) &&
        this.#lines.rayName(b, point) === this.#lines.rayName(b, a)
      );
    }
    const alike = new Set(equates?.slice(0, 1));
    for (const part of alike)
      for (const other of this.all)
        if (other.equates?.includes(part)) for (const next of other.equates) alike.add(next);
    return alike.has(equates?.[1] ?? '');
  }
}

/** Whether one could be a slip for the other. */
export function areRivals(a: Fact, b: Fact): boolean {
  if (a.origin !== b.origin) return false;
  if (isGoal(a.term) || isGoal(b.term)) return isGoal(a.term) && isGoal(b.term);
  if (a.subject || b.subject) return a.subject === b.subject || a.value === b.value;
  return !isIncidence(a.term) && a.term.name === b.term.name && (hasOpening(a.term) || atomsApart(a.term, b.term) <= 2);
}

function keysOf(term: Call, keyOf: (term: Term) => string): Omit<Fact, keyof Stated> {
  const key = keyOf(term);
  const isPart = (side: Term): boolean => isCall(side, ...MEASURES) && pointNamesIn(side).length > 0;
  const [subject, other] = term.name === 'Equals' ? term.args.filter(isPart) : [];
  if (!subject) return { key };
  if (other) return { key, equates: [subject, other].map(keyOf) };
  const value = term.args.find((side) => side !== subject) as Term;
  return { key, subject: keyOf(subject), value: keyOf(call('Find', value)) };
}

/** The data sets write an arc's measure as its central angle, and a right angle as two perpendicular lines, or not. */
function respelled(literal: Call, all: readonly Call[]): Call {
  const centresOf = (point: Term): string[] =>
    all.flatMap(({ name, args: [on, circle] }) =>
      name === 'PointLiesOnCircle' && on?.name === point.name && isCall(circle) ? pointNamesIn(circle) : [],
    );
  const term = replaced(literal, (part) => {
    if (
      isPolygonTerm(part) &&
      part !== literal &&
      ['Equals', 'Find', 'Similar'].includes(literal.name) &&
      part.args.length > 2
    )
      return call('Polygon', ...part.args);
    const arc = isCall(part, 'MeasureOf') ? part.args[0] : undefined;
    const [a, b, more] = isCall(arc, 'Arc') ? arc.args : [];
    const centre = a && b && !more && centresOf(a).find((name) => centresOf(b).includes(name));
    return centre ? call('MeasureOf', call('Angle', a, atom('point', centre), b)) : undefined;
  });
  const isRight = term.name === 'RightAngle' || (term.name === 'Equals' && term.args.some(({ name }) => name === '90'));
  const [a, vertex, b] = isRight ? [...walk(term)].flatMap((part) => (isCall(part, 'Angle') ? part.args : [])) : [];
  return a && vertex && b ? call('Perpendicular', call('Line', a, vertex), call('Line', b, vertex)) : term;
}
