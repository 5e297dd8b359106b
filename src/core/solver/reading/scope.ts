import {
  areDistinct,
  cornersOf,
  cycleKey,
  only,
  type Pair,
  pairsOf,
  sidesOf,
  type Triple,
  uniqueBy,
} from '../../common/lists.ts';
import { printLiteral } from '../../language/print.ts';
import { COLOURS, CORNER_COUNTS, coreOf, isPolygonTerm, layersOf } from '../../language/shapes.ts';
import { type Call, isCall, type Term, walk } from '../../language/term.ts';
import type { RelationName } from '../../relations/definitions.ts';
import { relationStatedBy } from '../../relations/definitions.ts';
import { type Claim, relation } from '../facts/claim.ts';
import { arcThrough, type FigureArc, minorArc } from '../figure/arcs.ts';
import type { DrawnSegments } from '../figure/drawing.ts';
import type { Figure } from '../figure/figure.ts';
import { inDrawnOrder, slant } from '../figure/layout.ts';
import { tagOf } from './circles.ts';
import { letterOf, type ParsedInput, type Points, pointsOnLettered } from './entries.ts';

/** Why a literal that parses has no meaning in this figure. */
export class Unusable {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

export function unusable(reason: string): never {
  throw new Unusable(reason);
}

export interface Context {
  points: Points;
  drawing: DrawnSegments;
  entries: readonly ParsedInput[];
  /** The input's lines, without the segments that literals only speak of. */
  inked: readonly Pair[];
  readsDiagram: boolean;
}

/** Finds the objects that one literal speaks of. Its methods throw Unusable. */
export class Scope {
  readonly figure: Figure;
  readonly drawing: DrawnSegments;
  readonly points: Points;
  readonly entries: readonly ParsedInput[];
  /** What the literal says in passing, as `AreaOf(Rhombus(…))` says that there is a rhombus. */
  readonly asides: Claim[] = [];
  /** What gives a meaning to a quantity that only this literal has. It holds also where the literal is a goal. */
  readonly definitions: Claim[] = [];
  /** Other literals without which this one would not mean what it does. */
  readonly alongWith: number[] = [];
  /** The choice that the diagram made, if it made one. */
  drawnChoice: string | undefined;
  /** Whether the literal is a statement to prove, of which nothing may be taken for granted. */
  isProving = false;
  readonly #inked: readonly Pair[];
  readonly #readsDiagram: boolean;

  constructor({ points, drawing, entries, inked, readsDiagram }: Context) {
    this.#inked = inked;
    this.points = points;
    this.drawing = drawing;
    this.figure = drawing.figure;
    this.entries = entries;
    this.#readsDiagram = readsDiagram;
  }

