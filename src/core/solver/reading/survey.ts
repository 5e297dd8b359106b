import { areDistinct, leastBy, only, type Pair, pairsOf, sidesOf, type Triple } from '../../common/lists.ts';
import { coreOf, isPolygonTerm } from '../../language/shapes.ts';
import { type Call, isCall, type Term, walk } from '../../language/term.ts';
import { type CollinearPoints, type FigureCircle, type Line, mergeLines } from '../figure/incidence.ts';
import { distance, opening } from '../figure/layout.ts';
import { FOOT_BEND } from '../tolerances.ts';
import type { SolverInput } from '../verdict.ts';
import { CircleSurvey, tagOf } from './circles.ts';
import { letterOf, type ParsedInput, type Points, pointsOnLettered } from './entries.ts';

const CENTRES = ['IsCentroidOf', 'IsIncenterOf', 'IsCircumcenterOf', 'IsOrthocenterOf'];

/** The incidences and objects that the literals state or imply, gathered before the figure exists. */
export class Survey {
  readonly collinearities: CollinearPoints[] = [];
  readonly inked: readonly Pair[];
  readonly segments: Pair[];
  readonly polygons: { corners: number[]; term: Call; literal: number }[] = [];
  readonly circles: FigureCircle[];
  readonly #points: Points;
  readonly #circles: CircleSurvey;

  constructor(input: SolverInput, entries: readonly ParsedInput[], points: Points, completes: boolean) {
    this.#points = points;
    this.#circles = new CircleSurvey(points);
    this.inked = points.ends(input.lines);
    this.segments = [...this.inked];
    for (const centre of input.circles) if (centre) this.#circles.add(points.indexOf(centre));
    for (const { term, index } of entries) {
      for (const part of walk(term)) if (isCall(part)) this.#object(part, index, term.name === 'Prove');
      this.#stated(term, index);
    }
    this.#letteredLines(entries);
    for (const { term, index } of completes ? entries : []) {
      if (term.name === 'Prove') continue;
      this.#implied(term, index);
      for (const part of walk(term)) if (isCall(part, 'Arc', 'Sector')) this.#roundPart(part, index);
    }
    this.circles = this.#circles.circles();
  }

