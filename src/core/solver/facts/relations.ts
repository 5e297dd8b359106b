import { cycleKey, type Triple, turns } from '../../common/lists.ts';
import { PREDICATES } from '../../language/predicates.ts';
import type { Term } from '../../language/term.ts';
import { type Argument, DEFINITIONS, definitionOf, type RelationName } from '../../relations/definitions.ts';
import type { Figure } from '../figure/figure.ts';
import { call } from '../figure/terms.ts';
import type { Relation } from './claim.ts';

interface RelationType {
  /** The same for all argument lists that say the same. */
  key(figure: Figure, ...args: number[]): string;
  term(figure: Figure, ...args: number[]): Term;
  /** Present where the figure, not a derivation, decides the relation. */
  holds?(figure: Figure, ...args: number[]): boolean;
}

const eitherWay = <Key>(a: Key, b: Key): string => (a < b ? `${a},${b}` : `${b},${a}`);

const ARGUMENTS: Record<Argument, RelationType & { points?: number }> = {
  point: { points: 1, key: (_, p) => `${p}`, term: (f, p) => f.terms.point(p) },
  line: { points: 2, key: (f, a, b) => `${f.lineKey(a, b)}`, term: (f, a, b) => f.terms.line(a, b) },
  segment: { points: 2, key: (_, a, b) => eitherWay(a, b), term: (f, a, b) => f.terms.line(a, b) },
  polygon: { key: (_, ...corners) => cycleKey(corners), term: (f, ...corners) => f.terms.polygon(corners) },
  points: { key: (_, ...points) => points.sort().join(), term: (f, ...points) => f.terms.polygon(points) },
  corners: { key: (_, ...corners) => cycleKey(corners), term: (f, ...corners) => f.terms.polygon(corners) },
};

/** The key and the term that follow from the relation's literal. */
function fromLiteral(name: RelationName): Partial<RelationType> {
  const [predicate, ...takes] = definitionOf(name).literal ?? [];
  if (!predicate) return {};
  const eachArgument = <Made>(args: number[], make: (type: RelationType, points: number[]) => Made): Made[] => {
    const rest = [...args];
    return takes.map((kind, index) =>
      make(ARGUMENTS[kind], rest.splice(0, ARGUMENTS[kind].points ?? rest.length / (takes.length - index))),
    );
  };
  return {
    key(f, ...args) {
      const keys = eachArgument(args, ({ key }, points) => key(f, ...points));
      return (PREDICATES[predicate].symmetry === 'any' ? keys.sort() : keys).join(' ');
    },
    term: (f, ...args) =>
      takes[0] === 'corners' || takes[0] === 'points'
        ? f.terms.shape(predicate, ...args)
        : call(predicate, ...eachArgument(args, ({ term }, points) => term(f, ...points))),
  };
}

/** Which corner answers to which is part of the statement. */
function correspondenceKey(_: Figure, ...corners: number[]): string {
  const count = corners.length / 2;
  const partners = (from: number, to: number): string => {
    const pairs: number[] = [];
    for (let i = 0; i < count; i++) {
      const pair = (corners[from + i] as number) * 256 + (corners[to + i] as number);
      let at = i;
      for (; at > 0 && (pairs[at - 1] as number) > pair; at--) pairs[at] = pairs[at - 1] as number;
      pairs[at] = pair;
    }
    return String.fromCharCode(...pairs);
  };
  return eitherWay(partners(0, count), partners(count, 0));
}

const twoLinesKey: RelationType['key'] = (f, a, b, c, d) => eitherWay(f.lineKey(a, b), f.lineKey(c, d));

type WithoutLiteral = {
  [Name in RelationName]: (typeof DEFINITIONS)[Name] extends { literal: unknown } ? never : Name;
}[RelationName];

/** What does not follow from a relation's literal. */
const SPECIAL: Record<WithoutLiteral, RelationType> & Partial<Record<RelationName, Partial<RelationType>>> = {
  between: { holds: (f, p, a, b) => f.between(a, p, b) },
  collinear: {
    key: (_, ...points) => points.sort().join(),
    term(f, ...points) {
      const inOrder = turns(points as Triple).find((turn) => f.between(...turn));
      if (!inOrder) return f.terms.shape('Collinear', ...f.terms.alphabetical(points));
      return call('PointLiesOnLine', f.terms.point(inOrder[1]), f.terms.line(inOrder[0], inOrder[2]));
    },
    holds: (f, p, a, b) => f.collinear(p, a, b),
  },
  onCircle: {
    key: (_, circle, p) => `${circle} ${p}`,
    term: (f, circle, p) => call('PointLiesOnCircle', f.terms.point(p), f.terms.circle(circle)),
    holds: (f, circle, p) => f.circle(circle).points.includes(p),
  },
  polygon: {
    key: (_, ...corners) => cycleKey(corners),
    term: (f, ...corners) => f.terms.polygon(corners.length > 3 ? corners : f.terms.alphabetical(corners)),
    holds: (f, ...corners) => f.isPolygon(corners),
  },
  bisects: {
    key: (f, p, a, v, b) => `${f.ray(v, p)} ${v} ${eitherWay(f.ray(v, a), f.ray(v, b))}`,
    term: (f, p, a, v, b) => call('BisectsAngle', f.terms.line(v, p), f.terms.shape('Angle', a, v, b)),
  },
  reflection: { key: (f, p, q, a, b) => `${eitherWay(p, q)} ${f.lineKey(a, b)}` },
  // These are asked for most often, so their keys are written out.
  parallel: { key: twoLinesKey },
  perpendicular: { key: twoLinesKey },
  parallelogram: { key: (_, ...corners) => cycleKey(corners) },
  similar: { key: correspondenceKey },
  congruent: { key: correspondenceKey },
  tangent: {
    key: (f, circle, a, b) => `${circle} ${f.lineKey(a, b)}`,
    term: (f, circle, a, b) => call('Tangent', f.terms.line(a, b), f.terms.circle(circle)),
  },
  circumscribed: {
    key: (_, circle, ...corners) => `${circle} ${cycleKey(corners)}`,
    term: (f, circle, ...corners) => call('CircumscribedTo', f.terms.polygon(corners), f.terms.circle(circle)),
  },
  tangentCircles: {
    key: (_, c, d) => eitherWay(c, d),
    term: (f, c, d) => call('Tangent', f.terms.circle(c), f.terms.circle(d)),
  },
};

const TYPES = new Map(
  (Object.keys(DEFINITIONS) as RelationName[]).map((name) => [name, { ...fromLiteral(name), ...SPECIAL[name] }]),
);

const typeOf = (name: RelationName): RelationType => TYPES.get(name) as RelationType;

export function relationKey(figure: Figure, { name, args }: Relation): string {
  return `${name} ${typeOf(name).key(figure, ...args)}`;
}

export function relationTerm(figure: Figure, { name, args }: Relation): Term {
  return typeOf(name).term(figure, ...args);
}

/** Undefined for a relation that the figure does not decide. */
export function holdsInFigure(figure: Figure, { name, args }: Relation): boolean | undefined {
  return typeOf(name).holds?.(figure, ...args);
}