  /** Takes the diagram's word for what something means, if it has one. */
  read<Choice>(name: string, choice: Choice | undefined, otherwise: string): Choice {
    if (choice === undefined || !this.#readsDiagram) return unusable(otherwise);
    this.drawnChoice ??= name;
    return choice;
  }

  /** Whether the literal has called a shape this. */
  states(name: RelationName): boolean {
    return this.asides.some((aside) => aside.kind === 'relation' && aside.name === name);
  }

  /** Whether literals put two points on a line that a letter names. */
  isPlaced(line: Term | undefined): boolean {
    return pointsOnLettered(letterOf(line), this.entries, this.points).length > 1;
  }

  point(term: Term | undefined): number {
    return this.points.one(term) ?? unusable(`name the point that ${written(term)} stands for`);
  }

  line(term: Term | undefined): Pair {
    const ends = isCall(term, 'Line') ? this.points.of(term) : undefined;
    if (ends?.length === 2)
      return areDistinct(...ends) ? (ends as Pair) : unusable('a line needs two different points');
    const letter = letterOf(term);
    const [first, second] = pointsOnLettered(letter, this.entries, this.points);
    if (first && second) {
      this.alongWith.push(first.index, second.index);
      return [first.point, second.point];
    }
    const labelled = letter === undefined ? undefined : this.#segmentLabelled(letter);
    return this.read('The line that carries the label', labelled, `name ${written(term)} by two of its points`);
  }

  angle(term: Term | undefined): Triple {
    const points = isCall(term, 'Angle') ? this.points.of(term) : undefined;
    if (points?.length === 3) {
      return areDistinct(...points) ? (points as Triple) : unusable('an angle needs three different points');
    }
    const advice = `name ${written(term)} by three points`;
    const [vertex] = points ?? [];
    if (vertex === undefined) return unusable(advice);
    const rays = this.drawing.rays(vertex);
    if (rays.length === 2) return [rays[0] as number, vertex, rays[1] as number];
    return this.read('The angle that one letter names', this.#likelyAngle(vertex), advice);
  }

  /** `near` are points that tell concentric circles apart. */
  circle(term: Term | undefined, near: readonly number[] = []): number {
    const core = coreOf(term);
    const centre = this.points.one(core?.args[0]);
    const all = [...this.figure.circles.keys()];
    if (!core || centre === undefined)
      return this.read(
        'The only circle',
        core && isOneOfSeveral(core) ? undefined : only(all),
        `name the centre of ${written(term)}`,
      );
    const concentric = all.filter((circle) => this.figure.circle(circle).centre === centre);
    const contacts = (circle: number): number =>
      near.filter((p) => this.figure.circle(circle).points.includes(p)).length;
    return (
      only(concentric) ??
      only(concentric.filter((circle) => this.figure.circle(circle).tags.includes(tagOf(core) as string))) ??
      only(concentric.filter((circle) => contacts(circle) === 1)) ??
      unusable(`several circles have the centre ${this.figure.names[centre]}; say which by its radius`)
    );
  }

  arc(term: Term | undefined): FigureArc {
    if (isCall(term, 'Major', 'Minor')) {
      const arc = this.arc(term.args[0]);
      return this.points.of(term.args[0])?.length === 3 ? arc : { ...arc, isMajor: term.name === 'Major' };
    }
    const points = (isCall(term, 'Arc', 'Semicircle') && this.points.of(term)) || [];
    if (points.length < 2 || !areDistinct(...points)) return unusable(`name ${written(term)} by its two ends`);
    const [a, b, c] = points as Triple;
    for (const [circle, { centre, points: onCircle }] of this.figure.circles.entries()) {
      if (points.every((point) => onCircle.includes(point))) {
        return points.length === 2 ? minorArc(circle, a, b) : arcThrough(this.figure, circle, a, b, c);
      }
      if (centre === b && onCircle.includes(a) && onCircle.includes(c)) return minorArc(circle, a, c);
    }
    return unusable(`say on which circle the points of ${written(term)} lie`);
  }

  polygon(term: Term | undefined, keepsOrder = false): readonly number[] {
    const layers = term ? layersOf(term) : [];
    const core = layers.at(-1);
    if (!isPolygonTerm(core)) return unusable(`${written(term)} is no polygon`);
    const named = this.points.of(core);
    const corners = named && named.length > 2 ? this.#named(named, core) : this.#unnamed(layers);
    for (const { name } of layers) {
      const kind = relationStatedBy(name)?.name;
      if (kind) this.asides.push(relation(kind, ...corners));
    }
    return keepsOrder && named && named.length > 2 ? named : corners;
  }

  #named(named: number[], { name }: Call): readonly number[] {
    if (!areDistinct(...named)) return unusable('a polygon needs different corners');
    const ordered = inDrawnOrder(this.figure.layout, named);
    if (ordered !== named) this.read('The order of the corners', ordered, 'list the corners in order');
    const bends = this.figure.withoutStraightCorners(ordered);
    return CORNER_COUNTS[name] === 0 && bends.length > 2 ? bends : ordered;
  }

  #unnamed(layers: Call[]): readonly number[] {
    const core = layers.at(-1) as Call;
    const count = CORNER_COUNTS[core.name] as number;
    const advice = `write out which figure ${written(layers[0])} is`;
    // Only the image shows what is coloured, or which arcs bound a shape.
    const isPainted = layers.some(({ name }) => COLOURS.includes(name));
    if (core.name === 'Shape' && (isPainted || this.figure.circles.length > 0)) return unusable(advice);
    if (core.args[0]?.kind !== 'unresolved' || isOneOfSeveral(core)) return unusable(advice);
    const fits = (corners: readonly number[]): boolean => count === 0 || corners.length === count;
    const outline = this.drawing.outline();
    const isWhole = (corners: readonly number[]): boolean =>
      this.figure.points.every((p) => this.drawing.rays(p).length === 0 || this.figure.layout.encloses(corners, p));
    const drawn = count === 3 ? this.drawing.triangles : this.drawing.polygons();
    const choice =
      (count > 0 ? only(uniqueBy(this.drawing.declared.filter(fits), cycleKey)) : undefined) ??
      (outline && fits(outline) && isWhole(outline) && !isPainted && !this.#hasRival(outline)
        ? outline
        : only(drawn.filter(fits)));
    return this.read('The only shape that fits', choice, advice);
  }

