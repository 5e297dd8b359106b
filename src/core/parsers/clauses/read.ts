import { pairsOf } from '../../common/lists.ts';
import { isPointName, splitPointNames } from '../../language/names.ts';
import { MAX_LITERAL_LENGTH, parseLiteral, parseQuantity } from '../../language/parse.ts';

/** How PGPS9K describes a diagram: `line A B C` and `\odot O lieson A B`; `AB = 5` and `AB \perp CD on E`. */
export interface Clauses {
  structure: string[];
  semantics: string[];
}

export interface ReadClause {
  text: string;
  /** Null when the clause is not understood. */
  literals: string[] | null;
  /** The points of a line, in order. */
  line?: string[];
  lineName?: string;
  /** The centre of a circle. */
  circle?: string;
}

export interface ReadClauses {
  structure: ReadClause[];
  semantics: ReadClause[];
}

/** A line's literals grow with the cube of its points. */
const MAX_POINTS_ON_LINE = 20;

const LINE = /^line (?:(\S+) lieson )?(.+)$/;
const CIRCLE = /^\\odot ?(\S+)(?: lieson(?: (.+))?)?$/;
const MEASURE = /^(?:m ?)?\\angle ?(\S+)$|^([ml]) ?(major )?\\widehat ?\{?([^\s{}]+)\}?$/;
const DIAMETER = /^\\Phi ?(\S+)$/;
const LINE_NAME = /^[a-z]\w*$/;

export function readClauses({ structure, semantics }: Clauses): ReadClauses {
  const centres = structure.map((text) => CIRCLE.exec(tidy(text))?.[1]);
  const figure = structure.map((text, index) => ({
    text,
    ...(readLine(tidy(text)) ?? readCircle(tidy(text), centres, index) ?? { literals: null }),
  }));
  const reader = new SemanticReader(figure);
  return { structure: figure, semantics: semantics.map((text) => ({ text, literals: reader.read(tidy(text)) })) };
}

/** The sides of a chain of equalities, or nothing for another clause. */
export function equalSidesOf(clause: string): string[] {
  return clause.includes('=') ? tidy(clause).split(/ ?= ?/) : [];
}

/** Whether a side is a value, such as `3x+1`, rather than a length, angle or arc. */
export function isValue(side: string): boolean {
  return !MEASURE.test(side) && !DIAMETER.test(side) && splitPointNames(side, [], 2) === null;
}

function tidy(clause: string): string {
  return clause.length > MAX_LITERAL_LENGTH ? '' : clause.trim().replace(/\s+/g, ' ');
}

/** Some names, such as one with π in it, read as something else in a literal. */
function isUsableName(name: string): boolean {
  return /^[A-Z]$/.test(name) || (isPointName(name) && parseLiteral(`Point(${name})`).term !== null);
}

function readLine(clause: string): Omit<ReadClause, 'text'> | undefined {
  const [, lineName, listed] = LINE.exec(clause) ?? [];
  const line = listed?.split(' ') ?? [];
  const isSound = line.every(isUsableName) && !line.includes('lieson') && new Set(line).size === line.length;
  if (!isSound || line.length < (lineName ? 1 : 2) || line.length > MAX_POINTS_ON_LINE) return undefined;
  if (lineName && !LINE_NAME.test(lineName)) return undefined;
  const between = pairsOf(line).flatMap(([from, to]) =>
    line.slice(line.indexOf(from) + 1, line.indexOf(to)).map((mid) => `PointLiesOnLine(${mid}, Line(${from}, ${to}))`),
  );
  const named = lineName ? line.map((point) => `PointLiesOnLine(${point}, Line(${lineName}))`) : [];
  return { literals: [...between, ...named], line, lineName };
}

function readCircle(
  clause: string,
  centres: (string | undefined)[],
  index: number,
): Omit<ReadClause, 'text'> | undefined {
  const [, circle, listed] = CIRCLE.exec(clause) ?? [];
  const rim = listed?.split(' ') ?? [];
  if (!circle || ![circle, ...rim].every(isUsableName)) return undefined;
  // Only their radii tell concentric circles apart.
  const isConcentric = centres.indexOf(circle) !== centres.lastIndexOf(circle);
  const radius = isConcentric ? `, radius_${centres.indexOf(circle)}_${index}` : '';
  return { literals: rim.map((point) => `PointLiesOnCircle(${point}, Circle(${circle}${radius}))`), circle };
}

class SemanticReader {
  readonly #figure: ReadClause[];
  readonly #points: Set<string>;

  constructor(figure: ReadClause[]) {
    this.#figure = figure;
    this.#points = new Set(figure.flatMap(({ line = [], circle }) => (circle ? [circle] : line)));
  }

  read(clause: string): string[] | null {
    if (clause.includes('\\perp')) {
      const sides = clause.replace(/ on \S+$/, '').split(/ ?\\perp ?/);
      return sides.length === 2 ? chain('Perpendicular', sides, (side) => this.#line(side)) : null;
    }
    if (clause.includes('\\parallel'))
      return chain('Parallel', clause.split(/ ?\\parallel ?/), (side) => this.#line(side));
    return chain('Equals', equalSidesOf(clause), (side) => this.#quantity(side));
  }

  #line(side: string): string | null {
    const name = /^line (\S+)$/.exec(side)?.[1];
    if (name === undefined) return this.#call('Line', side, 2);
    const line = this.#figure.find(({ lineName }) => lineName === name)?.line ?? [];
    if (line.length > 1) return `Line(${line[0]}, ${line.at(-1)})`;
    return LINE_NAME.test(name) ? `Line(${name})` : null;
  }

  #quantity(side: string): string | null {
    const centre = DIAMETER.exec(side)?.[1];
    if (centre) return wrap('DiameterOf', this.#call('Circle', centre, 1));
    const [, angle, kind, major, ends] = MEASURE.exec(side) ?? [];
    if (angle) return wrap('MeasureOf', /^\d+$/.test(angle) ? `Angle(${angle})` : this.#call('Angle', angle, 3, 1));
    if (ends) {
      const arc = this.#call('Arc', ends, 2, 3);
      return wrap(kind === 'l' ? 'LengthOf' : 'MeasureOf', major ? wrap('Major', arc) : arc);
    }
    return wrap('LengthOf', this.#call('Line', side, 2)) ?? (parseQuantity(side) ? side : null);
  }

  #call(predicate: string, joined: string, ...counts: number[]): string | null {
    const points = counts.map((count) => splitPointNames(joined, this.#points, count)).find(Boolean);
    return wrap(predicate, points?.join(', ') ?? null);
  }
}

function wrap(predicate: string, argument: string | null): string | null {
  return argument === null ? null : `${predicate}(${argument})`;
}

/** One literal for each link, so that a chain's value stands in one place. */
function chain(predicate: string, sides: string[], read: (side: string) => string | null): string[] | null {
  const terms = sides.map(read);
  if (terms.length < 2 || terms.includes(null)) return null;
  const literals = terms.slice(1).map((term, index) => `${predicate}(${terms[index]}, ${term})`);
  return literals.every((literal) => parseLiteral(literal).term) ? literals : null;
}
