import { areDistinct, only, type Pair, type Quad, type Triple } from '../common/lists.ts';
import { constantValue } from '../language/evaluate.ts';
import type { PredicateName } from '../language/predicates.ts';
import { coreOf, isPolygonTerm } from '../language/shapes.ts';
import { type Call, isCall, type Term, walk } from '../language/term.ts';
import {
  angleOf,
  angleOfLines,
  atMean,
  type Condition,
  equalAngles,
  equalLengths,
  perpendicular,
} from './conditions.ts';
import { type Argument, definitionOf, type Incidences, type RelationName, relationStatedBy } from './definitions.ts';

// What a literal says of the points that it names. The solver reads more, since it also works out what is left unnamed.

export interface NamedFigure extends Incidences {
  /** Undefined for a point that the figure cannot place. */
  point(name: string): number | undefined;
  /** The index of the circle that a term names, or that holds the points. */
  circleOf(circle: Call | readonly number[]): number | undefined;
}

export interface Statement {
  /** The literal, or the part of it that says this. */
  part: Call;
  /** It holds if all conditions of one case do. */
  cases: Condition[][];
}

/** What the parts of a literal say. Whatever speaks of a point that the figure cannot place is left out. */
export function statementsIn(literal: Call, figure: NamedFigure): Statement[] {
  const reader = new LiteralReader(figure);
  return [...walk(literal)].flatMap((part) =>
    isCall(part)
      ? [reader.plain(part), ...(FURTHER[part.name]?.(reader, ...(part.args as [Term, Term])) ?? [])].flatMap(
          (cases) => (cases?.length ? [{ part, cases }] : []),
        )
      : [],
  );
}

/** The case that the points come nearest to, by the `excess` of its worst condition. */
export function nearestCase<Judged extends { excess: number }>(cases: Judged[][]): Judged[] {
  const worst = (judged: Judged[]): number => Math.max(0, ...judged.map(({ excess }) => excess));
  return cases.reduce((best, next) => (worst(next) < worst(best) ? next : best));
}

type Cases = Condition[][] | undefined;

class LiteralReader {
  readonly figure: NamedFigure;

  constructor(figure: NamedFigure) {
    this.figure = figure;
  }

  /** The distinct points of an argument of this kind. */
  points(term: Term | undefined, kind: Argument | 'angle' | 'arc'): number[] | undefined {
    const shape = kind === 'polygon' ? coreOf(term) : term;
    const fits = {
      point: term?.kind === 'point',
      line: isCall(term, 'Line') && term.args.length === 2,
      segment: isCall(term, 'Line') && term.args.length === 2,
      angle: isCall(term, 'Angle') && term.args.length === 3,
      arc: isCall(term, 'Arc') && term.args.length === 2,
      polygon: isPolygonTerm(shape) && shape.args.length > 2,
      corners: isPolygonTerm(shape) && shape.args.length > 2,
      points: isCall(term),
    }[kind];
    if (!fits || !shape) return undefined;
    const points = (isCall(shape) ? shape.args : [shape]).map((each) =>
      each.kind === 'point' ? this.figure.point(each.name) : undefined,
    );
    return points.every((point) => point !== undefined) && areDistinct(...points) ? points : undefined;
  }

  circle(term: Term | undefined): number | undefined {
    return isCall(term, 'Circle') ? this.figure.circleOf(term) : undefined;
  }

  /** Undefined if an argument is. */
  relation(name: RelationName, ...args: (number | readonly number[] | undefined)[]): Cases {
    return args.includes(undefined) ? undefined : definitionOf(name).cases(this.figure, ...(args.flat() as number[]));
  }

  plain(part: Call): Cases {
    const { name, takes = [] } = relationStatedBy(part.name) ?? {};
    const args = takes.map((kind, index) =>
      this.points(kind === 'corners' || kind === 'points' ? part : part.args[index], kind),
    );
    const isMismatched = takes.join() === 'polygon,polygon' && args[0]?.length !== args[1]?.length;
    return name && !isMismatched ? this.relation(name, ...args) : undefined;
  }

  onCircle(points: readonly number[] | undefined, circle: Term | undefined): Cases[] {
    return (points ?? []).map((point) => this.relation('onCircle', this.circle(circle), point));
  }

  /** The angle that a term measures. An arc counts as its central angle. */
  angle(term: Term): Triple | undefined {
    const [of] = isCall(term, 'MeasureOf') ? term.args : [];
    const ends = this.points(of, 'arc') as Pair | undefined;
    const circle = ends && this.figure.circleOf(ends);
    if (ends && circle !== undefined) return [ends[0], this.figure.circle(circle).centre, ends[1]];
    return this.points(of, 'angle') as Triple | undefined;
  }