  /** Part of an outline may be a guide line: one that closes a notch, or a height that falls outside the shape. */
  #hasRival(outline: readonly number[]): boolean {
    const { figure: f, drawing } = this;
    const inner = f.points.filter(
      (p) => drawing.rays(p).length > 1 && !sidesOf(outline).some(([a, b]) => p === a || f.between(a, p, b)),
    );
    const isBend = (p: number): boolean =>
      drawing.rays(p).length === 2 && !f.collinear(drawing.rays(p)[0] as number, p, drawing.rays(p)[1] as number);
    const isFoot = ([apex, foot, end]: Triple): boolean =>
      f.layout.always((s) => slant(s, apex, foot, foot, end) > 85) &&
      f.pointsBetween(foot, end).some((p) => drawing.joins(apex, p));
    const hasNotch = inner.some(isBend) || pairsOf(inner).some((ends) => drawing.joins(...ends));
    return hasNotch || cornersOf(outline).some(([a, v, b]) => isFoot([a, v, b]) || isFoot([b, v, a]));
  }

  /** The corner of the one declared polygon there, else the one angle that is drawn, else the corner of the one drawn polygon, else the widest angle. */
  #likelyAngle(vertex: number): Triple | undefined {
    const { figure: f, drawing } = this;
    const rays = drawing.rays(vertex);
    const cornerAmong = (polygons: readonly (readonly number[])[]): Triple | undefined => {
      const corners = polygons.flatMap(cornersOf).filter((corner) => corner[1] === vertex);
      return only(uniqueBy(corners, ([a, , b]) => `${[f.ray(vertex, a), f.ray(vertex, b)].sort()}`));
    };
    const inked = rays.filter((ray) => this.#inked.some(([a, b]) => f.isOn(vertex, a, b) && f.isOn(ray, a, b)));
    const widest = pairsOf(rays).find(
      ([a, b]) =>
        !f.collinear(a, vertex, b) && rays.every((p) => p === a || p === b || f.layout.isInside(p, a, vertex, b)),
    );
    return (
      cornerAmong(drawing.declared) ??
      (inked.length === 2 ? [inked[0] as number, vertex, inked[1] as number] : undefined) ??
      cornerAmong([...drawing.triangles, ...drawing.polygons()]) ??
      (widest && [widest[0], vertex, widest[1]])
    );
  }

  /** Geometry3K records a line's letter as the length of a segment on it. */
  #segmentLabelled(letter: string): Pair | undefined {
    const lines = this.entries.flatMap(({ term: { name, args } }) => {
      const isLabel = name === 'Equals' && args[1]?.kind === 'variable' && args[1].name === letter;
      const ends = isLabel
        ? this.points.of([...walk(args[0] as Term)].find((each) => isCall(each, 'Line')))
        : undefined;
      return ends?.length === 2 && areDistinct(...ends) ? [ends as Pair] : [];
    });
    return only(uniqueBy(lines, (ends) => this.figure.lineKey(...ends)));
  }
}

export const written = (term: Term | undefined): string => (term ? printLiteral(term) : 'it');

/** `Square($1)` is numbered to tell it from another square, so it is not "the only one". */
const isOneOfSeveral = ({ args: [tag, more] }: Call): boolean =>
  tag?.kind === 'unresolved' && tag.name !== '$' && !more;