  /** A polygon that a statement to prove names gets its sides and diagonals drawn, but is not taken to be one. */
  #object(term: Call, literal: number, isToProve: boolean): void {
    const points = this.#points.of(term) ?? [];
    const [a, b, c] = points as Triple;
    if (term.name === 'Circle') this.#onCircle(term, [], literal);
    else if (term.name === 'Line' && points.length === 2) this.segments.push([a, b]);
    else if (term.name === 'Angle' && points.length === 3) this.segments.push([a, b], [b, c]);
    else if (term.name === 'Collinear' || term.name === 'Concyclic') this.segments.push(...pairsOf(points));
    else if (term.name === 'IsReflectionOf' || (isToProve && CENTRES.includes(term.name))) this.#spokes(term);
    else if (isPolygonTerm(term) && isToProve)
      this.segments.push(...(points.length > 4 ? sidesOf(points) : pairsOf(points)));
    else if (isPolygonTerm(term) && points.length > 2) this.polygons.push({ corners: points, term, literal });
  }

  /** Joins each point that is an argument to all other points that the term names. */
  #spokes(term: Call): void {
    const named = [...walk(term)].flatMap((part) => this.#points.one(part) ?? []);
    for (const hub of term.args.flatMap((arg) => this.#points.one(arg) ?? []))
      this.segments.push(...named.filter((end) => end !== hub).map((end): Pair => [hub, end]));
  }

  #stated(term: Call, literal: number): void {
    const { name, args } = term;
    const [first, second] = args;
    const [a, b, ...others] = (name === 'Collinear' && this.#points.of(term)) || [];
    for (const other of others) this.#onLine(other, [a, b] as Pair, literal, false);
    const point = this.#points.one(name === 'IntersectAt' ? args.at(-1) : first);
    if (point === undefined) return;
    if (name === 'PointLiesOnLine') this.#onLine(point, this.#ends(second), literal);
    if (name === 'PointLiesOnCircle') this.#onCircle(second, [point], literal);
    for (const each of name === 'IntersectAt' ? args : []) {
      this.#onLine(point, this.#ends(each), literal);
      this.#onCircle(each, [point], literal);
    }
  }

  #letteredLines(entries: readonly ParsedInput[]): void {
    for (const letter of new Set(entries.flatMap(({ term }) => letterOf(term.args[1]) ?? []))) {
      const [first, second, ...others] = pointsOnLettered(letter, entries, this.#points);
      if (!first || !second) continue;
      const ends: Pair = [first.point, second.point];
      this.segments.push(ends);
      for (const { point, index } of others) {
        const isStated = ({ points }: Line): boolean => [point, ...ends].every((each) => points.includes(each));
        if (!mergeLines(this.collinearities).some(isStated)) this.#onLine(point, ends, index, false);
      }
    }
  }

  #implied({ name, args: [first, second] }: Call, literal: number): void {
    const ends = this.#ends(first);
    const corners = (term: Term | undefined): number[] =>
      (isPolygonTerm(coreOf(term)) && this.#points.of(coreOf(term))) || [];
    switch (name) {
      case 'IsMidpointOf':
        this.#onLine(this.#points.one(first), this.#ends(second), literal);
        break;
      case 'IsDiameterOf':
        this.#onLine(isCall(second, 'Circle') ? this.#points.one(second.args[0]) : undefined, ends, literal);
        this.#onCircle(second, ends ?? [], literal);
        break;
      case 'IsRadiusOf':
      case 'IsChordOf':
        this.#onCircle(second, ends ?? [], literal);
        break;
      case 'InscribedIn':
        this.#onCircle(second, corners(first), literal);
        break;
      case 'CircumscribedTo':
        this.#onCircle(first, corners(second), literal);
        break;
      case 'IsMedianOf':
      case 'IsAltitudeOf':
        this.#foot(ends ?? [], corners(second), name === 'IsMedianOf', literal);
        break;
    }
  }

  /** The end of a triangle's median or altitude lies on the opposite side, unless it is shown to be only a part of one. */
  #foot(ends: number[], triangle: number[], isOrdered: boolean, literal: number): void {
    const foot = only(ends.filter((end) => !triangle.includes(end)));
    const [a, b] = triangle.filter((corner) => !ends.includes(corner)) as Pair;
    if (foot === undefined || triangle.length !== 3) return;
    const lines = mergeLines(this.collinearities);
    const lineThrough = (both: number[]): number[] =>
      lines.find(({ points }) => both.every((end) => points.includes(end)))?.points ?? both;
    if (lineThrough(ends).some((point) => point !== foot && lineThrough([a, b]).includes(point))) return;
    const angle = opening(this.#points.positions, a, foot, b);
    if (!(Math.min(angle, 180 - angle) > FOOT_BEND)) this.#onLine(foot, [a, b], literal, isOrdered);
  }

  /** A sector's ends lie on the circle about its centre, and an arc's points on the only circle there is. */
  #roundPart(term: Call, literal: number): void {
    const points = this.#points.of(term) ?? [];
    const { centres } = this.#circles;
    if (term.name === 'Sector' && points.length === 3) {
      this.#circles.add(sectorCentre(points as Triple, centres, this.#points), undefined, points, literal);
    } else if (term.name === 'Arc' && centres.length === 1 && points.length > 1) {
      for (const point of points) this.#circles.add(centres[0] as number, undefined, [point], literal);
    }
  }

  #ends(term: Term | undefined): Pair | undefined {
    const points = isCall(term, 'Line') ? this.#points.of(term) : undefined;
    return points?.length === 2 ? (points as Pair) : undefined;
  }

  #onLine(point: number | undefined, ends: Pair | undefined, source: number, isOrdered = true): void {
    if (point === undefined || !ends || !areDistinct(point, ...ends)) return;
    this.collinearities.push({ points: [ends[0], point, ends[1]], isOrdered, source });
  }

  #onCircle(circle: Term | undefined, points: readonly number[], literal: number): void {
    if (!isCall(circle, 'Circle')) return;
    const centre = this.#points.one(circle.args[0]);
    if (centre !== undefined) this.#circles.add(centre, tagOf(circle), points, literal);
  }
}

/** The data write a sector's centre first or in the middle. */
export function sectorCentre([a, b, c]: Triple, centres: readonly number[], { positions }: Points): number {
  const imbalance = (o: number): number =>
    Math.abs(Math.log(distance(positions, o, c) / distance(positions, a, b))) || 0;
  return only([a, b, c].filter((point) => centres.includes(point))) ?? (leastBy([a, b], imbalance) as number);
}