  /** For the angle between two lines. */
  lines(angle: Term | undefined): Quad | undefined {
    const ends = isCall(angle, 'Angle') ? angle.args.flatMap((line) => this.points(line, 'line') ?? []) : [];
    return ends.length === 4 ? (ends as Quad) : undefined;
  }

  /** For a line from a triangle's corner: its other end, and the other two corners. */
  cevian(line: Term, shape: Term): { ends: Pair; tip: number; base: Pair } | undefined {
    const [ends, corners] = [this.points(line, 'line'), this.points(shape, 'polygon')];
    const tip = only(ends?.filter((end) => !corners?.includes(end)) ?? []);
    if (!ends || corners?.length !== 3 || tip === undefined) return undefined;
    return { ends: ends as Pair, tip, base: corners.filter((corner) => !ends.includes(corner)) as Pair };
  }
}

type Reading = (reader: LiteralReader, ...args: [Term, Term, ...Term[]]) => Cases[];

const single = (condition: Condition | undefined | false): Cases[] => (condition ? [[[condition]]] : []);

const inscribed: Reading = (reader, inner, outer) => [
  ...reader.onCircle(reader.points(inner, 'polygon'), outer),
  reader.relation('circumscribed', reader.circle(inner), reader.points(outer, 'polygon')),
];

/** The predicates that say more than a relation between their points, or that say it in other words. */
const FURTHER: Partial<Record<PredicateName, Reading>> = {
  PointLiesOnCircle: (reader, point, circle) => reader.onCircle(reader.points(point, 'point'), circle),
  IsChordOf: (reader, line, circle) => reader.onCircle(reader.points(line, 'segment'), circle),
  IsDiameterOf(reader, line, circle) {
    const [ends, index] = [reader.points(line, 'segment'), reader.circle(circle)];
    const middle = ends && index !== undefined && atMean(reader.figure.circle(index).centre, ends);
    return [...single(middle), ...reader.onCircle(ends, circle)];
  },
  InscribedIn: inscribed,
  CircumscribedTo: (reader, outer, inner) => inscribed(reader, inner, outer),
  Tangent: (reader, line, circle) => [reader.relation('tangent', reader.circle(circle), reader.points(line, 'line'))],
  IntersectAt(reader, ...terms) {
    const point = reader.points(terms.at(-1), 'point');
    return terms.flatMap((term) => {
      const ends = reader.points(term, 'line');
      const isEnd = ends?.some((end) => point?.includes(end));
      return [isEnd ? undefined : reader.relation('between', point, ends), ...reader.onCircle(point, term)];
    });
  },
  IsMidpointOf: (reader, point, line) => [
    reader.relation('between', reader.points(point, 'point'), reader.points(line, 'segment')),
  ],
  RightAngle(reader, angle) {
    const lines = reader.lines(angle);
    if (lines) return single(perpendicular(...lines));
    const [a, v, b] = (reader.points(angle, 'angle') ?? []) as Triple;
    return single(a !== undefined && perpendicular(v, a, v, b));
  },
  BisectsAngle(reader, line, angle) {
    const [ends, corner] = [reader.points(line, 'line'), reader.points(angle, 'angle')];
    const tip = only(ends?.filter((end) => !corner?.includes(end)) ?? []);
    return [ends?.includes(corner?.[1] as number) ? reader.relation('bisects', tip, corner) : undefined];
  },
  IsAltitudeOf(reader, line, shape) {
    const cevian = reader.cevian(line, shape);
    return [reader.relation('perpendicular', cevian?.ends, cevian?.base)];
  },
  IsMedianOf(reader, line, shape) {
    const corners = reader.points(shape, 'polygon');
    if (corners?.length === 4) return [reader.relation('midsegment', reader.points(line, 'segment'), corners)];
    // The line may be named by a point short of the side, such as the centroid.
    const cevian = reader.cevian(line, shape);
    const isFoot = cevian && reader.figure.isOn(cevian.tip, ...cevian.base);
    return [isFoot ? reader.relation('midpoint', cevian.tip, cevian.base) : undefined];
  },
  Equals(reader, ...sides) {
    const [one, other] = sides.map((side) =>
      reader.points(isCall(side, 'LengthOf') ? side.args[0] : undefined, 'segment'),
    );
    if (one && other) return single(equalLengths(...(one as Pair), ...(other as Pair)));
    const [first, second] = sides.flatMap((side) => [reader.angle(side)].filter((angle) => angle !== undefined));
    if (first && second) return single(equalAngles(first, second));
    const size = sides.map(constantValue).find((value) => value !== null);
    const lines = reader.lines(sides.find((side) => isCall(side, 'MeasureOf'))?.args[0]);
    if (lines && size !== undefined)
      return single(size === 90 ? perpendicular(...lines) : angleOfLines(lines, Math.min(size, 180 - size)));
    return single(first && size !== undefined && angleOf(first, Math.min(size, 360 - size)));
  },
};
