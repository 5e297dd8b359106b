import { cycleKey, turns } from '../../common/lists.ts';
import type { PredicateName } from '../../language/predicates.ts';
import type { Term } from '../../language/term.ts';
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

const shape = (name: PredicateName): RelationType => ({
  key: (_, ...corners) => cycleKey(corners),
  term: (f, ...corners) => f.terms.shape(name, ...corners),
});

const kindOfPolygon = (name: PredicateName): RelationType => ({
  key: (_, ...corners) => cycleKey(corners),
  term: (f, ...corners) => call(name, f.terms.polygon(corners)),
});

const centre = (name: PredicateName): RelationType => ({
  key: (_, point, ...corners) => `${point} ${cycleKey(corners)}`,
  term: (f, point, ...corners) => call(name, f.terms.point(point), f.terms.polygon(corners)),
});

const twoLines = (name: PredicateName): RelationType => ({
  key: (f, a, b, c, d) => eitherWay(f.lineKey(a, b), f.lineKey(c, d)),
  term: (f, a, b, c, d) => call(name, f.terms.line(a, b), f.terms.line(c, d)),
});

const twoPolygons = (name: PredicateName): RelationType => ({
  key(_, ...corners) {
    const [first, second] = halves(corners);
    const partners = (from: number[], to: number[]): string => {
      let key = '';
      for (let last = -1, done = 0; done < from.length; done++) {
        last = from.reduce((least, p) => (p > last && p < least ? p : least), Infinity);
        key += String.fromCharCode(last, to[from.indexOf(last)] as number);
      }
      return key;
    };
    return eitherWay(partners(first, second), partners(second, first));
  },
  term: (f, ...corners) => call(name, ...halves(corners).map((each) => f.terms.polygon(each))),
});

const segmentIn = (name: PredicateName): RelationType => ({
  key: (_, a, b, ...corners) => `${eitherWay(a, b)} ${cycleKey(corners)}`,
  term: (f, a, b, ...corners) => call(name, f.terms.line(a, b), f.terms.polygon(corners)),
});

const pointOnSegment = (name: PredicateName): RelationType => ({
  key: (_, point, a, b) => `${point} ${eitherWay(a, b)}`,
  term: (f, point, a, b) => call(name, f.terms.point(point), f.terms.line(a, b)),
});

const twoCircles = (name: PredicateName): RelationType => ({
  key: (_, c, d) => eitherWay(c, d),
  term: (f, c, d) => call(name, f.terms.circle(c), f.terms.circle(d)),
});

/** The statements that are not equations. The comments give the arguments. */
const RELATIONS = {
  /** P, A, B. */
  between: { ...pointOnSegment('PointLiesOnLine'), holds: (f, p, a, b) => f.between(a, p, b) },
  /** P, A, B, in any order on their line. */
  collinear: {
    key: (_, ...points) => points.sort().join(),
    term(f, ...points) {
      const [a, p, b] = turns(points).find((turn) => f.between(...(turn as [number, number, number]))) ?? points;
      return call('PointLiesOnLine', f.terms.point(p as number), f.terms.line(a as number, b as number));
    },
    holds: (f, p, a, b) => f.collinear(p, a, b),
  },
  /** Circle, P. */
  onCircle: {
    key: (_, circle, p) => `${circle} ${p}`,
    term: (f, circle, p) => call('PointLiesOnCircle', f.terms.point(p), f.terms.circle(circle)),
    holds: (f, circle, p) => f.circle(circle).points.includes(p),
  },
  /** Corners of a polygon that is neither flat nor crossed. */
  polygon: {
    key: (_, ...corners) => cycleKey(corners),
    term: (f, ...corners) => f.terms.polygon(corners.length > 3 ? corners : f.terms.alphabetical(corners)),
    holds: (f, ...corners) => f.isPolygon(corners),
  },
  parallel: twoLines('Parallel'),
  perpendicular: twoLines('Perpendicular'),
  /** M, A, B. */
  midpoint: pointOnSegment('IsMidpointOf'),
  /** P, A, V, B: the ray VP halves the angle AVB. */
  bisects: {
    key: (f, p, a, v, b) => `${f.ray(v, p)} ${v} ${eitherWay(f.ray(v, a), f.ray(v, b))}`,
    term: (f, p, a, v, b) => call('BisectsAngle', f.terms.line(v, p), f.terms.shape('Angle', a, v, b)),
  },
  /** P, Q, A, B: the line PQ and the segment AB. */
  perpendicularBisector: {
    key: (f, p, q, a, b) => `${f.lineKey(p, q)} ${eitherWay(a, b)}`,
    term: (f, p, q, a, b) => call('IsPerpendicularBisectorOf', f.terms.line(p, q), f.terms.line(a, b)),
  },
  /** The corners of one polygon, then their partners. */
  similar: twoPolygons('Similar'),
  congruent: twoPolygons('Congruent'),
  parallelogram: shape('Parallelogram'),
  rectangle: shape('Rectangle'),
  rhombus: shape('Rhombus'),
  square: shape('Square'),
  trapezoid: shape('Trapezoid'),
  kite: shape('Kite'),
  isosceles: kindOfPolygon('Isosceles'),
  equilateral: kindOfPolygon('Equilateral'),
  regular: kindOfPolygon('Regular'),
  right: kindOfPolygon('Right'),
  /** The point, then the corners. */
  centroid: centre('IsCentroidOf'),
  incentre: centre('IsIncenterOf'),
  circumcentre: centre('IsCircumcenterOf'),
  orthocentre: centre('IsOrthocenterOf'),
  /** The segment's ends, then the corners. */
  midsegment: segmentIn('IsMidsegmentOf'),
  /** Circle, A, B. */
  tangent: {
    key: (f, circle, a, b) => `${circle} ${f.lineKey(a, b)}`,
    term: (f, circle, a, b) => call('Tangent', f.terms.line(a, b), f.terms.circle(circle)),
  },
  /** Circle, then the corners of a polygon whose sides touch it. */
  circumscribed: {
    key: (_, circle, ...corners) => `${circle} ${cycleKey(corners)}`,
    term: (f, circle, ...corners) => call('CircumscribedTo', f.terms.polygon(corners), f.terms.circle(circle)),
  },
  tangentCircles: twoCircles('Tangent'),
} satisfies Record<string, RelationType>;

export type RelationName = keyof typeof RELATIONS;

const typeOf = (name: RelationName): RelationType => RELATIONS[name];

export function halves(corners: readonly number[]): [number[], number[]] {
  return [corners.slice(0, corners.length / 2), corners.slice(corners.length / 2)];
}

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
